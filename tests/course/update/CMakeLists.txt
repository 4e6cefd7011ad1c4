cyclic_add_script_test(course.update update.sh ARGS "${PROJECT_SOURCE_DIR}" "${CMAKE_COMMAND}")
