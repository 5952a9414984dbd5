# The libraries that programs link. Both are made from the one set of objects.
include(CheckCSourceCompiles)
include(CMakePushCheckState)
include(GNUInstallDirs)

# The square root is the only thing that could come from libm, and most CPUs have it inline.
cmake_push_check_state(RESET)
set(CMAKE_REQUIRED_FLAGS -fno-math-errno)
check_c_source_compiles([[
  int main(void) {
    volatile float narrow = 2;
    volatile double wide = 2;
    return __builtin_sqrtf(narrow) < __builtin_sqrt(wide);
  }]] LANEWISE_INLINE_SQRT)
cmake_pop_check_state()

set(lanewise_libraries "")

function(lanewise_library target kind public_name)
  add_library(${target} ${kind} ${lanewise_all_objects})
  add_library(lanewise::${public_name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME lanewise EXPORT_NAME ${public_name} LINKER_LANGUAGE C)
  target_include_directories(${target} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(NOT LANEWISE_INLINE_SQRT)
    target_link_libraries(${target} PRIVATE m)
  endif()
  set(lanewise_libraries ${lanewise_libraries} ${target} PARENT_SCOPE)
endfunction()

lanewise_library(lanewise STATIC lanewise)

if(LANEWISE_BUILD_SHARED AND NOT LANEWISE_WASM)
  lanewise_library(lanewise_shared SHARED shared)
  set_target_properties(lanewise_shared PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
endif()
