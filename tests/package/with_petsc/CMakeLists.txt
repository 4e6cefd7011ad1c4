cmake_minimum_required(VERSION 4.4)
project(my_program LANGUAGES CXX)

find_package(cyclic REQUIRED COMPONENTS petsc)

add_executable(my_program sum.cpp)
target_link_libraries(my_program PRIVATE cyclic::petsc)
