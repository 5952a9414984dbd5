# lanewise_sample(name source) builds a program, and tests that its output holds the text of the
# source's `/* Prints: text */` comment.
function(lanewise_sample name source)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} code)
  if(NOT code MATCHES "/\\* Prints: ([^\n]+) \\*/")
    message(FATAL_ERROR "${source} doesn't say what it prints")
  endif()
  string(REGEX REPLACE "[][.*+?^$()|]" "\\\\\\0" expected "${CMAKE_MATCH_1}")

  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE lanewise::lanewise)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES
    PASS_REGULAR_EXPRESSION "${expected}" FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
endfunction()
