# The library must run on any processor of its architecture, and x86-64 promises only 16-byte
# vectors. So the sparse loops are compiled a second time for AVX2 and FMA, and kernel.cpp asks the
# processor which to use. Eigen gets another name there, so that the builds share none of its code.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles([[
  #ifndef __x86_64__
  #error
  #endif
  int main() { return __builtin_cpu_supports("avx2"); }
]] CYCLIC_AVX2)

# Only at -O3 does GCC unroll all of Eigen's short loops. With sanitizers that would take minutes.
if(CYCLIC_SANITIZE)
  return()
endif()
# GCC would also note that older releases passed such vectors differently; none leaves the file.
set_property(SOURCE "${CMAKE_CURRENT_LIST_DIR}/vector_loops.cpp" APPEND
  PROPERTY COMPILE_OPTIONS -O3 $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)

if(CYCLIC_AVX2)
  add_library(cyclic_avx2 OBJECT "${CMAKE_CURRENT_LIST_DIR}/vector_loops.cpp")
  set_target_properties(cyclic_avx2 PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(cyclic_avx2 PRIVATE cyclic::layout Eigen3::Eigen)
  target_compile_options(cyclic_avx2 PRIVATE -mavx2 -mfma -ffp-contract=fast)
  target_compile_definitions(cyclic_avx2 PRIVATE CYCLIC_LOOPS=avx2_loops Eigen=EigenForAvx2)
  target_sources(cyclic PRIVATE $<TARGET_OBJECTS:cyclic_avx2>)
  set_property(SOURCE "${CMAKE_CURRENT_LIST_DIR}/kernel.cpp" APPEND
    PROPERTY COMPILE_DEFINITIONS CYCLIC_AVX2)
endif()
