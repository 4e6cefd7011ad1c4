#pragma once

#include <string>

namespace cyclic::cli {

/// The arguments of `cyclic multiply`, as they were typed.
struct MultiplyOptions {
  std::string a;                   ///< The file with the sparse matrix.
  std::string b;                   ///< The file with the dense one.
  std::string c;                   ///< The file to write.
  bool transpose = false;          ///< Use the transpose of A.
  bool adjoint = false;            ///< Use its conjugate transpose.
  std::string algorithm = "auto";  ///< One of spmm()'s.
};

/// Reads, multiplies and writes, and prints a report on rank 0. Collective over `MPI_COMM_WORLD`.
/// Throws Error on every rank for a bad file, operands that do not match or fit, or a failed write.
void multiply(const MultiplyOptions& options);

}  // namespace cyclic::cli
