# Tests that need an emulator, a sanitizer, or part of the library compiled another way. The linker
# takes a program's own objects first, and only what is still missing from the archive.
option(LANEWISE_TEST_OLD_X86 "Test dispatch on older CPUs, under qemu-x86_64" OFF)
option(LANEWISE_TEST_WIDE_TABLE "Test the AVX-512 table on portable instructions" OFF)
option(LANEWISE_TEST_RACES "Test concurrent calls under ThreadSanitizer" OFF)

function(lanewise_variant target)
  add_executable(${target} ${ARGN})
  target_compile_definitions(${target} PRIVATE LW_UNROLL=1)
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
  lanewise_variant(lanewise_wide_tests wide_table.c ${library_source}/native/avx512.c
    ${lanewise_algorithm_kernels})
  target_compile_definitions(lanewise_wide_tests PRIVATE "LW_PRIMITIVES=<native/avx512.h>" LW_HAS_ISA=1)
  target_link_libraries(lanewise_wide_tests PRIVATE
    lanewise_suites lanewise_subjects lanewise_harness lanewise)
  set(wide_suites ${suites})
  list(FILTER wide_suites EXCLUDE REGEX "threads|^(backend|copy|manual|short_rows|stack)$")
  add_test(NAME wide_table COMMAND lanewise_wide_tests --effort=25 ${wide_suites})
endif()

# Every back end has the same kernels, so only the scalar one is instrumented.
if(LANEWISE_TEST_RACES)
  get_target_property(instrumented lanewise_objects SOURCES)
  list(FILTER instrumented EXCLUDE REGEX "native/(sse|avx|neon)")
  list(TRANSFORM instrumented REPLACE "^src/" "${library_source}/")
  lanewise_variant(lanewise_race_tests ${instrumented}
    threads_test.c support/check.c support/random.c support/runner.c)
  target_compile_options(lanewise_race_tests PRIVATE -fsanitize=thread)
  target_link_options(lanewise_race_tests PRIVATE -fsanitize=thread)
  target_link_libraries(lanewise_race_tests PRIVATE lanewise)
  add_test(NAME races COMMAND lanewise_race_tests)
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
  add_test(NAME fuzz COMMAND lanewise_fuzz -seed=1 -runs=5000 -max_len=256 -len_control=0)
endif()
