include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/steer)
set(version_file ${PROJECT_BINARY_DIR}/steer-config-version.cmake)
# A release keeps what the manual shows, or gives upgrade steps. So it serves a request for any older one.
write_basic_package_version_file(${version_file} COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

install(DIRECTORY include/steer DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS steer steer_deterministic EXPORT steer-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT steer-targets NAMESPACE steer:: DESTINATION ${package_dir})
install(FILES cmake/steer-config.cmake cmake/pick_glm.cmake cmake/deterministic_flags.cmake cmake/compiled.cmake
    cmake/write_compiled_settings.cmake ${version_file} DESTINATION ${package_dir})
install(DIRECTORY src DESTINATION ${package_dir})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/steer)
