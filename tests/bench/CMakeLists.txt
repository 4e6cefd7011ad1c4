# The programs behind ./lab bench. None is part of the default build or of CTest.
add_library(cyclic_bench OBJECT EXCLUDE_FROM_ALL support/bench.cpp)
target_include_directories(cyclic_bench PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(cyclic_bench PUBLIC cyclic_matrix_archive cyclic_launch
  nlohmann_json::nlohmann_json)
target_compile_options(cyclic_bench PUBLIC -O2 -DNDEBUG -U_GLIBCXX_ASSERTIONS)

# NAME.cpp becomes the target bench-NAME and the program NAME, linked with those of its PEERS that
# are present. ./lab bench reads from NAME.ranks which jobs to run; --quick takes only the first.
function(cyclic_add_bench name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PEERS;RANKS")
  add_executable(bench-${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(bench-${name} PRIVATE cyclic_bench)
  foreach(peer IN LISTS arg_PEERS)
    target_link_libraries(bench-${name} PRIVATE $<TARGET_NAME_IF_EXISTS:peer::${peer}>)
  endforeach()
  set_target_properties(bench-${name} PROPERTIES OUTPUT_NAME ${name})
  file(GENERATE OUTPUT ${name}.ranks CONTENT "$<JOIN:${arg_RANKS},\n>\n")
endfunction()

cyclic_add_bench(wrappers RANKS 2)
cyclic_add_bench(serialised PEERS boost RANKS 2)
cyclic_add_bench(redistribute RANKS 2)
cyclic_add_bench(elemental PEERS elemental RANKS 2 4 6)
cyclic_add_bench(blocks PEERS scalapack costa RANKS 2 4 6)
cyclic_add_bench(products PEERS elemental scalapack RANKS 2 4 6)

cyclic_add_bench(spmm PEERS petsc RANKS 2 4 6)
cyclic_add_bench(slabs PEERS combblas RANKS 1 4 2 6)
