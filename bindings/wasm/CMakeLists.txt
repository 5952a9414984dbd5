# The npm package's module. tools/build-wasm.js builds it with and without SIMD.
add_executable(lanewise_module exports.c stage.c)
target_include_directories(lanewise_module PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(lanewise_module PRIVATE lanewise_objects)
target_compile_options(lanewise_module PRIVATE -Oz -fwrapv -Wall -Wextra)
set_target_properties(lanewise_module PROPERTIES C_STANDARD 11 OUTPUT_NAME lanewise SUFFIX .wasm)

# The memory is imported so that each arena can bring its own.
target_link_options(lanewise_module PRIVATE -nostartfiles
  -Wl,--no-entry,--import-memory,--stack-first,-z,stack-size=65536,--compress-relocations)
option(LANEWISE_KEEP_NAMES "Keep function names in the module, for a profiler" OFF)
if(LANEWISE_KEEP_NAMES)
  target_link_options(lanewise_module PRIVATE -Wl,--strip-debug)
else()
  target_link_options(lanewise_module PRIVATE -Wl,--strip-all)
endif()
