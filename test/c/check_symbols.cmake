# Checks that the shared library SHARED exports exactly symbols.txt and imports nothing that could
# allocate, abort or print, and that all other names in the archive STATIC start with lw__.
function(list_symbols result)
  execute_process(COMMAND ${NM} --portability ${ARGN}
    OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[A-Za-z0-9_.@]+ [A-Z] " names "${table}")
  list(TRANSFORM names REPLACE "[@ ].*" "")
  list(SORT names)
  set(${result} "${names}" PARENT_SCOPE)
endfunction()

file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/symbols.txt public REGEX "^lw_")
list(SORT public)

list_symbols(exported --dynamic --defined-only ${SHARED})
if(NOT exported STREQUAL public)
  message(FATAL_ERROR "The shared library exports\n${exported}\nbut symbols.txt has\n${public}")
endif()

list_symbols(imported --dynamic --undefined-only ${SHARED})
list(FILTER imported EXCLUDE REGEX "^(__)?(mem|str|sqrt|bcmp|stack_chk|getauxval)")
if(imported)
  message(FATAL_ERROR "The shared library needs ${imported}")
endif()

list_symbols(global --extern-only --defined-only ${STATIC})
list(FILTER global EXCLUDE REGEX "^lw__")
if(NOT global STREQUAL public)
  message(FATAL_ERROR "The static library defines\n${global}\nbut symbols.txt has\n${public}")
endif()
