file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(cyclic_archive STATIC ${sources})
target_include_directories(cyclic_archive PUBLIC "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(cyclic_archive PRIVATE LibArchive::LibArchive)
