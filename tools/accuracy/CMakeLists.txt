add_executable(lanewise_accuracy main.c manual.c measure.c
  functions.c reductions.c algorithms.c transforms.c)
target_compile_definitions(lanewise_accuracy PRIVATE MANUAL="${PROJECT_SOURCE_DIR}/docs/accuracy.md")
target_link_libraries(lanewise_accuracy PRIVATE lanewise m)
target_compile_options(lanewise_accuracy PRIVATE -ffp-contract=off -Wall -Wextra)
set_target_properties(lanewise_accuracy PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)

add_test(NAME accuracy COMMAND lanewise_accuracy)
# Without a long double that is wider than double, the tool has no reference.
set_tests_properties(accuracy PROPERTIES SKIP_RETURN_CODE 77)
