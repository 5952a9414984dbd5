# The libraries that programs link. Both are made from the one set of objects.
include(CheckCSourceCompiles)
include(CMakePushCheckState)
include(GNUInstallDirs)

# The square root is the only thing that could come from libm, and most CPUs have it inline.
cmake_push_check_state(RESET)
set(CMAKE_REQUIRED_FLAGS ${pass}-fno-math-errno)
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
  if(WIN32)
    # The static library has the same objects, so they can't be the ones to mark what is exported.
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/lanewise.h)
    file(READ include/lanewise.h header)
    string(REGEX MATCHALL "\nLW_API [^(]+" exports "${header}")
    list(TRANSFORM exports REPLACE ".*[ *\n]" "")
    list(JOIN exports "\n" exports)
    file(CONFIGURE OUTPUT lanewise.def CONTENT "EXPORTS\n${exports}\n")
    target_sources(lanewise_shared PRIVATE ${PROJECT_BINARY_DIR}/lanewise.def)
    if(NOT MINGW)
      set_target_properties(lanewise_shared PROPERTIES IMPORT_SUFFIX .dll.lib)
    endif()
  else()
    target_link_options(lanewise_shared PRIVATE ${lanewise_exact_link_flags})
  endif()
endif()
