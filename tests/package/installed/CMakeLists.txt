cmake_minimum_required(VERSION 4.4)
project(my_program LANGUAGES CXX)

find_package(cyclic REQUIRED)

add_executable(my_program ../../guide/guide.cpp)
target_link_libraries(my_program PRIVATE cyclic::cyclic)
