#pragma once

#include <string>

#include "cli/options.hpp"

namespace cyclic::cli {

/// The arguments of `cyclic slabs`, as they were typed.
struct SlabsOptions {
  std::string a;     ///< The file with the sparse matrix.
  LayoutOptions to;  ///< The grid, and the layout whose owners get the slabs.
  Index rows = 1;    ///< In a slab.
};

/// Reads the matrix into tiles, delivers each slab of rows, and prints where every entry was and
/// where it arrived. Collective over `MPI_COMM_WORLD`. Throws the same Error on every rank.
void print_slabs(const SlabsOptions& options);

}  // namespace cyclic::cli
