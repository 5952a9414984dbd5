# The compiler flags that the results depend on, and those of each x86 back end. They follow a parent
# project's flags, and so override them. src/target.h stops a build that they haven't mended.
include(CheckCCompilerFlag)
include(CheckSymbolExists)

if(CMAKE_C_COMPILER_ID STREQUAL MSVC)
  message(FATAL_ERROR "MSVC lacks the vector types that Lanewise is written on. "
    "Build it with Clang (in Visual Studio, cmake -T ClangCL) or MinGW.")
elseif(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_LESS 10)
  message(FATAL_ERROR "Lanewise needs GCC 10 or later, or Clang. Name one in CMAKE_C_COMPILER.")
endif()

# The compiler knows the target better than CMAKE_SYSTEM_PROCESSOR does.
check_symbol_exists(__wasm__ "" LANEWISE_WASM)
check_symbol_exists(__x86_64__ "" LANEWISE_X86_64)
check_symbol_exists(__i386__ "" LANEWISE_I386)
check_symbol_exists(__arm__ "" LANEWISE_ARM32)

# clang-cl takes GCC's flags only with this prefix.
set(pass "")
if(MSVC)
  set(pass /clang:)
endif()

set(lanewise_warnings ${pass}-Wall ${pass}-Wextra ${pass}-Wno-psabi)

set(lanewise_exact_flags -fno-fast-math -ffp-contract=off -fwrapv -fno-math-errno)
if(NOT LANEWISE_WASM)
  # A function that the linker inlines may take on its caller's flags.
  list(APPEND lanewise_exact_flags -fno-lto)
endif()
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  # Or under -std=c11, s390 would compute floats as doubles.
  list(APPEND lanewise_exact_flags -fexcess-precision=fast)
elseif(LANEWISE_ARM32)
  check_symbol_exists(__ARM_NEON "" LANEWISE_ARM32_NEON)
  if(LANEWISE_ARM32_NEON)
    list(APPEND lanewise_exact_flags -mfpu=vfpv3)
  endif()
endif()
if(LANEWISE_X86_64 OR LANEWISE_I386)
  list(APPEND lanewise_exact_flags -msse2 -mfpmath=sse)
endif()
list(TRANSFORM lanewise_exact_flags PREPEND "${pass}")
list(APPEND lanewise_exact_flags -DLW_HAS_EXACT_FLAGS)

# What is linked with fast maths turns on flush-to-zero as it loads. Only a later level takes back -Ofast.
set(lanewise_exact_link_flags -fno-fast-math -fno-unsafe-math-optimizations -O2)

# lanewise_x86_flags(isa flags...) sets lanewise_ISA_flags.
function(lanewise_x86_flags isa)
  set(flags ${ARGN})
  if(APPLE AND CMAKE_C_COMPILER_ID MATCHES Clang)
    # These reach only that architecture, whichever others the command has.
    list(TRANSFORM flags PREPEND "-Xarch_x86_64;")
    list(APPEND flags -Wno-unused-command-line-argument)
  elseif(NOT LANEWISE_X86_64 AND NOT LANEWISE_I386)
    set(flags "")
  endif()
  set(lanewise_${isa}_flags ${flags} PARENT_SCOPE)
endfunction()

# On 64-bit Windows, GCC can't align the stack past 16 bytes, yet it spills wider vectors with moves
# that fault unless they are aligned (its bug 54412). The assembler can make every move unaligned.
if((WIN32 OR CYGWIN) AND LANEWISE_X86_64 AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  check_c_compiler_flag(-Wa,-muse-unaligned-vector-move LANEWISE_UNALIGNED_MOVES)
  if(NOT LANEWISE_UNALIGNED_MOVES)
    message(FATAL_ERROR "This GCC's AVX code would crash. Use binutils 2.38 or later, or Clang.")
  endif()
  list(APPEND lanewise_exact_flags -Wa,-muse-unaligned-vector-move)
endif()

lanewise_x86_flags(sse41 -msse4.1)
lanewise_x86_flags(avx -mavx)
lanewise_x86_flags(avx2 -mavx2 -mfma -mf16c)
lanewise_x86_flags(avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mfma)
