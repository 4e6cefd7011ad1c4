#pragma once

#include "cyclic/sparse/dist_sparse_matrix.hpp"
#include "cyclic/sparse/kernel.hpp"
#include "cyclic/sparse/spmm_layouts.hpp"

namespace cyclic::detail {

// The three slab forms of c = alpha op(a) b + beta c. All are collective. Their panels are the
// caller's parts of B and C in the algorithm's working_layouts(), with rows numbered from 0. B is
// stored by rows, and with a transposed A so is C.
template <SparseScalar T>
struct SlabProduct {
  Op op;
  T alpha;
  const DistSparseMatrix<T>& a;
  const SpmmLayouts& layouts;
  Index slab;

  void outer_panel(Panel<const T> b, T beta, Panel<T> c) const;
  void outer_panel_transposed(Panel<const T> b, T beta, Panel<T> c) const;
  void inner_panel(Panel<const T> b, T beta, Panel<T> c) const;
};

}  // namespace cyclic::detail
