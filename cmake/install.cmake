include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/sdfgl")
configure_package_config_file(
  cmake/sdfgl-config.cmake.in sdfgl-config.cmake
  INSTALL_DESTINATION "${package_dir}"
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR
  NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(
  sdfgl-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)

install(DIRECTORY include/sdfgl TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(
  FILES "${PROJECT_BINARY_DIR}/sdfgl-config.cmake"
        "${PROJECT_BINARY_DIR}/sdfgl-config-version.cmake" cmake/sdfgl-targets.cmake
  DESTINATION "${package_dir}")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME "sdfgl-${PROJECT_VERSION}")
  set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "${PROJECT_SOURCE_DIR}/build")
  include(CPack)
endif()
