# Finds the production libraries that Cyclic is checked against. It is installed too, for
# find_package(cyclic COMPONENTS petsc ...).
#
# cyclic_find_peer(NAME) makes two targets if the peer is installed and was built for our MPI:
# peer::NAME, the peer itself, which defines CYCLIC_HAVE_<NAME>, and cyclic::NAME, which is that
# and the library: all that crosscheck/NAME.hpp needs. CYCLIC_PEER_STATUS then says what was found.

include(CheckCXXSymbolExists)

# MPIs come in two families whose handles differ, openmpi and mpich. A library that was built for
# the other one often links, and then crashes.
function(cyclic_mpi_family result)
  set(CMAKE_REQUIRED_LIBRARIES MPI::MPI_CXX)
  set(CMAKE_REQUIRED_QUIET ON)
  check_cxx_symbol_exists(OPEN_MPI mpi.h CYCLIC_ON_OPEN_MPI)
  if(CYCLIC_ON_OPEN_MPI)
    set(${result} openmpi PARENT_SCOPE)
  else()
    set(${result} mpich PARENT_SCOPE)
  endif()
endfunction()

# Each of these sets `links`, `includes` if the links do not bring them, and `library`, the peer's
# own file. It leaves `library` empty if the peer is not found.

macro(cyclic_seek_elemental)
  find_package(Elemental CONFIG QUIET NO_CMAKE_PACKAGE_REGISTRY)
  if(Elemental_FOUND)
    # Its libraries do not say where they find each other. A program's RPATH, unlike its RUNPATH,
    # answers for them too.
    set(links El $<$<PLATFORM_ID:Linux>:-Wl,--disable-new-dtags>)
    set(includes ${Elemental_INCLUDE_DIRS})
    get_target_property(library El LOCATION)
  endif()
endmacro()

macro(cyclic_seek_combblas)
  find_package(CombBLAS CONFIG QUIET)
  if(CombBLAS_FOUND)
    # Its headers include each other by their bare names.
    get_target_property(folders CombBLAS::CombBLAS INTERFACE_INCLUDE_DIRECTORIES)
    find_path(includes SpParMat.h HINTS ${folders} PATH_SUFFIXES CombBLAS NO_CACHE)
    set(links CombBLAS::CombBLAS)
    get_target_property(library CombBLAS::CombBLAS LOCATION)
  endif()
endmacro()

macro(cyclic_seek_boost)
  find_package(Boost 1.74 CONFIG QUIET COMPONENTS mpi serialization)
  if(Boost_FOUND)
    set(links Boost::mpi Boost::serialization)
    get_target_property(library Boost::mpi LOCATION)
  endif()
endmacro()

macro(cyclic_seek_petsc)
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(petsc QUIET PETSc>=3.18)
  endif()
  if(petsc_FOUND)
    set(links ${petsc_LINK_LIBRARIES})
    set(includes ${petsc_INCLUDE_DIRS})
    list(GET links 0 library)
  endif()
endmacro()

macro(cyclic_seek_scalapack)
  # Debian adds the MPI's name.
  find_library(library NAMES scalapack scalapack-${our_mpi} NAMES_PER_DIR HINTS ${ScaLAPACK_ROOT}
    ENV ScaLAPACK_ROOT PATH_SUFFIXES lib NO_CACHE)
  set(links "${library}")
endmacro()

macro(cyclic_seek_costa)
  find_package(costa CONFIG QUIET)
  if(costa_FOUND)
    set(links costa::costa)
    get_target_property(library costa::costa LOCATION)
  endif()
endmacro()

function(cyclic_find_peer name)
  if(TARGET peer::${name})
    return()
  endif()
  cyclic_mpi_family(our_mpi)
  unset(library)
  unset(includes)
  cmake_language(CALL cyclic_seek_${name})
  set(its_mpi mpich)
  if(library)
    file(STRINGS "${library}" open_mpi_handle REGEX "^ompi_mpi_(comm_world|comm_null|int|byte)$" LIMIT_COUNT 1)
    if(open_mpi_handle)
      set(its_mpi openmpi)
    endif()
  endif()

  if(library AND its_mpi STREQUAL our_mpi)
    set(CYCLIC_PEER_STATUS "${library}" PARENT_SCOPE)
    string(TOUPPER ${name} capitals)
    add_library(peer::${name} INTERFACE IMPORTED GLOBAL)
    target_link_libraries(peer::${name} INTERFACE ${links} MPI::MPI_CXX)
    target_include_directories(peer::${name} INTERFACE ${includes})
    target_compile_definitions(peer::${name} INTERFACE CYCLIC_HAVE_${capitals})
    add_library(cyclic::${name} INTERFACE IMPORTED GLOBAL)
    target_link_libraries(cyclic::${name} INTERFACE cyclic::cyclic peer::${name})
    return()
  endif()

  if(library)
    set(CYCLIC_PEER_STATUS "absent (${library} was built for another MPI)" PARENT_SCOPE)
  else()
    set(CYCLIC_PEER_STATUS absent PARENT_SCOPE)
  endif()
  # Forget what was found, so that the next search can find another.
  get_directory_property(remembered CACHE_VARIABLES)
  foreach(variable IN LISTS remembered)
    string(TOLOWER "${variable}" spelled)
    if(spelled MATCHES "^(__pkg_config_[a-z]*_|pkgcfg_lib_)?${name}" AND NOT spelled MATCHES "_root$")
      unset("${variable}" CACHE)
    endif()
  endforeach()
endfunction()
