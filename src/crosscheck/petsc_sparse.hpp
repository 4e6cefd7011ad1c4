#pragma once

// PETSc's AIJ matrices, both ways. These always copy: PETSc splits a rank's rows into two matrices
// with indices of their own, and gives an empty row a place where we do not.
#include <numeric>
#include <utility>
#include <vector>

#include "crosscheck/petsc_layout.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/sparse/dist_sparse_matrix.hpp"

namespace cyclic::crosscheck {
namespace detail {

// A new AIJ matrix from each rank's `rows` of `layout`, which is in PETSc's ranges.
template <SparseScalar T>
OwnedMat aij_from_rows(const CompressedRows<T>& rows, const Grid& grid, const Layout& layout) {
  const Holding held = layout.held_rows(grid.rank());
  std::vector<PetscInt> starts;
  std::vector<PetscInt> cols;
  std::vector<PetscScalar> values;
  mpi::fail_together(grid.private_comm(), [&] {
    to_petsc_int(rows.nonzeros(), "a rank's number of nonzeros");
    starts.resize(held.size() + 1);
    for (Index r = 0; r < std::ssize(rows.rows); ++r) {
      starts[rows.rows[r] - held.begin + 1] = rows.starts[r + 1] - rows.starts[r];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    cols.assign(rows.cols.begin(), rows.cols.end());
    for (const T& value : rows.values) values.push_back(to_petsc_scalar(value));
  });

  const bool square = layout.size().rows == layout.size().cols;
  OwnedMat owned = new_mat(MATAIJ, grid, layout, square ? held.size() : PETSC_DECIDE);
  // PETSc passes over whichever of these two does not apply. The other assembles the matrix.
  petsc_call(MatSeqAIJSetPreallocationCSR(owned.get(), starts.data(), cols.data(), values.data()));
  petsc_call(MatMPIAIJSetPreallocationCSR(owned.get(), starts.data(), cols.data(), values.data()));
  return owned;
}

}  // namespace detail

/// A new, assembled AIJ `Mat` with a copy of `a`, stored zeros included. Block rows stay on their
/// ranks, on `grid.comm(VC)`; tiles are first sent to even ranges on the grid's communicator. The
/// vectors that it multiplies have the ranges of its rows if it is square, and else even ones.
///
/// Collective. Throws Error on every rank unless PETSc is running, the sizes and each rank's number
/// of nonzeros fit `PetscInt`, and to_petsc_scalar() accepts every value.
template <SparseScalar T>
OwnedMat to_petsc_mat(const DistSparseMatrix<T>& a) {
  detail::require_fits_petsc(a.size());
  const Layout layout = detail::petsc_layout_for(a.layout());
  if (layout == a.layout()) return detail::aij_from_rows(a.local(), a.grid(), layout);
  return detail::aij_from_rows(compress(send_to_owners(a.local().triplets(), layout, a.grid())),
                               a.grid(), layout);
}

/// A copy of an AIJ `Mat`, cut up anew by `partition`. Collective: one assembly. Throws Error on
/// every rank if layout_of() would on any, or if the `Mat` is of another type.
inline DistSparseMatrix<PetscScalar> from_petsc_aij(Mat mat, const Grid& grid,
                                                    Partition partition = Partition::BlockRows) {
  Size size;
  std::vector<Triplet<PetscScalar>> triplets;
  mpi::fail_together(grid.private_comm(), [&] {
    const Layout layout = layout_of(mat, grid);
    detail::require_mat_type(mat, MATSEQAIJ, MATMPIAIJ);
    size = layout.size();
    const Holding held = layout.held_rows(grid.rank());
    for (PetscInt row = held.begin; row < held.end; ++row) {
      PetscInt count = 0;
      const PetscInt* cols = nullptr;
      const PetscScalar* values = nullptr;
      petsc_call(MatGetRow(mat, row, &count, &cols, &values));
      for (PetscInt k = 0; k < count; ++k) triplets.push_back({row, cols[k], values[k]});
      petsc_call(MatRestoreRow(mat, row, &count, &cols, &values));
    }
  });
  return {grid, size, std::move(triplets), partition};
}

}  // namespace cyclic::crosscheck
