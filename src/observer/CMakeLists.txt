# The log's format needs no MPI, so that the runner can read it.
add_library(cyclic_events STATIC event.cpp)
target_link_libraries(cyclic_events PUBLIC cyclic::layout)
target_compile_options(cyclic_events PRIVATE ${CYCLIC_OPTIMISE})

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/event\\.cpp$")
add_library(cyclic_observer SHARED ${sources})
target_link_libraries(cyclic_observer PUBLIC cyclic_events MPI::MPI_CXX PRIVATE ${CMAKE_DL_LIBS})
# Every MPI call of a graded answer goes through it.
target_compile_options(cyclic_observer PRIVATE -O1)
