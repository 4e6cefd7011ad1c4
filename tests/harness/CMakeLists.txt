add_library(cyclic_harness STATIC main.cpp report.cpp grids.cpp replay.cpp)
set_source_files_properties(replay.cpp PROPERTIES
  COMPILE_DEFINITIONS CYCLIC_CHAPTERS="${PROJECT_SOURCE_DIR}/chapters")
target_include_directories(cyclic_harness PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(cyclic_harness PUBLIC cyclic::core cyclic_launch cyclic_draw Catch2::Catch2
  Threads::Threads)
target_compile_definitions(cyclic_harness PUBLIC CYCLIC_CATCH_VERSION=${Catch2_VERSION_MAJOR})

# Catch2 and Eigen take seconds to read, so all test programs share one precompiled header.
add_executable(cyclic_test_headers self_test.cpp)
target_link_libraries(cyclic_test_headers PRIVATE cyclic_harness)
target_precompile_headers(cyclic_test_headers PRIVATE catch.hpp <Eigen/Core> <mpi.h> <algorithm>
  <complex> <functional> <map> <memory> <numeric> <optional> <random> <span> <sstream>)
set_target_properties(cyclic_test_headers PROPERTIES OUTPUT_NAME self_test)

cyclic_add_script_test(harness self_test.sh ARGS $<TARGET_FILE:cyclic_test_headers>)
