cyclic_add_script_test(recordings recordings.sh
  ARGS "${PROJECT_SOURCE_DIR}/chapters" "${PROJECT_BINARY_DIR}/chapters")
