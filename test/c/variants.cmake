# Tests that need an emulator, a sanitizer, or part of the library compiled another way. The linker
# takes a program's own objects first, and only what is still missing from the archive.
option(LANEWISE_TEST_OLD_X86 "Test dispatch on older CPUs, under qemu-x86_64" OFF)
option(LANEWISE_TEST_WIDE_TABLE "Test the AVX-512 table on portable instructions" OFF)
option(LANEWISE_TEST_RACES "Test concurrent calls under ThreadSanitizer" OFF)

# Gives a target what the library's sources need, with the algorithms' kernels on these primitives.
function(lanewise_variant target primitives)
  target_compile_definitions(${target} PRIVATE LW_UNROLL=1 "LW_PRIMITIVES=<${primitives}>" LW_HAS_ISA=1)
  target_compile_options(${target} PRIVATE
    $<TARGET_PROPERTY:lanewise_objects,COMPILE_OPTIONS> -O1 -Wno-unused-function)
endfunction()

if(LANEWISE_TEST_OLD_X86)
  find_program(LANEWISE_QEMU_X86 qemu-x86_64 REQUIRED)
  # The last has AVX2, but an operating system that doesn't save its registers.
  set(cpus Conroe Nehalem SandyBridge Haswell Haswell,-xsave)
  set(best_backends scalar sse4.1 avx avx2 sse4.1)
  foreach(cpu best IN ZIP_LISTS cpus best_backends)
    add_test(NAME dispatch_${cpu} COMMAND ${LANEWISE_QEMU_X86} -cpu ${cpu}
      $<TARGET_FILE:lanewise_tests> --best=${best} --effort=1 backend golden property)
  endforeach()
endif()

if(LANEWISE_TEST_WIDE_TABLE)
  add_executable(lanewise_wide_tests wide_table.c ${library_source}/native/avx512.c
    ${lanewise_algorithm_kernels})
  lanewise_variant(lanewise_wide_tests native/avx512.h)
  target_link_libraries(lanewise_wide_tests PRIVATE
    lanewise_suites lanewise_subjects lanewise_harness lanewise)
  set(wide_suites ${suites})
  list(FILTER wide_suites EXCLUDE REGEX "threads|^(backend|copy|manual|short_rows|stack)$")
  add_test(NAME wide_table COMMAND lanewise_wide_tests --effort=25 ${wide_suites})
endif()

# Every back end has the same kernels, so this library has just one. It has vectors if it can, since a
# part that strays into another's elements would do so by a whole vector.
if(LANEWISE_TEST_RACES)
  if(LANEWISE_X86_64)
    set(isa SSE41)
    set(primitives native/sse41.h)
  else()
    set(isa SCALAR)
    set(primitives scalar/primitives.h)
  endif()
  set(omissions AVX512 AVX2 AVX SSE41 NEON SCALAR)
  list(TRANSFORM omissions PREPEND -DLW_OMIT_)

  get_target_property(sources lanewise_objects SOURCES)
  list(TRANSFORM sources REPLACE "^src/" "${library_source}/")
  add_library(lanewise_watched STATIC ${sources} ${lanewise_algorithm_kernels})
  lanewise_variant(lanewise_watched ${primitives})
  target_compile_options(lanewise_watched
    PRIVATE ${omissions} -ULW_OMIT_${isa} ${lanewise_sse41_flags} PUBLIC -fsanitize=thread)
  target_link_options(lanewise_watched PUBLIC -fsanitize=thread)

  set(race_suites ${suites})
  list(FILTER race_suites INCLUDE REGEX threads)
  list(TRANSFORM race_suites APPEND _test.c OUTPUT_VARIABLE race_sources)
  add_executable(lanewise_race_tests ${race_sources} support/runner.c)
  target_link_libraries(lanewise_race_tests PRIVATE lanewise_harness lanewise_watched)
  foreach(suite IN LISTS race_suites)
    add_test(NAME races_${suite} COMMAND lanewise_race_tests ${suite})
  endforeach()

  file(GLOB race_examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/c/*threads*.c)
  foreach(source IN LISTS race_examples)
    cmake_path(GET source STEM example)
    lanewise_sample(races_example_${example} ${source} lanewise_watched)
  endforeach()
endif()

if(LANEWISE_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL Clang)
  # Coverage of the engine guides the fuzzer. The kernels hardly branch.
  get_target_property(engine lanewise_objects SOURCES)
  list(FILTER engine EXCLUDE REGEX "src/(native|scalar)/")
  set_property(SOURCE ${engine} TARGET_DIRECTORY lanewise_objects
    APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  add_executable(lanewise_fuzz fuzz.c)
  target_link_options(lanewise_fuzz PRIVATE -fsanitize=fuzzer)
  target_link_libraries(lanewise_fuzz PRIVATE lanewise_subjects lanewise_harness lanewise)
  add_test(NAME fuzz COMMAND ${CMAKE_COMMAND} -DFUZZER=$<TARGET_FILE:lanewise_fuzz>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/check_fuzzer.cmake)
endif()
