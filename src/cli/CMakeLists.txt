# The datatype explorer's tables are made from the same notation.
add_library(cyclic_parse_type STATIC parse_type.cpp)
target_link_libraries(cyclic_parse_type PUBLIC cyclic::core)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/parse_type\\.cpp$")
add_executable(cyclic-cli ${sources})
target_link_libraries(cyclic-cli PRIVATE cyclic_matrix_archive cyclic_draw cyclic_launch
  cyclic_parse_type CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(cyclic-cli PRIVATE CYCLIC_VERSION="${PROJECT_VERSION}")
set_target_properties(cyclic-cli PROPERTIES OUTPUT_NAME cyclic
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
