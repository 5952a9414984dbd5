cmake_minimum_required(VERSION 3.21)
project(lanewise VERSION 0.1.0 LANGUAGES C DESCRIPTION "SIMD array maths")

option(BUILD_TESTING "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LANEWISE_WASM_SIMD "For a WebAssembly target, build the SIMD back ends" ON)
set(LANEWISE_UNROLL "" CACHE STRING "Vectors in a loop's turn: 1, 2, 4, 8, or empty for each back end's best")
if(NOT LANEWISE_UNROLL MATCHES "^[1248]?$")
  message(FATAL_ERROR "LANEWISE_UNROLL must be 1, 2, 4, 8 or empty")
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/library.cmake)
