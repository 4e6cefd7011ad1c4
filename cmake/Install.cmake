# cmake --install and CPack: the library, its headers, the conversions, and the cyclic program if
# it is built. Nothing installed names its own place, so the folder can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(libraries cyclic_layout cyclic_core cyclic)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/cyclic")
file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)

set_target_properties(cyclic_layout PROPERTIES EXPORT_NAME layout)
set_target_properties(cyclic_core PROPERTIES EXPORT_NAME core)
install(TARGETS ${libraries} EXPORT cyclic INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY src/cyclic src/crosscheck TYPE INCLUDE FILES_MATCHING PATTERN "*.hpp")
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC)

if(TARGET cyclic-cli)
  list(APPEND libraries cyclic_draw cyclic_launch)
  install(TARGETS cyclic-cli cyclic_draw cyclic_launch)
  set_target_properties(cyclic-cli PROPERTIES INSTALL_RPATH "${origin}/${bin_to_lib}"
    INSTALL_RPATH_USE_LINK_PATH ON)
endif()
# They find each other beside themselves, and the MPI that they were built for wherever that is.
set_target_properties(${libraries} PROPERTIES INSTALL_RPATH "${origin}"
  INSTALL_RPATH_USE_LINK_PATH ON)

cyclic_mpi_family(CYCLIC_MPI_FAMILY)
install(EXPORT cyclic NAMESPACE cyclic:: FILE cyclicTargets.cmake DESTINATION "${package_folder}")
configure_package_config_file(cmake/cyclicConfig.cmake.in cyclicConfig.cmake
  INSTALL_DESTINATION "${package_folder}")
write_basic_package_version_file(cyclicConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/Peers.cmake "${PROJECT_BINARY_DIR}/cyclicConfig.cmake"
  "${PROJECT_BINARY_DIR}/cyclicConfigVersion.cmake" DESTINATION "${package_folder}")

file(RELATIVE_PATH pc_to_lib "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_LIBDIR}")
file(RELATIVE_PATH pc_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
  "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
get_directory_property(blas DIRECTORY src/cyclic DEFINITION BLAS_LIBRARIES)
list(JOIN blas " " blas)
configure_file(cmake/cyclic.pc.in cyclic.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/cyclic.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME cyclic-${PROJECT_VERSION}-source)
set(CPACK_VERBATIM_VARIABLES ON)
# The patterns meet absolute paths, so each begins with the checkout's.
string(REGEX REPLACE "[][.*+?^$(){}|\\]" "\\\\\\0" checkout "${PROJECT_SOURCE_DIR}")
set(CPACK_SOURCE_IGNORE_FILES
  "^${checkout}/(build[^/]*|trace|[.](git|toolchain|progress|cache)|CMakeUserPresets[.]json)(/|$)"
  "^${checkout}/(submissions[^/]*|grades[^/]*|[^/]*[.](zip|csv)|[.]course-files)(/|$)"
  "/(__pycache__|[.][a-z]+_cache)(/|$)")
include(CPack)
