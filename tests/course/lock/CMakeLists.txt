cyclic_add_script_test(course.lock lock.sh ARGS "${PROJECT_SOURCE_DIR}")
