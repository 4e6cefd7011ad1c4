foreach(name recognition downloads archives roster submit)
  cyclic_add_script_test(grading.${name} ${name}.sh ARGS "${PROJECT_SOURCE_DIR}" "${CMAKE_COMMAND}")
endforeach()
cyclic_add_script_test(grading.resume resume.sh ARGS "${PROJECT_SOURCE_DIR}" "${CMAKE_COMMAND}"
  LABELS slow)
