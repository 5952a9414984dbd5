# The objects of the library: the engine, and the back ends that suit the target.
include(CheckSymbolExists)

file(GLOB engine_sources CONFIGURE_DEPENDS
  src/*.c src/primitives/*.c src/kernels/*.c src/kernels/math/*.c
  src/check/*.c src/graph/*.c src/plan/*.c src/run/*.c src/algorithms/*/*.c
  src/api/*.c)
set(lanewise_algorithm_kernels ${engine_sources})
list(FILTER lanewise_algorithm_kernels INCLUDE REGEX "_kernels\\.c$")
list(FILTER engine_sources EXCLUDE REGEX "_kernels\\.c$")
add_library(lanewise_objects OBJECT ${engine_sources})
target_include_directories(lanewise_objects PUBLIC include PRIVATE src)
set_target_properties(lanewise_objects PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)

# The first three make results the same on every target, whatever flags the parent project sets.
target_compile_options(lanewise_objects PRIVATE
  -fno-fast-math -ffp-contract=off -fwrapv -fno-math-errno -Wall -Wextra -Wno-psabi)

set(lanewise_all_objects $<TARGET_OBJECTS:lanewise_objects>)

# lanewise_isa(isa primitives [compiler flags...])
# Each algorithm's kernels are an object of their own, so that a static program gets only those it uses.
function(lanewise_isa isa primitives)
  set(target lanewise_${isa}_algorithms)
  add_library(${target} OBJECT ${lanewise_algorithm_kernels})
  target_include_directories(${target} PRIVATE include src)
  target_compile_definitions(${target} PRIVATE "LW_PRIMITIVES=<${primitives}>")
  target_compile_options(${target} PRIVATE
    $<TARGET_PROPERTY:lanewise_objects,COMPILE_OPTIONS> ${kernel_options} ${ARGN})
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)
  if(NOT LANEWISE_WASM)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  set(lanewise_all_objects ${lanewise_all_objects} $<TARGET_OBJECTS:${target}> PARENT_SCOPE)
endfunction()

# lanewise_backend(source default_unroll [compiler flags...])
# docs/performance.md has the sweep behind the defaults. A turn must be no shorter than its base table's.
function(lanewise_backend source unroll)
  if(LANEWISE_UNROLL)
    set(unroll ${LANEWISE_UNROLL})
  endif()
  target_sources(lanewise_objects PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES
    COMPILE_DEFINITIONS LW_UNROLL=${unroll}
    COMPILE_OPTIONS "${kernel_options};${ARGN}")
endfunction()

# The compiler knows the target better than CMAKE_SYSTEM_PROCESSOR does.
check_symbol_exists(__x86_64__ "" LANEWISE_X86_64)
check_symbol_exists(__AARCH64EL__ "" LANEWISE_AARCH64)
check_symbol_exists(__wasm__ "" LANEWISE_WASM)

set(kernel_options -Wno-unused-function)
# Before Clang 20, -fwrapv lets pointers wrap too, and then WebAssembly can't fold an offset into a
# load. Those versions wrap vector lanes without it.
if(LANEWISE_WASM AND CMAKE_C_COMPILER_VERSION VERSION_LESS 20)
  list(APPEND kernel_options -fno-wrapv)
endif()

if(LANEWISE_WASM AND LANEWISE_WASM_SIMD)
  target_compile_options(lanewise_objects PRIVATE -msimd128)
  target_sources(lanewise_objects PRIVATE src/wasmsimd/detect.c)
  lanewise_backend(src/wasmsimd/arm.c 4)
  lanewise_backend(src/wasmsimd/x86.c 4)
  lanewise_isa(wasm wasmsimd/primitives.h)
elseif(LANEWISE_X86_64)
  set(avx2 -mavx2 -mfma -mf16c)
  set(avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mfma)
  target_sources(lanewise_objects PRIVATE src/native/detect_x86.c)
  lanewise_backend(src/scalar/scalar.c 4)
  lanewise_backend(src/native/sse41.c 8 -msse4.1)
  lanewise_backend(src/native/avx.c 4 -mavx)
  lanewise_backend(src/native/avx2.c 8 ${avx2})
  lanewise_backend(src/native/avx512.c 4 ${avx512})
  lanewise_isa(scalar scalar/primitives.h)
  lanewise_isa(sse41 native/sse41.h -msse4.1)
  lanewise_isa(avx2 native/avx2.h ${avx2})
  lanewise_isa(avx512 native/avx512.h ${avx512})
elseif(LANEWISE_AARCH64)
  target_sources(lanewise_objects PRIVATE src/native/detect_arm.c)
  lanewise_backend(src/scalar/scalar.c 4)
  lanewise_backend(src/native/neon.c 4)
  lanewise_isa(scalar scalar/primitives.h)
  lanewise_isa(neon native/neon.h)
else()
  target_sources(lanewise_objects PRIVATE src/scalar/detect.c)
  lanewise_backend(src/scalar/scalar.c 1)
  lanewise_isa(scalar scalar/primitives.h)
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
  set_target_properties(lanewise_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # A vector load of two fields that were just stored would stall every block's copies.
  set_source_files_properties(src/run/copy.c PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
endif()
