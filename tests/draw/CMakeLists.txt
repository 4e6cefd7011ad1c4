cyclic_add_tests(draw RANKS 1 LINK cyclic_draw)
cyclic_add_script_test(draw.readme readme.sh
  ARGS $<TARGET_FILE:site-figures> "${PROJECT_SOURCE_DIR}/docs/idea.svg")
