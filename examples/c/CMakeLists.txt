foreach(example activation mixer pitch planes)
  lanewise_sample(example_${example} ${CMAKE_CURRENT_SOURCE_DIR}/${example}.c)
endforeach()
