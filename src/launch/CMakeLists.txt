add_library(cyclic_launch session.cpp show.cpp timing.cpp verdict.cpp)
target_link_libraries(cyclic_launch PUBLIC MPI::MPI_CXX Eigen3::Eigen cyclic_draw)

# What ./lab runs first.
add_executable(tour tour.cpp)
target_link_libraries(tour PRIVATE cyclic::core cyclic_launch)
