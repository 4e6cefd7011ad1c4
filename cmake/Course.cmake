# How tests, chapters and exercises join the build. Each is found by its folder.

if(NOT BUILD_SHARED_LIBS)
  message(FATAL_ERROR "The course needs shared libraries. For a static library set CYCLIC_COURSE=OFF.")
endif()
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Catch2 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(ZLIB REQUIRED)
include("${CMAKE_CURRENT_LIST_DIR}/Crosscheck.cmake")

set(CYCLIC_TEST_RANKS 1 2 3 4 5 6 8)
file(STRINGS "${PROJECT_SOURCE_DIR}/cmake/launch.env" CYCLIC_TEST_ENVIRONMENT REGEX "^[A-Z]")
# Tests stay on one machine, so Open MPI need not spend a quarter of a second seeking networks.
list(APPEND CYCLIC_TEST_ENVIRONMENT OMPI_MCA_pml=ob1 CYCLIC_ALREADY_BUILT=1)
# MPI itself keeps memory until exit. The observer is what finds leaked handles.
list(APPEND CYCLIC_TEST_ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
if(CYCLIC_SANITIZE)
  # MPICH 5.0.1's UCX module reads past a buffer in MPI_Init. Its OFI module does not.
  list(APPEND CYCLIC_TEST_ENVIRONMENT MPIR_CVAR_CH4_NETMOD=ofi FI_PROVIDER=udp FI_UDP_IFACE=lo)
endif()
# Tests have more ranks than cores, and MPICH's shared-memory collectives busy-wait.
list(APPEND CYCLIC_TEST_ENVIRONMENT MPIR_CVAR_DEVICE_COLLECTIVES=none)

add_custom_target(library-tests)
add_custom_target(chapter-programs)

function(cyclic_add_subdirectories parent)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" EXCEPT)
  file(GLOB lists CONFIGURE_DEPENDS "${parent}/*/CMakeLists.txt")
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    if(NOT name IN_LIST arg_EXCEPT)
      add_subdirectory("${folder}")
    endif()
  endforeach()
endfunction()

# Runs a program under mpiexec once for each rank count, as the tests NAME.np1, NAME.np2, ...
function(cyclic_add_mpi_runs name target)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" TIMEOUT "RANKS;LABELS;ARGS;ENVIRONMENT")
  if(NOT arg_RANKS)
    set(arg_RANKS ${CYCLIC_TEST_RANKS})
  endif()
  if(NOT arg_TIMEOUT)
    set(arg_TIMEOUT 180)
  endif()
  foreach(ranks IN LISTS arg_RANKS)
    add_test(NAME ${name}.np${ranks} COMMAND "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_NUMPROC_FLAG} ${ranks}
      ${MPIEXEC_PREFLAGS} $<TARGET_FILE:${target}> ${arg_ARGS})
    set(environment ${CYCLIC_TEST_ENVIRONMENT} CYCLIC_EXPECT_RANKS=${ranks} ${arg_ENVIRONMENT})
    set_tests_properties(${name}.np${ranks} PROPERTIES ENVIRONMENT "${environment}"
      LABELS "${arg_LABELS}" TIMEOUT ${arg_TIMEOUT} SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

# A Catch2 program on the MPI harness, called "tests" in the current build folder.
function(cyclic_add_test_program target)
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE cyclic_harness)
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM cyclic_test_headers)
  endif()
  set_target_properties(${target} PROPERTIES OUTPUT_NAME tests)
endfunction()

