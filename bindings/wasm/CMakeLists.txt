# The npm package's module, which tools/build-wasm.js builds with and without SIMD, and the program
# that tells it the constants that the module shares with JavaScript.
add_executable(lanewise_module exports.c stage.c
  emit/code.c emit/lanes.c emit/loop.c emit/operands.c emit/recipes.c emit/strip.c)
add_executable(lanewise_constants constants.c)
set_target_properties(lanewise_module PROPERTIES OUTPUT_NAME lanewise)
set_target_properties(lanewise_constants PROPERTIES OUTPUT_NAME constants)

foreach(target lanewise_module lanewise_constants)
  target_include_directories(${target} PRIVATE . ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PRIVATE lanewise_objects)
  target_compile_options(${target} PRIVATE -Oz -fwrapv -Wall -Wextra)
  target_link_options(${target} PRIVATE -nostartfiles -Wl,--no-entry)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 SUFFIX .wasm)
endforeach()

# The memory is imported so that each arena can bring its own. The build checks __data_end against
# the first region of regions.h. Unless the constructors are exported, though there are none, the
# linker wraps every export in a call of them.
target_link_options(lanewise_module PRIVATE
  -Wl,--import-memory,--stack-first,-z,stack-size=65536,--compress-relocations
  -Wl,--export=__data_end,--export=__wasm_call_ctors,--export-table,--growable-table)
if(LANEWISE_WASM_SIMD)
  target_compile_options(lanewise_module PRIVATE -DEMITS_LOOPS)
endif()
option(LANEWISE_KEEP_NAMES "Keep function names in the module, for a profiler" OFF)
if(LANEWISE_KEEP_NAMES)
  target_link_options(lanewise_module PRIVATE -Wl,--strip-debug)
else()
  target_link_options(lanewise_module PRIVATE -Wl,--strip-all)
endif()
