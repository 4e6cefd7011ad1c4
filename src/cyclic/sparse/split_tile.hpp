#pragma once

#include <memory>
#include <vector>

#include "cyclic/sparse/dist_sparse_matrix.hpp"
#include "cyclic/sparse/halo.hpp"
#include "cyclic/sparse/spmm_layouts.hpp"

namespace cyclic::detail {

// Consecutive local rows of C.
struct RowRange {
  Index first, end;
};

// A tile of op(A), cut up for the planned product. Interior rows need nothing from other ranks, and
// are multiplied straight from the tile and B. The rest read a panel that is gathered for them:
// first copies of the rank's own rows of B that they touch, and then the ghosts.
template <SparseScalar T>
struct SplitTile {
  std::shared_ptr<const CompressedRows<T>> tile;
  std::vector<RowRange> interior, border;  // Between them, all of the caller's rows of C.
  CompressedRows<T> rest;  // Rows are numbered as in c_halo, and columns as in the gathered panel.
  std::vector<Index> copied;
  Halo b_halo, c_halo;

  // The gathered panel is numbered so that the ghosts keep their numbers in b_halo.
  [[nodiscard]] Index first_gathered() const { return b_halo.held - std::ssize(copied); }
};

// Collective: two make_halo().
template <SparseScalar T>
SplitTile<T> split_tile(Op op, const DistSparseMatrix<T>& a, const SpmmLayouts& layouts);

}  // namespace cyclic::detail
