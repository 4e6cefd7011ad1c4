#pragma once

// PETSc's Vec and dense Mat, both ways. They are our [VC,*] or [VR,*] in ranges, column-major, so
// those share their storage, and any other layout is one redistribution away.
#include <algorithm>
#include <concepts>
#include <optional>
#include <type_traits>
#include <utility>

#include "crosscheck/petsc_layout.hpp"
#include "cyclic/dense/redistribute.hpp"
#include "cyclic/dense/view.hpp"
#include "cyclic/mpi/agree.hpp"

namespace cyclic::crosscheck {

/// A `Vec` or a `Mat`.
template <class Handle>
concept VecOrMat = std::same_as<Handle, Vec> || std::same_as<Handle, Mat>;

namespace detail {

// PETSc lends its arrays out and wants them back. One overload for each kind of loan.
inline void borrow(Vec vec, PetscScalar** data) { petsc_call(VecGetArray(vec, data)); }
inline void borrow(Vec vec, const PetscScalar** data) { petsc_call(VecGetArrayRead(vec, data)); }
inline void borrow(Mat mat, PetscScalar** data) { petsc_call(MatDenseGetArray(mat, data)); }
inline void borrow(Mat mat, const PetscScalar** data) {
  petsc_call(MatDenseGetArrayRead(mat, data));
}
inline auto give_back(Vec vec, PetscScalar** data) { return VecRestoreArray(vec, data); }
inline auto give_back(Vec vec, const PetscScalar** data) { return VecRestoreArrayRead(vec, data); }
inline auto give_back(Mat mat, PetscScalar** data) { return MatDenseRestoreArray(mat, data); }
inline auto give_back(Mat mat, const PetscScalar** data) {
  return MatDenseRestoreArrayRead(mat, data);
}

template <class T, VecOrMat Handle>
DistView<T> borrow_view(Handle handle, const Grid& grid) {
  std::optional<Layout> layout;
  PetscInt stride = 0;
  mpi::fail_together(grid.private_comm(), [&] {
    layout = layout_of(handle, grid);
    stride = layout->local_size(grid.rank()).rows;
    if constexpr (std::same_as<Handle, Mat>) {
      require_mat_type(handle, MATSEQDENSE, MATMPIDENSE);
      petsc_call(MatDenseGetLDA(handle, &stride));
    }
  });
  T* data = nullptr;
  borrow(handle, &data);
  return {grid, *layout, data, std::max<Index>(1, stride)};
}

inline void assemble(Mat mat) {
  petsc_call(MatAssemblyBegin(mat, MAT_FINAL_ASSEMBLY));
  petsc_call(MatAssemblyEnd(mat, MAT_FINAL_ASSEMBLY));
}

// Throws on every rank unless PETSc can work on storage with this layout.
inline void require_shareable(const Placement& matrix, Index leading_dimension) {
  MPI_Comm comm = matrix.grid().private_comm();
  if (mpi::checked()) mpi::require_same(concat(matrix.layout()), comm);
  mpi::fail_together(comm, [&] {
    require_fits_petsc(matrix.size());
    require(in_petsc_ranges(matrix.layout()), "PETSc can share only [VC,*] or [VR,*] in ranges, ",
            "not ", matrix.layout(), ": redistribute it, or use copy_to_petsc");
    to_petsc_int(leading_dimension, "the leading dimension");
    to_petsc_int(leading_dimension * matrix.local_size().cols, "a rank's storage");
  });
}

}  // namespace detail

/// A `Vec` or dense `Mat` as a view, without a copy. `T` is `PetscScalar`, or `const PetscScalar`
/// to read. PETSc's array is on loan until the view dies, so leave the object alone until then.
template <class T = PetscScalar>
class PetscView : public DistView<T> {
  static_assert(std::same_as<std::remove_const_t<T>, PetscScalar>, "PETSc stores PetscScalar");

 public:
  /// Collective: one small reduction. Throws Error on every rank if layout_of() would on any, or if
  /// a `Mat` is not dense.
  template <VecOrMat Handle>
  PetscView(Handle handle, const Grid& grid)
      : DistView<T>(detail::borrow_view<T>(handle, grid)),
        loan_(detail::before_petsc_ends([handle, data = this->local().data()]() mutable {
          static_cast<void>(detail::give_back(handle, &data));
        })) {}

