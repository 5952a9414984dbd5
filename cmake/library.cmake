# The objects of the library: the engine, and the back ends that suit the target.
include(CheckSymbolExists)

file(GLOB engine_sources CONFIGURE_DEPENDS
  src/*.c src/primitives/*.c src/kernels/*.c src/kernels/math/*.c
  src/check/*.c src/graph/*.c src/plan/*.c src/run/*.c src/algorithms/*.c src/api/*.c)
add_library(lanewise_objects OBJECT ${engine_sources})
target_include_directories(lanewise_objects PUBLIC include PRIVATE src)
set_target_properties(lanewise_objects PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)

# The first three make results the same on every target, whatever flags the parent project sets.
target_compile_options(lanewise_objects PRIVATE
  -fno-fast-math -ffp-contract=off -fwrapv -fno-math-errno -Wall -Wextra -Wno-psabi)

# lanewise_backend(source default_unroll [compiler flags...])
# docs/performance.md has the sweep behind the defaults. A turn must be no shorter than its base table's.
function(lanewise_backend source unroll)
  if(LANEWISE_UNROLL)
    set(unroll ${LANEWISE_UNROLL})
  endif()
  # Before Clang 20, -fwrapv lets pointers wrap too, and then WebAssembly can't fold an offset into a
  # load. Those versions wrap vector lanes without it.
  if(LANEWISE_WASM AND CMAKE_C_COMPILER_VERSION VERSION_LESS 20)
    list(APPEND ARGN -fno-wrapv)
  endif()
  target_sources(lanewise_objects PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES
    COMPILE_DEFINITIONS LW_UNROLL=${unroll}
    COMPILE_OPTIONS "-Wno-unused-function;${ARGN}")
endfunction()

# The compiler knows the target better than CMAKE_SYSTEM_PROCESSOR does.
check_symbol_exists(__x86_64__ "" LANEWISE_X86_64)
check_symbol_exists(__AARCH64EL__ "" LANEWISE_AARCH64)
check_symbol_exists(__wasm__ "" LANEWISE_WASM)

if(LANEWISE_WASM AND LANEWISE_WASM_SIMD)
  target_compile_options(lanewise_objects PRIVATE -msimd128)
  target_sources(lanewise_objects PRIVATE src/wasmsimd/detect.c)
  lanewise_backend(src/wasmsimd/arm.c 4)
  lanewise_backend(src/wasmsimd/x86.c 4)
elseif(LANEWISE_X86_64)
  target_sources(lanewise_objects PRIVATE src/native/detect_x86.c)
  lanewise_backend(src/scalar/scalar.c 4)
  lanewise_backend(src/native/sse41.c 8 -msse4.1)
  lanewise_backend(src/native/avx.c 4 -mavx)
  lanewise_backend(src/native/avx2.c 8 -mavx2 -mfma -mf16c)
  lanewise_backend(src/native/avx512.c 4 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mfma)
elseif(LANEWISE_AARCH64)
  target_sources(lanewise_objects PRIVATE src/native/detect_arm.c)
  lanewise_backend(src/scalar/scalar.c 4)
  lanewise_backend(src/native/neon.c 4)
else()
  target_sources(lanewise_objects PRIVATE src/scalar/detect.c)
  lanewise_backend(src/scalar/scalar.c 1)
endif()

if(LANEWISE_WASM)
  # Strength reduction hides constant offsets that WebAssembly's loads and stores take for free. The
  # loops that gain from unrolling or vectors have them already, so more would only add bytes.
  target_compile_options(lanewise_objects PRIVATE
    "SHELL:-mllvm -disable-lsr" -fno-unroll-loops -fno-vectorize -fno-slp-vectorize)
  # A module is downloaded, and planning is most of the engine's code but little of its time.
  list(FILTER engine_sources EXCLUDE REGEX "/src/((primitives|kernels|run|algorithms)/.*|api/flat\\.c)$")
  set_source_files_properties(${engine_sources} PROPERTIES COMPILE_OPTIONS -Oz)
else()
  set_target_properties(lanewise_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # A vector load of two fields that were just stored would stall every block's copies.
  set_source_files_properties(src/run/copy.c PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
endif()
