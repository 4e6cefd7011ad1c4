#pragma once

// Where CombBLAS keeps things, as layouts of ours. This header does not need CombBLAS.
#include <vector>

#include "cyclic/layout/layout.hpp"

namespace cyclic::crosscheck {

/// The bounds of `parts` ranges of `length / parts` indices, where the last also takes the
/// remainder. Local.
inline std::vector<Index> combblas_bounds(Index length, int parts) {
  std::vector<Index> bounds(parts + 1, length);
  for (int part = 0; part < parts; ++part) bounds[part] = part * (length / parts);
  return bounds;
}

/// The tiles of an `SpParMat`. Local. Throws Error for a bad size.
inline Layout combblas_tiles(const GridShape& grid, Size size) {
  return {grid,
          size,
          {ranges(MC, combblas_bounds(size.rows, grid.rows())),
           ranges(MR, combblas_bounds(size.cols, grid.cols()))}};
}

/// A `FullyDistVec` as one column: it is cut among the grid rows as a matrix's rows are, and each
/// range is cut again along its grid row. Local. Throws Error for a bad length.
inline Layout combblas_vector(const GridShape& grid, Index length) {
  const std::vector<Index> outer = combblas_bounds(length, grid.rows());
  std::vector<Index> bounds;
  for (int row = 0; row < grid.rows(); ++row) {
    const std::vector<Index> inner = combblas_bounds(outer[row + 1] - outer[row], grid.cols());
    for (int col = 0; col < grid.cols(); ++col) bounds.push_back(outer[row] + inner[col]);
  }
  bounds.push_back(length);
  return {grid, {length, 1}, {ranges(VR, bounds), STAR}};
}

}  // namespace cyclic::crosscheck
