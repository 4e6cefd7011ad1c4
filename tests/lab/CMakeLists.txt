cyclic_add_script_test(lab.commands commands.sh ARGS "${PROJECT_SOURCE_DIR}")
cyclic_add_script_test(lab.handout handout.sh ARGS "${PROJECT_SOURCE_DIR}" "${CMAKE_COMMAND}")
cyclic_add_script_test(lab.grade grade.sh LABELS slow)

add_executable(traced traced.cpp)
target_link_libraries(traced PRIVATE MPI::MPI_CXX)
cyclic_add_script_test(lab.trace trace.sh ARGS $<TARGET_FILE:traced>)

# A small course whose wrong answers call for every diagnosis, and whose right ones for none.
add_test(NAME lab.diagnoses COMMAND cyclic-lab verify)
set_tests_properties(lab.diagnoses PROPERTIES LABELS slow TIMEOUT 900 PROCESSORS 2 ENVIRONMENT
  "${CYCLIC_TEST_ENVIRONMENT};CYCLIC_COURSE_FOLDER=${CMAKE_CURRENT_SOURCE_DIR}/course")

file(GLOB sources CONFIGURE_DEPENDS course/exercises/*/*/*.cpp)
add_library(test-exercises OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(test-exercises PRIVATE cyclic::cyclic)
