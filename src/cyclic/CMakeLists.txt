# The library keeps its own copies of Eigen's functions, whatever options a program has for its own.
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
# Planning calls many one-line functions, which a shared library may otherwise not inline.
add_compile_options($<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)

# The index arithmetic is a library of its own, so that tools can use it without MPI.
file(GLOB layout_sources CONFIGURE_DEPENDS layout/*.cpp)
add_library(cyclic_layout ${layout_sources})
add_library(cyclic::layout ALIAS cyclic_layout)
target_include_directories(cyclic_layout PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>")
target_compile_features(cyclic_layout PUBLIC cxx_std_23)
target_compile_options(cyclic_layout PRIVATE ${CYCLIC_OPTIMISE})

# Arithmetic and files are compiled for each scalar type, which takes minutes. Data movement is a
# library of its own, so that the first nine chapters and the checker need not wait for that.
file(GLOB sources CONFIGURE_DEPENDS dense/*product*.cpp sparse/*.cpp io/*.cpp)
file(GLOB core_sources CONFIGURE_DEPENDS mpi/*.cpp dense/*.cpp)
list(REMOVE_ITEM core_sources ${sources})

add_library(cyclic_core ${core_sources})
add_library(cyclic::core ALIAS cyclic_core)
target_link_libraries(cyclic_core PUBLIC cyclic::layout MPI::MPI_CXX Eigen3::Eigen)
target_compile_options(cyclic_core PRIVATE ${CYCLIC_OPTIMISE})

add_library(cyclic ${sources})
add_library(cyclic::cyclic ALIAS cyclic)
target_link_libraries(cyclic PUBLIC cyclic::core)
target_compile_options(cyclic PRIVATE ${CYCLIC_OPTIMISE})
include(sparse/kernel.cmake)

# The reference BLAS is slower than Eigen's own kernels, so only OpenBLAS is sought unless
# BLA_VENDOR names another. -DCMAKE_DISABLE_FIND_PACKAGE_BLAS=ON builds without any.
if(NOT BLA_VENDOR AND NOT DEFINED ENV{BLA_VENDOR})
  set(BLA_VENDOR OpenBLAS)
endif()
set(BLA_SIZEOF_INTEGER 4)
find_package(BLAS QUIET)
if(BLAS_FOUND)
  message(STATUS "Local products use the BLAS in ${BLAS_LIBRARIES}")
  target_link_libraries(cyclic PRIVATE ${BLAS_LINKER_FLAGS} ${BLAS_LIBRARIES})
  set_property(SOURCE dense/local_product.cpp APPEND PROPERTY COMPILE_DEFINITIONS EIGEN_USE_BLAS)
else()
  message(STATUS "No optimised BLAS was found, so local products use Eigen's own kernels")
endif()
