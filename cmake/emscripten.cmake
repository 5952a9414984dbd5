# Toolchain file: finds emcc, in EMSCRIPTEN_PATH or on PATH, and uses the toolchain file beside it.
find_program(LANEWISE_EMCC emcc HINTS ENV EMSCRIPTEN_PATH PATH_SUFFIXES bin REQUIRED)
file(REAL_PATH ${LANEWISE_EMCC} emcc_path)
cmake_path(GET emcc_path PARENT_PATH emscripten_root)
include(${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake)
