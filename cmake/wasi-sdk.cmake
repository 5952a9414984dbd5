# wasi-sdk at WASI_SDK_PATH or, without one, the Debian packages that it is made of: clang-19, lld-19,
# wasi-libc and libclang-rt-19-dev-wasm32.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)

if(DEFINED ENV{WASI_SDK_PATH})
  file(TO_CMAKE_PATH "$ENV{WASI_SDK_PATH}" sdk)
  find_program(CMAKE_C_COMPILER clang PATHS "${sdk}/bin" NO_DEFAULT_PATH REQUIRED)
  set(CMAKE_SYSROOT "${sdk}/share/wasi-sysroot")
else()
  find_program(CMAKE_C_COMPILER clang-19 REQUIRED)
endif()
