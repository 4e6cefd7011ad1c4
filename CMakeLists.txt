cmake_minimum_required(VERSION 4.4)
project(cyclic VERSION 0.3.0 LANGUAGES CXX
  DESCRIPTION "Matrices spread over MPI ranks: a course, and the library that it builds")

option(CYCLIC_COURSE "Build the chapters, tools and tests, and not only the library"
  ${PROJECT_IS_TOP_LEVEL})
option(CYCLIC_INSTALL "Give Cyclic rules for cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(CYCLIC_PEERS "Look for Elemental, CombBLAS, Boost.MPI, PETSc, ScaLAPACK and COSTA" OFF)
option(CYCLIC_WERROR "Treat compiler warnings as errors" OFF)
option(CYCLIC_SANITIZE "Build everything with AddressSanitizer and UBSan" OFF)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Cyclic needs GCC 16, and ${CMAKE_CXX_COMPILER} is GCC "
    "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a newer compiler, or put micromamba on PATH and run "
    "./lab, which installs one.")
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Settings.cmake)
endif()

set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "Cyclic uses MPI's C interface" FORCE)
find_package(MPI REQUIRED COMPONENTS CXX)
find_package(Eigen3 REQUIRED NO_MODULE)
add_subdirectory(src/cyclic)

include(cmake/Peers.cmake)
if(CYCLIC_PEERS)
  foreach(peer elemental combblas boost petsc scalapack costa)
    cyclic_find_peer(${peer})
    message(STATUS "Peer ${peer}: ${CYCLIC_PEER_STATUS}")
    file(WRITE "${PROJECT_BINARY_DIR}/peers/${peer}" "${CYCLIC_PEER_STATUS}") # For ./lab to read.
  endforeach()
endif()

if(CYCLIC_COURSE)
  enable_testing()
  include(cmake/Course.cmake)
  cyclic_add_subdirectories(src EXCEPT cyclic)
  add_subdirectory(tests/harness)
  cyclic_add_subdirectories(tests EXCEPT harness)
  cyclic_add_chapters()
endif()

if(CYCLIC_INSTALL)
  include(cmake/Install.cmake)
endif()
