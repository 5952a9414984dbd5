# Toolchain file: 32-bit x86 Linux with Clang, on the GNU cross compiler's libraries. QEMU runs the tests.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR i686)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_C_COMPILER_TARGET i686-linux-gnu)
set(CMAKE_C_FLAGS_INIT -march=i686)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-i386 -L /usr/i686-linux-gnu)
