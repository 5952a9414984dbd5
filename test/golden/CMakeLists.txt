# The calls of the C tests' golden hashes, as a module that imports the library's functions.
# tools/build-wasm.js copies it to test/js/generated, so that testing the package needs no compiler.
set(tests ${PROJECT_SOURCE_DIR}/test/c)
set(support call element generate golden guard layout memory operations random subject values view)
list(TRANSFORM support REPLACE ".+" "${tests}/support/\\0.c")
file(GLOB subjects CONFIGURE_DEPENDS ${tests}/subjects/*.c ${tests}/reference/*.c)

add_executable(lanewise_golden EXCLUDE_FROM_ALL main.c ${support} ${subjects})
target_include_directories(lanewise_golden PRIVATE
  ${tests} ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
target_compile_options(lanewise_golden PRIVATE
  ${lanewise_exact_flags} -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
target_link_options(lanewise_golden PRIVATE -mexec-model=reactor
  LINKER:--import-undefined,--strip-all,--stack-first,-z,stack-size=1048576)
set_target_properties(lanewise_golden PROPERTIES C_STANDARD 11
  OUTPUT_NAME golden SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bindings/wasm)
