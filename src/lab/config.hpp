#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace cyclic::lab {

namespace fs = std::filesystem;

/// A program and its arguments.
using Command = std::vector<std::string>;

/// What CMake found, and where it builds.
struct Config {
  fs::path source;          ///< The checkout.
  fs::path build;           ///< The build folder.
  std::string compiler;     ///< The C++ compiler.
  std::string ccache;       ///< Empty if there is none.
  Command warnings;         ///< The project's warning options.
  Command system_folders;   ///< Where the compiler looks for headers by itself.
  Command mpi_folders;      ///< Where mpi.h is.
  Command mpi_macros;       ///< What to define for it.
  Command eigen_folders;    ///< Where Eigen is.
  Command link_options;     ///< For a library whose undefined names the host provides.
  Command mpiexec;          ///< The launcher, up to the number of ranks.
  Command mpiexec_options;  ///< What follows that number.
  std::string nm;           ///< Lists an object file's symbols.
  std::string addr2line;    ///< Turns addresses into lines.
  std::string cmake;        ///< CMake itself.
  std::string ctest;        ///< CTest.
  fs::path check_host;      ///< The program of src/check.
  fs::path observer;        ///< The library of src/observer.
  fs::path library;         ///< The whole library.
  fs::path tour;            ///< The program that ./lab shows.
};

/// The one Config.
const Config& config();

/// The folder that holds `exercises/` and `.progress/`: the checkout, unless
/// `CYCLIC_COURSE_FOLDER` names another, as the runner's own tests do.
fs::path course_folder();

}  // namespace cyclic::lab