 private:
  mpi::Cleanup loan_;
};

/// A `Vec` in the storage of `column`, which must outlive it. PETSc remembers norms, so once the
/// `Vec` is in use, write through a PetscView of it and not through `column`.
///
/// Collective. Throws Error on every rank unless PETSc is running, and `column` is a single one,
/// `[VC,*]` or `[VR,*]` in ranges, whose height fits `PetscInt`.
template <Distributed A>
OwnedVec as_petsc_vec(A& column) {
  static_assert(std::same_as<decltype(column.local().data()), PetscScalar*>,
                "PETSc can share only writable PetscScalar storage: use copy_to_petsc");
  detail::require_shareable(column, column.local_size().rows);
  require(column.size().cols == 1, "a Vec is one column, not ", column.size());
  Vec vec = nullptr;
  petsc_call(VecCreateMPIWithArray(column.grid().comm(column.layout().pair().rows), 1,
                                   column.local_size().rows, column.size().rows,
                                   column.local().data(), &vec));
  return OwnedVec(vec);
}

/// An assembled dense `Mat` in the storage of `matrix`, on the same terms, but of any width. Also
/// throws if a rank has more elements than `PetscInt` can count.
template <Distributed A>
OwnedMat as_petsc_mat(A& matrix) {
  static_assert(std::same_as<decltype(matrix.local().data()), PetscScalar*>,
                "PETSc can share only writable PetscScalar storage: use copy_to_petsc");
  detail::require_shareable(matrix, matrix.leading_dimension());
  OwnedMat owned = detail::new_mat(MATDENSE, matrix.grid(), matrix.layout(), PETSC_DECIDE);
  Mat mat = owned.get();
  // PETSc passes over whichever of these two does not apply.
  petsc_call(MatSeqDenseSetPreallocation(mat, matrix.local().data()));
  petsc_call(MatMPIDenseSetPreallocation(mat, matrix.local().data()));
  if (matrix.local().size() > 0) petsc_call(MatDenseSetLDA(mat, matrix.leading_dimension()));
  detail::assemble(mat);
  return owned;
}

/// A copy of a `Vec` or dense `Mat` in any distribution. Collective: one redistribute(), straight
/// from PETSc's array. Throws as that and PetscView do.
template <VecOrMat Handle>
DistMatrix<PetscScalar> from_petsc(Handle source, const Grid& grid,
                                   const Distribution& distribution = {VC, STAR}) {
  return redistribute(PetscView<const PetscScalar>(source, grid), distribution);
}

/// Overwrites a `Vec` or dense `Mat` with `source`, which may have any layout.
///
/// Collective: one redistribute(), straight into PETSc's array, after a local copy if the scalar is
/// not PETSc's. Throws as that and PetscView do, and on every rank if to_petsc_scalar() refuses a
/// value; `target` is then unchanged.
template <Distributed A, VecOrMat Handle>
void copy_to_petsc(const A& source, Handle target) {
  if constexpr (std::same_as<ScalarOf<A>, PetscScalar>) {
    redistribute(source, PetscView(target, source.grid()));
  } else {
    DistMatrix<PetscScalar> converted(source.grid(), source.layout(), ForOverwrite{});
    mpi::fail_together(source.grid().private_comm(), [&] {
      converted.local() = source.local().unaryExpr(&to_petsc_scalar<ScalarOf<A>>);
    });
    copy_to_petsc(converted, target);
  }
}

/// A new `Vec` with a copy of `column`. It keeps ranges that PETSc can have, and otherwise gets
/// even ones on the grid's communicator. Collective. Throws as copy_to_petsc() does, and if the
/// height does not fit `PetscInt`.
template <Distributed A>
OwnedVec to_petsc_vec(const A& column) {
  detail::require_fits_petsc(column.size());
  const Layout layout = detail::petsc_layout_for(column.layout());
  Vec vec = nullptr;
  petsc_call(VecCreateMPI(column.grid().comm(layout.pair().rows),
                          layout.local_size(column.grid().rank()).rows, layout.size().rows, &vec));
  OwnedVec owned(vec);
  copy_to_petsc(column, vec);
  return owned;
}

/// A new, assembled dense `Mat` with a copy of `matrix`, on the same terms.
template <Distributed A>
OwnedMat to_petsc_mat(const A& matrix) {
  const Placement rows(matrix.grid(), detail::petsc_layout_for(matrix.layout()));
  detail::require_shareable(rows, rows.local_size().rows);
  OwnedMat owned = detail::new_mat(MATDENSE, rows.grid(), rows.layout(), PETSC_DECIDE);
  petsc_call(MatSetUp(owned.get()));
  detail::assemble(owned.get());
  copy_to_petsc(matrix, owned.get());
  return owned;
}

}  // namespace cyclic::crosscheck
