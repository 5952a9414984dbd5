set(LANEWISE_TEST_EFFORT 100 CACHE STRING "The percentage of the random and swept cases to run")
set(LANEWISE_TEST_SUITES "" CACHE STRING "A pattern for the suites to build, such as golden|backend")

set(CMAKE_C_STANDARD 11)

# These come first, so that the samples get none of the settings below.
add_subdirectory(manual)
add_subdirectory(released)

check_c_source_compiles([[
  #if !defined(__SIZEOF_INT128__) && __BITINT_MAXWIDTH__ < 128
  #error
  #endif
  int main(void) { return 0; }]] LANEWISE_WIDE_INTEGERS)
if(NOT LANEWISE_WIDE_INTEGERS OR NOT (LANEWISE_WASM OR CMAKE_USE_PTHREADS_INIT))
  message(STATUS "Only the samples are tested: the suites need 128-bit integers and pthreads. "
    "Clang has the first on every target, and MinGW the second on Windows.")
  return()
endif()

set(library_source ${PROJECT_SOURCE_DIR}/src)

include_directories(. ${library_source} ${PROJECT_SOURCE_DIR}/include)
add_compile_options(${lanewise_exact_flags} ${lanewise_omissions} -Wno-missing-field-initializers)
list(JOIN omitted_backends " " omitted)
add_compile_definitions(
  TEST_OMITTED=" ${omitted} "
  TEST_MANUAL="${PROJECT_SOURCE_DIR}/docs/c-api.md"
  TEST_VERSION="${PROJECT_VERSION}"
  $<$<BOOL:${LANEWISE_SANITIZE}>:TEST_SANITIZED>
  $<$<AND:$<BOOL:${LANEWISE_WASM}>,$<BOOL:${LANEWISE_WASM_SIMD}>>:TEST_WASM_SIMD>)
link_libraries(m)

if(EMSCRIPTEN)
  add_link_options(-sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH)
elseif(LANEWISE_WASM)
  add_link_options(LINKER:-z,stack-size=1048576)
endif()

# The harness, which the test programs and the fuzzer share.
file(GLOB harness_sources CONFIGURE_DEPENDS support/*.c reference/*.c)
list(FILTER harness_sources EXCLUDE REGEX "/(runner|subject|sweep)\\.c$")
add_library(lanewise_harness STATIC ${harness_sources})

# Each subject registers itself, so nothing would draw it out of an archive.
file(GLOB subject_sources CONFIGURE_DEPENDS subjects/*.c)
add_library(lanewise_subjects OBJECT ${subject_sources} support/subject.c)

# Each NAME_test.c is a suite, except that slow_test.c has only tests that must be asked for.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c)
list(TRANSFORM suites REPLACE "_test\\.c$" "")
list(REMOVE_ITEM suites slow)
if(LANEWISE_WASM)
  list(FILTER suites EXCLUDE REGEX "threads|^(guard|manual)$")
else()
  link_libraries(Threads::Threads)
  add_link_options(${lanewise_exact_link_flags})
endif()
if(WIN32)
  list(REMOVE_ITEM suites guard)
endif()
check_symbol_exists(__AARCH64EL__ "" LANEWISE_AARCH64)
if(NOT LANEWISE_AARCH64 OR "neon" IN_LIST omitted_backends)
  list(REMOVE_ITEM suites neon)
endif()
if(NOT LANEWISE_AARCH64 AND NOT LANEWISE_X86_64)
  list(REMOVE_ITEM suites flush)
endif()
if(LANEWISE_SANITIZE)
  list(REMOVE_ITEM suites stack)
endif()
list(FILTER suites INCLUDE REGEX "${LANEWISE_TEST_SUITES}")

list(TRANSFORM suites APPEND _test.c OUTPUT_VARIABLE suite_sources)
add_library(lanewise_suites OBJECT ${suite_sources} slow_test.c support/runner.c support/sweep.c)

add_executable(lanewise_tests)
target_link_libraries(lanewise_tests PRIVATE lanewise_suites lanewise_subjects lanewise_harness lanewise)
foreach(suite IN LISTS suites)
  add_test(NAME ${suite} COMMAND lanewise_tests --effort=${LANEWISE_TEST_EFFORT} ${suite})
endforeach()

add_custom_target(update_golden
  COMMAND lanewise_tests --to=${CMAKE_CURRENT_SOURCE_DIR}/golden_hashes.inc write_golden_hashes
  VERBATIM)

add_test(NAME pins COMMAND ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION}
  -P ${CMAKE_CURRENT_SOURCE_DIR}/check_pins.cmake)

if(TARGET lanewise_shared AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT LANEWISE_SANITIZE)
  add_test(NAME symbols COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
    -DSHARED=$<TARGET_FILE:lanewise_shared> -DSTATIC=$<TARGET_FILE:lanewise>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/check_symbols.cmake)
endif()

include(variants.cmake)
