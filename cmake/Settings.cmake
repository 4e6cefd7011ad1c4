# Settings for a build of Cyclic by itself. A project that includes Cyclic keeps its own.

option(BUILD_SHARED_LIBS "Build shared libraries, as the course needs" ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(CYCLIC_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
add_compile_options(${CYCLIC_WARNINGS} $<$<BOOL:${CYCLIC_WERROR}>:-Werror>)

# With no build type, a laptop's time goes where it pays: the library is optimised, and the rest
# compiles quickly, with line numbers and the standard library's bounds checks.
if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  set(CYCLIC_OPTIMISE -O2 -U_GLIBCXX_ASSERTIONS)
endif()

if(CYCLIC_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  set(CYCLIC_OPTIMISE "")
endif()

find_program(CYCLIC_CCACHE ccache)
if(CYCLIC_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CYCLIC_CCACHE}")
endif()
