cyclic_add_tests(dense)

# MPICH can treat one machine as two nodes, or as one for each rank. Other MPIs ignore this.
cyclic_add_mpi_runs(dense.two-nodes dense-tests RANKS 5 LABELS library ARGS [channels]
  ENVIRONMENT MPIR_CVAR_NUM_CLIQUES=2)
cyclic_add_mpi_runs(dense.own-nodes dense-tests RANKS 3 LABELS library ARGS [channels]
  ENVIRONMENT MPIR_CVAR_NOLOCAL=1)
cyclic_add_mpi_runs(dense.messages-only dense-tests RANKS 3 LABELS library ARGS [channels]
  ENVIRONMENT CYCLIC_SHARED_MEMORY=0)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CYCLIC_SANITIZE)
  cyclic_add_mpi_runs(dense.memory dense-tests RANKS 2 LABELS library ARGS [memory])
  cyclic_add_script_test(dense.small-shm small_shm.sh ARGS $<TARGET_FILE:dense-tests>)
endif()
