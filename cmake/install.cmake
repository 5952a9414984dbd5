# Install rules, with what find_package and pkg-config need.
include(CMakePackageConfigHelpers)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/lanewise)

install(TARGETS ${lanewise_libraries} EXPORT lanewise)
install(FILES include/lanewise.h TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT lanewise NAMESPACE lanewise:: FILE lanewise-config.cmake
  DESTINATION ${package_directory})

write_basic_package_version_file(lanewise-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/lanewise-config-version.cmake DESTINATION ${package_directory})

# Paths relative to the .pc file stay right under `cmake --install --prefix`, and if the tree moves.
file(RELATIVE_PATH pc_include_directory
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(NOT LANEWISE_INLINE_SQRT)
  set(pc_math_library " -lm")
endif()
configure_file(cmake/lanewise.pc.in lanewise.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lanewise.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
