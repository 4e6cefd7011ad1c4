# How the comparisons with peers join the build. ./lab crosscheck runs these tests by their names.

# Sets `peers` to the targets that a file such as with_petsc_elemental.cpp needs, and `ranks` to
# where it runs. Both are empty if a peer is absent.
function(cyclic_peers_of source)
  cmake_path(GET source STEM stem)
  string(REPLACE "_" ";" names "${stem}")
  list(REMOVE_ITEM names with eigen)
  set(peers "" PARENT_SCOPE)
  set(ranks "" PARENT_SCOPE)
  list(TRANSFORM names PREPEND peer:: OUTPUT_VARIABLE targets)
  foreach(target IN LISTS targets)
    if(NOT TARGET ${target})
      return()
    endif()
  endforeach()
  set(peers "${targets}" PARENT_SCOPE)
  if(combblas IN_LIST names) # It runs only on a square number of ranks.
    set(ranks 1 4 9 PARENT_SCOPE)
  else()
    set(ranks 1 4 5 6 PARENT_SCOPE)
  endif()
endfunction()

# As cyclic_add_mpi_runs, except that a run which skips everything fails: it must not pass for
# agreement.
function(cyclic_add_comparisons name target)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "RANKS;ARGS;LABELS;ENVIRONMENT")
  cyclic_add_mpi_runs(${name} ${target} RANKS ${arg_RANKS} ARGS ${arg_ARGS}
    LABELS crosscheck ${arg_LABELS} ENVIRONMENT MPIR_CVAR_ENABLE_HEAVY_YIELD=1 ${arg_ENVIRONMENT})
  foreach(count IN LISTS arg_RANKS)
    set_property(TEST ${name}.np${count} PROPERTY SKIP_RETURN_CODE)
  endforeach()
endfunction()

# A chapter's with_*.cpp programs and its recordings. Each also runs once on a spoilt result, which
# it must notice.
function(cyclic_add_chapter_crosschecks folder library)
  cmake_path(GET folder FILENAME chapter)
  set(spoilt RANKS 4 LABELS ${chapter} ENVIRONMENT CYCLIC_WRONG_RESULT=1)

  file(GLOB sources CONFIGURE_DEPENDS "${folder}/with_*.cpp")
  foreach(source IN LISTS sources)
    cyclic_peers_of("${source}")
    if(NOT ranks)
      continue()
    endif()
    cmake_path(GET source STEM program)
    set(target ${chapter}-${program})
    add_executable(${target} "${source}")
    target_link_libraries(${target} PRIVATE ${library} cyclic_launch ${peers})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${program})
    add_dependencies(${chapter} ${target})
    cyclic_add_comparisons(${chapter}.${program} ${target} RANKS ${ranks} LABELS ${chapter})
    cyclic_add_comparisons(${chapter}.${program}.spoilt ${target} ${spoilt})
    set_tests_properties(${chapter}.${program}.spoilt.np4 PROPERTIES
      PASS_REGULAR_EXPRESSION "comparisons differ")
  endforeach()

  file(GLOB recordings CONFIGURE_DEPENDS "${folder}/recorded/*.txt")
  list(FILTER recordings INCLUDE REGEX "/(elemental|combblas)\\.txt$")
  foreach(recording IN LISTS recordings)
    cmake_path(GET recording STEM peer)
    set(name ${chapter}.recorded_${peer})
    cyclic_add_comparisons(${name} ${chapter}-tests ARGS "[${peer}]" RANKS 4 6 LABELS ${chapter})
    cyclic_add_comparisons(${name}.spoilt ${chapter}-tests ARGS "[${peer}]" ${spoilt})
    set_tests_properties(${name}.spoilt.np4 PROPERTIES WILL_FAIL ON)
  endforeach()
endfunction()
