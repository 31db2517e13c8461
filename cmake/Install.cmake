include(CMakePackageConfigHelpers)
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/carom)

install(TARGETS carom EXPORT caromTargets)
install(DIRECTORY include/carom TYPE INCLUDE PATTERN io.hpp EXCLUDE)
if(CAROM_BUILD_IO)
  install(TARGETS carom_io EXPORT caromTargets)
  install(FILES include/carom/io.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/carom)
endif()
if(CAROM_BUILD_PROGRAM)
  install(TARGETS carom_program)
endif()

install(EXPORT caromTargets NAMESPACE carom:: DESTINATION ${package_directory})
write_basic_package_version_file(caromConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/caromConfig.cmake ${PROJECT_BINARY_DIR}/caromConfigVersion.cmake
        DESTINATION ${package_directory})
install(FILES LICENSE TYPE DOC)
