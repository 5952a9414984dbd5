# Runs FUZZER briefly, and checks that it reached every public function in symbols.txt.

# An input of two bytes only seeds the generators, so these reach the same cases whatever the library's
# coverage is. Mutations alone may never come upon a function.
file(REMOVE_RECURSE corpus)
foreach(first RANGE 65 104)
  foreach(second RANGE 65 104)
    string(ASCII ${first} ${second} input)
    file(WRITE corpus/${first}-${second} "${input}")
  endforeach()
endforeach()

execute_process(
  COMMAND ${FUZZER} -seed=1 -runs=6000 -max_len=256 -len_control=0 -print_coverage=1 corpus
  RESULT_VARIABLE status ERROR_VARIABLE report)
if(NOT status EQUAL 0)
  string(REGEX REPLACE "COVERAGE:.*" "" report "${report}")
  message(FATAL_ERROR "${report}")
endif()

file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/symbols.txt public REGEX "^lw_")
foreach(name IN LISTS public)
  if(NOT report MATCHES "\nCOVERED_FUNC: [^\n]* ${name} ")
    message(SEND_ERROR "The fuzzer didn't reach ${name}")
  endif()
endforeach()
