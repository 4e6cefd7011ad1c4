# Each program writes a peer's answers for the chapters' tests to replay. To renew them:
#   ./lab run -n 9 build/tests/recorders/PEER chapters
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cyclic_peers_of("${source}")
  if(ranks)
    cmake_path(GET source STEM peer)
    add_executable(record-${peer} "${source}")
    target_include_directories(record-${peer} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(record-${peer} PRIVATE cyclic::cyclic cyclic_launch ${peers})
    set_target_properties(record-${peer} PROPERTIES OUTPUT_NAME ${peer})
    cyclic_add_script_test(recordings.${peer} current.sh LABELS crosscheck
      ARGS $<TARGET_FILE:record-${peer}> "${PROJECT_SOURCE_DIR}/chapters")
  endif()
endforeach()
