# The npm package's WebAssembly, which tools/build-wasm.js builds with and without SIMD: the whole
# module, the objects that it links into separate modules, and the program that tells it the constants
# that they share with JavaScript.
function(lanewise_binding_options target)
  target_include_directories(${target} PRIVATE . ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(${target} PRIVATE -Oz -fwrapv -Wall -Wextra)
  set_target_properties(${target} PROPERTIES C_STANDARD 11)
endfunction()

file(GLOB binding_sources CONFIGURE_DEPENDS *.c emit/*.c jobs/*.c modules/*.c)
list(FILTER binding_sources EXCLUDE REGEX "/(constants|family)\\.c$")
add_library(lanewise_binding OBJECT ${binding_sources})
lanewise_binding_options(lanewise_binding)
target_compile_options(lanewise_binding PRIVATE -flto)
if(LANEWISE_WASM_SIMD)
  target_compile_options(lanewise_binding PRIVATE -DEMITS_LOOPS)
endif()

add_executable(lanewise_module $<TARGET_OBJECTS:lanewise_binding> ${lanewise_all_objects})
add_executable(lanewise_constants constants.c ${lanewise_all_objects})
lanewise_binding_options(lanewise_constants)
set_target_properties(lanewise_module PROPERTIES OUTPUT_NAME lanewise)
set_target_properties(lanewise_constants PROPERTIES OUTPUT_NAME constants)
foreach(target lanewise_module lanewise_constants)
  target_link_options(${target} PRIVATE -nostartfiles -Wl,--no-entry)
  set_target_properties(${target} PROPERTIES SUFFIX .wasm)
endforeach()

# The memory is imported so that each arena can bring its own. The loader runs the constructors: unless
# they are exported, the linker wraps every export in a call of them.
set(link_options -Wl,--import-memory,--compress-relocations,--export=__wasm_call_ctors
  -Wl,-z,stack-size=65536)
# With -flto the linker generates the code, so it needs the option that cmake/library.cmake explains.
list(APPEND link_options -Wl,-mllvm,-disable-lsr)
option(LANEWISE_KEEP_NAMES "Keep function names in the module, for a profiler" OFF)
if(LANEWISE_KEEP_NAMES)
  list(APPEND link_options -Wl,--strip-debug)
else()
  list(APPEND link_options -Wl,--strip-all)
endif()

# Both whole modules may be on one memory, so each has its own place for static data. The build checks
# __data_end against the next.
if(NOT LANEWISE_DATA_START)
  set(LANEWISE_DATA_START 65536)
endif()
target_link_options(lanewise_module PRIVATE ${link_options}
  -Wl,--stack-first,--global-base=${LANEWISE_DATA_START}
  -Wl,--export=__data_end,--export-table,--growable-table)

if(LANEWISE_FAMILY_HEADERS)
  include(modules/objects.cmake)
endif()
