cyclic_add_tests(io LINK cyclic_matrix_archive cyclic_observer ${CMAKE_DL_LIBS})
target_sources(io-tests PRIVATE ../sparse/heap.cpp)
target_compile_definitions(io-tests PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
# MPICH can treat one machine as two nodes, each of which expands a compressed file.
cyclic_add_mpi_runs(io.two-nodes io-tests RANKS 3 LABELS library ARGS [compressed]
  ENVIRONMENT MPIR_CVAR_NUM_CLIQUES=2)

# A program of its own, since the harness starts MPI without thread support.
add_executable(io-threads threads/main.cpp)
target_link_libraries(io-threads PRIVATE cyclic::cyclic cyclic_launch Threads::Threads)
add_dependencies(library-tests io-threads)
cyclic_add_mpi_runs(io.threads io-threads RANKS 1 2 LABELS library)
