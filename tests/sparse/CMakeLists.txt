cyclic_add_tests(sparse LINK cyclic_observer)
# MPICH can treat one machine as two nodes, so that channels and messages mix.
cyclic_add_mpi_runs(sparse.two-nodes sparse-tests RANKS 5 LABELS library ARGS [channels]
  ENVIRONMENT MPIR_CVAR_NUM_CLIQUES=2)
if(TARGET cyclic_avx2)
  cyclic_add_script_test(sparse.avx2-symbols avx2_symbols.sh ARGS $<TARGET_OBJECTS:cyclic_avx2>)
endif()
