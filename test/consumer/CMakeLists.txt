# A project outside the tree. It takes Lanewise from LANEWISE_SOURCE if that is set, else from an
# installed package.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)

if(LANEWISE_SOURCE)
  add_subdirectory(${LANEWISE_SOURCE} lanewise)
else()
  set(WANTED_VERSION 0.1 CACHE STRING "The version that find_package asks for")
  find_package(lanewise ${WANTED_VERSION} REQUIRED)
  add_executable(consumer_shared main.c)
  target_link_libraries(consumer_shared PRIVATE lanewise::shared)
endif()

add_executable(consumer main.c)
target_link_libraries(consumer PRIVATE lanewise::lanewise)
