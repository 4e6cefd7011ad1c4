# What the runner must know of this build, to compile answers and start jobs.
set(lab_includes "$<TARGET_PROPERTY:MPI::MPI_CXX,INTERFACE_INCLUDE_DIRECTORIES>")
set(lab_check_includes "$<TARGET_PROPERTY:Eigen3::Eigen,INTERFACE_INCLUDE_DIRECTORIES>")
set(lab_definitions "$<TARGET_PROPERTY:MPI::MPI_CXX,INTERFACE_COMPILE_DEFINITIONS>")
configure_file(config.cpp.in config.cpp.in @ONLY)
file(GENERATE OUTPUT config.cpp INPUT "${CMAKE_CURRENT_BINARY_DIR}/config.cpp.in")

find_package(Iconv REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp "${PROJECT_SOURCE_DIR}/src/course/lab/*/*.cpp")
add_executable(cyclic-lab ${sources} "${CMAKE_CURRENT_BINARY_DIR}/config.cpp")
target_link_libraries(cyclic-lab PRIVATE cyclic_diagnosis CLI11::CLI11 nlohmann_json::nlohmann_json
  tomlplusplus::tomlplusplus Threads::Threads cyclic_archive LibArchive::LibArchive Iconv::Iconv)
set_target_properties(cyclic-lab PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
