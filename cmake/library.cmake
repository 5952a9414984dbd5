# The objects of the library: the engine, and every back end. src/target.h picks those that suit the
# target, so that one command can compile for two, as a universal macOS build does.
include(cmake/flags.cmake)
include(cmake/omit.cmake)

file(GLOB engine_sources CONFIGURE_DEPENDS
  src/*.c src/primitives/*.c src/kernels/*.c src/kernels/math/*.c
  src/check/*.c src/graph/*.c src/plan/*.c src/run/*.c src/parts/*.c
  src/algorithms/*/*.c src/api/*.c)
set(lanewise_algorithm_kernels ${engine_sources})
list(FILTER lanewise_algorithm_kernels INCLUDE REGEX "_kernels\\.c$")
list(FILTER engine_sources EXCLUDE REGEX "_kernels\\.c$")

set(lanewise_all_objects "")

# lanewise_add_objects(target sources...)
macro(lanewise_add_objects target)
  add_library(${target} OBJECT ${ARGN})
  target_include_directories(${target} PRIVATE include src)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
  if(NOT LANEWISE_WASM)
    set_target_properties(${target} PROPERTIES
      POSITION_INDEPENDENT_CODE ON INTERPROCEDURAL_OPTIMIZATION OFF)
  endif()
  list(APPEND lanewise_all_objects $<TARGET_OBJECTS:${target}>)
endmacro()

lanewise_add_objects(lanewise_objects ${engine_sources})
target_compile_options(lanewise_objects PRIVATE
  ${lanewise_exact_flags} ${lanewise_omissions} ${lanewise_warnings})

# lanewise_isa(isa primitives condition)
# Each algorithm's kernels are an object of their own, so that a static program gets only those it uses.
function(lanewise_isa isa primitives condition)
  set(target lanewise_${isa}_algorithms)
  lanewise_add_objects(${target} ${lanewise_algorithm_kernels})
  target_compile_definitions(${target} PRIVATE "LW_PRIMITIVES=<${primitives}>" LW_HAS_ISA=${condition})
  list(JOIN lanewise_${isa}_flags " " flags)
  target_compile_options(${target} PRIVATE
    $<TARGET_PROPERTY:lanewise_objects,COMPILE_OPTIONS> ${kernel_options} "SHELL:${flags}")
  set(lanewise_all_objects ${lanewise_all_objects} PARENT_SCOPE)
endfunction()

# lanewise_backend(source default_unroll)
# Each default is the fastest in `npm run bench:native -- --unroll` on a Skylake Xeon, or a smaller one
# that was within 2% of it. NEON's is untimed. In WebAssembly, 8 was about as fast as 4, and larger.
# A turn must be no shorter than its base table's.
function(lanewise_backend source unroll)
  if(LANEWISE_UNROLL)
    set(unroll ${LANEWISE_UNROLL})
  endif()
  cmake_path(GET source STEM name)
  set(options ${kernel_options} ${backend_options} ${lanewise_${name}_flags})
  target_sources(lanewise_objects PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES
    COMPILE_DEFINITIONS LW_UNROLL=${unroll} COMPILE_OPTIONS "${options}")
endfunction()

set(kernel_options ${pass}-Wno-unused-function)
# Before Clang 20, -fwrapv lets pointers wrap too, and then WebAssembly can't fold an offset into a
# load. Those versions wrap vector lanes without it.
if(LANEWISE_WASM AND CMAKE_C_COMPILER_VERSION VERSION_LESS 20)
  list(APPEND kernel_options -fno-wrapv)
endif()

# Every x86 program carries five tables. The scalar one serves only CPUs from before SSE4.1, and no
# exception passes through a kernel. A build for debugging keeps the unwind tables.
set(scalar_unroll 4)
set(backend_options "")
if(LANEWISE_X86_64 OR LANEWISE_I386)
  set(scalar_unroll 1)
  if(NOT WIN32 AND NOT CYGWIN AND NOT APPLE)
    set(backend_options $<$<CONFIG:Release,MinSizeRel>:-fno-asynchronous-unwind-tables>)
  endif()
endif()

if(NOT LANEWISE_WASM)
  target_sources(lanewise_objects PRIVATE src/native/detect.c)
  lanewise_backend(src/scalar/scalar.c ${scalar_unroll})
  lanewise_backend(src/native/sse41.c 8)
  lanewise_backend(src/native/avx.c 4)
  lanewise_backend(src/native/avx2.c 8)
  lanewise_backend(src/native/avx512.c 4)
  lanewise_backend(src/native/neon.c 4)
  lanewise_isa(scalar scalar/primitives.h HAS_SCALAR)
  lanewise_isa(sse41 native/sse41.h HAS_SSE41)
  lanewise_isa(avx2 native/avx2.h HAS_AVX2)
  lanewise_isa(avx512 native/avx512.h HAS_AVX512)
  lanewise_isa(neon native/neon.h HAS_NEON)
elseif(LANEWISE_WASM_SIMD)
  target_compile_options(lanewise_objects PRIVATE -msimd128)
  target_sources(lanewise_objects PRIVATE src/wasmsimd/detect.c)
  lanewise_backend(src/wasmsimd/arm.c 4)
  lanewise_backend(src/wasmsimd/x86.c 4)
  lanewise_isa(wasm wasmsimd/primitives.h 1)
else()
  target_sources(lanewise_objects PRIVATE src/scalar/detect.c)
  lanewise_backend(src/scalar/scalar.c 1)
  lanewise_isa(scalar scalar/primitives.h 1)
endif()

if(LANEWISE_WASM)
  # Strength reduction hides constant offsets that WebAssembly's loads and stores take for free. The
  # loops that gain from unrolling or vectors have them already, so more would only add bytes.
  target_compile_options(lanewise_objects PRIVATE
    "SHELL:-mllvm -disable-lsr" -fno-unroll-loops -fno-vectorize -fno-slp-vectorize)
  # A module is downloaded, and planning is most of the engine's code but little of its time.
  list(FILTER engine_sources EXCLUDE REGEX "/src/((primitives|kernels|run)/.*|api/flat\\.c)$")
  set_source_files_properties(${engine_sources} PROPERTIES COMPILE_OPTIONS -Oz)
  # An algorithm's hot loops that need no vectors. One copy serves the builds with and without SIMD.
  list(FILTER engine_sources INCLUDE REGEX "_loops\\.c$")
  set_source_files_properties(${engine_sources} PROPERTIES COMPILE_OPTIONS "-O2;${kernel_options}")
else()
  # A vector load of two fields that were just stored would stall every block's copies.
  set_source_files_properties(src/run/copy.c PROPERTIES COMPILE_OPTIONS ${pass}-fno-tree-slp-vectorize)
  # GCC would clear a tensor with `rep stos`, which takes longer than a few vector stores.
  if(CMAKE_C_COMPILER_ID STREQUAL GNU AND (LANEWISE_X86_64 OR LANEWISE_I386))
    set_source_files_properties(src/api/tensor.c PROPERTIES COMPILE_OPTIONS -mstringop-strategy=libcall)
  endif()
endif()
