# The objects that only the separate modules need, and a list of all that the build may link.
set(object_lists lanewise_objects lanewise_binding lanewise_family lanewise_constants)
if(LANEWISE_WASM_SIMD)
  list(APPEND object_lists lanewise_wasm_algorithms)
else()
  list(APPEND object_lists lanewise_scalar_algorithms)
endif()

add_library(lanewise_family OBJECT modules/family.c)
lanewise_binding_options(lanewise_family)

# Takes the options that the library has for these sources, as source properties belong to a directory.
function(lanewise_compile_again target)
  add_library(${target} OBJECT ${ARGN})
  target_include_directories(${target} PRIVATE . ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(${target} PRIVATE $<TARGET_PROPERTY:lanewise_objects,COMPILE_OPTIONS>)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)
  foreach(source ${ARGN})
    foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS)
      get_property(value SOURCE ${source} DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTY ${property})
      set_property(SOURCE ${source} PROPERTY ${property} ${value})
    endforeach()
  endforeach()
  set(object_lists ${object_lists} ${target} PARENT_SCOPE)
endfunction()

# Each family is the back ends' tables once more, after a header that says which entries to keep.
if(LANEWISE_WASM_SIMD)
  set(tables ${PROJECT_SOURCE_DIR}/src/wasmsimd/arm.c ${PROJECT_SOURCE_DIR}/src/wasmsimd/x86.c)
else()
  set(tables ${PROJECT_SOURCE_DIR}/src/scalar/scalar.c)
endif()
foreach(header ${LANEWISE_FAMILY_HEADERS})
  cmake_path(GET header STEM family)
  lanewise_compile_again(lanewise_${family}_kernels ${tables})
  target_compile_options(lanewise_${family}_kernels PRIVATE "SHELL:-include \"${header}\"")
endforeach()

# The planner and the algorithms' drivers serve both builds, so they have no SIMD. Every engine that can
# parse the package's JavaScript has the two features that they do use.
if(NOT LANEWISE_WASM_SIMD)
  file(GLOB planner_sources CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/src/check/*.c ${PROJECT_SOURCE_DIR}/src/graph/*.c
    ${PROJECT_SOURCE_DIR}/src/plan/*.c)
  lanewise_compile_again(lanewise_planner ${planner_sources} exports.c stage.c)
  file(GLOB driver_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/algorithms/*/*.c jobs/*.c)
  list(FILTER driver_sources EXCLUDE REGEX "_kernels\\.c$")
  lanewise_compile_again(lanewise_drivers ${driver_sources})
  foreach(target lanewise_planner lanewise_drivers)
    target_compile_options(${target} PRIVATE -Oz -flto -mbulk-memory -mnontrapping-fptoint)
  endforeach()
endif()

add_custom_target(lanewise_module_objects)
add_dependencies(lanewise_module_objects ${object_lists})

set(command ${CMAKE_C_COMPILER} --target=${CMAKE_C_COMPILER_TARGET} -nostartfiles -Wl,--no-entry ${link_options})
if(CMAKE_SYSROOT)
  list(APPEND command --sysroot=${CMAKE_SYSROOT})
endif()
set(listing "link;${command}\n")
foreach(target ${object_lists})
  string(APPEND listing "${target};$<TARGET_OBJECTS:${target}>\n")
endforeach()
file(GENERATE OUTPUT objects.txt CONTENT "${listing}")
