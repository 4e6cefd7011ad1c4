# Compressed and archived matrix files, for the programs. The library does not need libarchive.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(cyclic_matrix_archive STATIC ${sources})
target_link_libraries(cyclic_matrix_archive PUBLIC cyclic::cyclic
  PRIVATE cyclic_archive LibArchive::LibArchive ZLIB::ZLIB)
