# The folders here are outside projects, which package.sh builds. This target is not built: it tells
# editors and clang-tidy how to read their code.
if(TARGET cyclic::petsc)
  add_library(outside-projects OBJECT EXCLUDE_FROM_ALL with_petsc/sum.cpp)
  target_link_libraries(outside-projects PRIVATE cyclic::petsc)
endif()
