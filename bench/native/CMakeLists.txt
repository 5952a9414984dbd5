# The program that bench/native/run.js drives. A peer that isn't installed is left out.
enable_language(CXX)
option(LANEWISE_BENCHMARK_PEERS "Time Eigen, XNNPACK, OpenBLAS and FFTW too" ON)

add_executable(lanewise_bench main.cpp arrays.cpp lanewise.cpp lanewise_algorithms.cpp loop.cpp)
target_link_libraries(lanewise_bench PRIVATE lanewise)
target_compile_features(lanewise_bench PRIVATE cxx_std_20)
target_compile_options(lanewise_bench PRIVATE -O3 -march=native -fno-math-errno)

# The program that bench/native/calls.js counts.
add_executable(lanewise_calls calls.c)
target_link_libraries(lanewise_calls PRIVATE lanewise)

if(LANEWISE_BENCHMARK_PEERS)
  find_package(Eigen3 3.4 NO_MODULE)
  if(Eigen3_FOUND)
    target_sources(lanewise_bench PRIVATE eigen.cpp)
    target_link_libraries(lanewise_bench PRIVATE Eigen3::Eigen)
  endif()
  set(sources xnnpack.cpp openblas.cpp fftw.cpp)
  set(libraries XNNPACK openblas fftw3f)
  foreach(source library IN ZIP_LISTS sources libraries)
    find_library(${library}_LIBRARY ${library})
    if(${library}_LIBRARY)
      target_sources(lanewise_bench PRIVATE ${source})
      target_link_libraries(lanewise_bench PRIVATE ${${library}_LIBRARY})
    endif()
  endforeach()
endif()
