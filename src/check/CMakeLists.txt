# The MPI program that loads an answer with its check.cpp, and runs the cases.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(check-host ${sources})
# The observer must come before MPI itself, to be the one that answers to MPI's names.
target_link_libraries(check-host PRIVATE cyclic_observer cyclic::core cyclic_draw ${CMAKE_DL_LIBS})
target_link_options(check-host PRIVATE -fsanitize=address,undefined)
set_target_properties(check-host PROPERTIES ENABLE_EXPORTS ON)
# CYCLIC_OPTIMISE would drop the bounds checks of the templates that the host exports to the answer.
target_compile_options(check-host PRIVATE -O1)
