#include "cyclic/mpi/mpi_error.hpp"

#include <string>

#include "cyclic/layout/error.hpp"

namespace cyclic {

void detail::throw_mpi_error(int code, std::source_location caller) {
  std::string text(MPI_MAX_ERROR_STRING, '\0');
  int length = 0;
  MPI_Error_string(code, text.data(), &length);
  text.resize(length);
  throw Error(concat("MPI reported an error in ", caller.function_name(), ": ", text));
}

}  // namespace cyclic
