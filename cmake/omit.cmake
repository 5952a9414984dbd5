# Turns LANEWISE_OMIT_BACKENDS into the macros that src/target.h reads. Another target's back end may
# be named, so that one list serves a project's every target.
set(known_backends avx512 avx2 avx sse4.1 neon scalar)
string(REGEX MATCHALL "[^,; ]+" omitted_backends "${LANEWISE_OMIT_BACKENDS}")

set(lanewise_omissions "")
foreach(name IN LISTS omitted_backends)
  if(NOT name IN_LIST known_backends)
    list(JOIN known_backends ", " choices)
    message(FATAL_ERROR "LANEWISE_OMIT_BACKENDS has '${name}', but takes only ${choices}. "
      "For WebAssembly, use LANEWISE_WASM_SIMD.")
  endif()
  string(REPLACE . "" name ${name})
  string(TOUPPER ${name} name)
  if(NOT LANEWISE_WASM)
    list(APPEND lanewise_omissions -DLW_OMIT_${name})
  endif()
endforeach()

if("sse4.1" IN_LIST omitted_backends AND NOT "avx" IN_LIST omitted_backends)
  message(FATAL_ERROR "The avx back end takes most of its kernels from sse4.1. "
    "In LANEWISE_OMIT_BACKENDS, add avx or remove sse4.1.")
endif()
