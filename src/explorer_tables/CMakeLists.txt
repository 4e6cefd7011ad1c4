file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(explorer-tables ${sources})
target_link_libraries(explorer-tables PRIVATE cyclic::cyclic cyclic_draw cyclic_launch
  cyclic_parse_type nlohmann_json::nlohmann_json)
set_target_properties(explorer-tables PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_dependencies(chapter-programs explorer-tables)
