cmake_minimum_required(VERSION 4.4)
project(my_program LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(cyclic GIT_REPOSITORY "${CYCLIC_URL}" GIT_TAG "${CYCLIC_COMMIT}")
FetchContent_MakeAvailable(cyclic)

add_executable(my_program ../../guide/guide.cpp)
target_link_libraries(my_program PRIVATE cyclic::cyclic)
