add_executable(with-listener with_listener.cpp)
cyclic_add_script_test(course.sandbox sandbox.sh LABELS slow
  ARGS "${PROJECT_SOURCE_DIR}" $<TARGET_FILE:with-listener>)
