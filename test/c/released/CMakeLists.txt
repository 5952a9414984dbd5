# The examples as they were released. They must always build and run as they are, so never edit them.
foreach(example activation mixer planes)
  lanewise_sample(released_${example} ${CMAKE_CURRENT_SOURCE_DIR}/${example}.c)
endforeach()
