# The site's pictures that belong to no chapter. ./lab docs builds it with the chapters' programs.
add_executable(site-figures main.cpp)
target_link_libraries(site-figures PRIVATE cyclic_draw)
set_target_properties(site-figures PROPERTIES OUTPUT_NAME figures)
add_dependencies(chapter-programs site-figures)
