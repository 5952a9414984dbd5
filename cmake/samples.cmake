if(NOT LANEWISE_WASM)
  find_package(Threads)
endif()

# lanewise_sample(name source [library]) builds a program, and tests that its output holds the text of
# the source's `/* Prints: text */` comment. One that needs pthreads is left out where there are none.
function(lanewise_sample name source)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} code)
  if(NOT code MATCHES "/\\* Prints: ([^\n]+) \\*/")
    message(FATAL_ERROR "${source} doesn't say what it prints")
  endif()
  string(REGEX REPLACE "[][.*+?^$()|]" "\\\\\\0" expected "${CMAKE_MATCH_1}")

  set(libraries lanewise::lanewise)
  if(ARGN)
    set(libraries ${ARGN})
  endif()
  if(code MATCHES "<pthread\\.h>")
    if(NOT CMAKE_USE_PTHREADS_INIT)
      return()
    endif()
    list(APPEND libraries Threads::Threads)
  endif()

  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${libraries})
  if(CMAKE_CROSSCOMPILING AND Threads::Threads IN_LIST libraries)
    return() # Work that is worth several threads takes an emulator minutes.
  endif()
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES
    PASS_REGULAR_EXPRESSION "${expected}" FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
endfunction()