# Makes the target NAME-tests from every .cpp file of the current folder, and runs it.
# LINK names further libraries. Unless RANKS is given, they run once more under the observer, and
# on the library's default path: unchecked, with shared memory. The tests tagged [traffic] count MPI
# messages, and so stay out of that. The other arguments are those of cyclic_add_mpi_runs.
function(cyclic_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" TIMEOUT "RANKS;LABELS;LINK")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  cyclic_add_test_program(${name}-tests ${sources})
  target_link_libraries(${name}-tests PRIVATE ${arg_LINK} cyclic::cyclic)
  if(NOT "large" IN_LIST arg_LABELS)
    add_dependencies(library-tests ${name}-tests)
  endif()
  cyclic_add_mpi_runs(${name} ${name}-tests RANKS ${arg_RANKS} LABELS library ${arg_LABELS}
    TIMEOUT ${arg_TIMEOUT})
  if(NOT arg_RANKS)
    cyclic_add_observed_run(${name} ${name}-tests)
    cyclic_add_mpi_runs(${name}.default ${name}-tests RANKS 2 5 6 LABELS library
      ARGS "~[traffic]~[.]" ENVIRONMENT CYCLIC_TEST_DEFAULT_PATH=1)
  endif()
endfunction()

# The same program with every send synchronous, failing on any leak, mismatch or hang.
function(cyclic_add_observed_run name target)
  if(NOT CYCLIC_SANITIZE)
    add_test(NAME ${name}.observed COMMAND cyclic-lab trace --strict --quiet -n 6
      $<TARGET_FILE:${target}>)
    set_tests_properties(${name}.observed PROPERTIES ENVIRONMENT "${CYCLIC_TEST_ENVIRONMENT}"
      LABELS observed TIMEOUT 300)
  endif()
endfunction()

# A shell script as a test. It finds the built programs and mpiexec on its PATH.
function(cyclic_add_script_test name script)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "ARGS;LABELS")
  add_test(NAME ${name} COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${arg_ARGS})
  cmake_path(GET MPIEXEC_EXECUTABLE PARENT_PATH launcher_folder)
  set_tests_properties(${name} PROPERTIES LABELS "tools;${arg_LABELS}" TIMEOUT 900
    SKIP_RETURN_CODE 77 ENVIRONMENT "${CYCLIC_TEST_ENVIRONMENT};MPIEXEC=${MPIEXEC_EXECUTABLE}"
    ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin")
endfunction()

# In a chapter's folder, tests.cpp and tests_*.cpp become its test program. Any other .cpp file is a
# program of its own; with_*.cpp only if its peers are found. The target named as the folder builds all.
function(cyclic_add_chapter folder)
  cmake_path(GET folder FILENAME chapter)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/chapters/${chapter}")
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  set(tests ${sources})
  list(FILTER tests INCLUDE REGEX "/tests(_[^/]*)?\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "/(tests|tests_[^/]*|with_[^/]*)\\.cpp$")

  set(library cyclic_matrix_archive) # The whole library, and compressed matrix files.
  if(chapter STRLESS "10")
    set(library cyclic::core)
  elseif(chapter STRLESS "11")
    set(library cyclic::cyclic)
  endif()

  add_custom_target(${chapter})
  if(tests)
    cyclic_add_test_program(${chapter}-tests ${tests})
    target_link_libraries(${chapter}-tests PRIVATE ${library})
    cyclic_add_mpi_runs(${chapter}.tests ${chapter}-tests LABELS ${chapter})
    cyclic_add_observed_run(${chapter}.tests ${chapter}-tests)
    add_dependencies(${chapter} ${chapter}-tests)
  endif()
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM program)
    add_executable(${chapter}-${program} "${source}")
    target_link_libraries(${chapter}-${program} PRIVATE ${library} cyclic_draw cyclic_launch)
    set_target_properties(${chapter}-${program} PROPERTIES OUTPUT_NAME ${program})
    if(program MATCHES "_optimised$") # It times loops of its own against the library's.
      target_compile_options(${chapter}-${program} PRIVATE ${CYCLIC_OPTIMISE})
    endif()
    add_dependencies(${chapter} ${chapter}-${program})
    add_dependencies(chapter-programs ${chapter}-${program})
  endforeach()
  if(TARGET ${chapter}-example)
    cyclic_add_mpi_runs(${chapter}.example ${chapter}-example RANKS 1 5 6 LABELS ${chapter}
      ENVIRONMENT MPIR_CVAR_ENABLE_HEAVY_YIELD=1)
  endif()
  cyclic_add_chapter_crosschecks("${folder}" ${library})
endfunction()

function(cyclic_add_chapters)
  file(GLOB folders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/chapters/[0-9][0-9]-*")
  foreach(folder IN LISTS folders)
    cyclic_add_chapter("${folder}")
  endforeach()

  # ./lab compiles exercises itself, so that an unfinished one never breaks the build. This target
  # is not built: it tells editors and clang-tidy how to read them.
  file(GLOB exercises CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/exercises/*/*/*.cpp")
  if(exercises)
    add_library(exercises OBJECT EXCLUDE_FROM_ALL ${exercises})
    target_link_libraries(exercises PRIVATE cyclic::cyclic)
    target_include_directories(exercises PRIVATE "${PROJECT_SOURCE_DIR}/chapters")
  endif()
endfunction()
