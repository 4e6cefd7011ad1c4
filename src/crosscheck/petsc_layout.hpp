#pragma once

// What PETSc can hold: its integers, its scalars, and rows in ranges.
#include <cmath>
#include <complex>
#include <concepts>
#include <limits>
#include <vector>

#include "crosscheck/petsc_session.hpp"
#include "cyclic/layout/layout.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/grid.hpp"

namespace cyclic::crosscheck {

/// `value` as a `PetscInt`. Local. Throws an Error that calls it `what` if it is too large.
inline PetscInt to_petsc_int(Index value, const char* what) {
  require(value <= std::numeric_limits<PetscInt>::max(), what, " is ", value,
          ", which does not fit PetscInt: that needs a PETSc configured --with-64-bit-indices");
  return static_cast<PetscInt>(value);
}

/// An integer, real or complex `value` as a `PetscScalar`, which is fixed when PETSc is built.
/// Local. Throws Error if that would lose an imaginary part or round anything.
template <class T>
PetscScalar to_petsc_scalar(T value) {
  if constexpr (std::same_as<T, PetscScalar>) {
    return value;
  } else {
    const std::complex<long double> wide(value);
    const auto exactly = [&](long double part) {
      require(static_cast<PetscReal>(part) == part || std::isnan(part), value,
              " does not fit PetscScalar without rounding");
      return static_cast<PetscReal>(part);
    };
#ifdef PETSC_USE_COMPLEX
    return {exactly(wide.real()), exactly(wide.imag())};
#else
    require(wide.imag() == 0, value,
            " does not fit PetscScalar: that needs a PETSc configured --with-scalar-type=complex");
    return exactly(wide.real());
#endif
  }
}

namespace detail {

// PETSc's one layout: whole rows, in ranges that follow the ranks of a communicator.
inline bool in_petsc_ranges(const Layout& layout) {
  const Axis& rows = layout.rows().axis();
  return rows.contiguous && (rows.dist == VC || rows.dist == VR);
}

// The same layout if PETSc can have it, and else the even ranges that PETSc would choose.
inline Layout petsc_layout_for(const Layout& layout) {
  if (in_petsc_ranges(layout)) return layout;
  const Dist in_rank_order = layout.grid().order() == Order::ColumnMajor ? VC : VR;
  return {layout.grid(), layout.size(), {even_ranges(in_rank_order), STAR}};
}

inline void require_fits_petsc(Size size) {
  require_petsc();
  to_petsc_int(size.rows, "the height");
  to_petsc_int(size.cols, "the width");
}

// Whether the ranks of a Vec or Mat are those of the grid in VC order, or in VR order.
template <class Handle>
Dist order_of_ranks(Handle handle, const Grid& grid) {
  require_petsc();
  require(handle != nullptr, "the PETSc object is null");
  const auto object = reinterpret_cast<PetscObject>(handle);
  const char* type = nullptr;
  petsc_call(PetscObjectGetType(object, &type));
  require(type != nullptr, "the PETSc object has no type yet");
  MPI_Comm comm = PetscObjectComm(object);
  if (mpi::same_ranks(comm, grid.comm(VC))) return VC;
  require(mpi::same_ranks(comm, grid.comm(VR)),
          "the PETSc object has other ranks than the grid, or has them in neither VC nor VR order");
  return VR;
}

inline Layout layout_from_bounds(const Grid& grid, Dist order, const PetscInt* bounds, Index cols) {
  require(bounds != nullptr, "the PETSc object has no size yet");
  const std::vector<Index> wide(bounds, bounds + grid.size() + 1);
  return {grid.shape(), {wide.back(), cols}, {ranges(order, wide), STAR}};
}

}  // namespace detail

/// Where the entries of `vec` live, as one column on `grid`. Local, O(p). Throws Error unless it is
/// set up, on the grid's ranks in VC or VR order.
inline Layout layout_of(Vec vec, const Grid& grid) {
  const Dist order = detail::order_of_ranks(vec, grid);
  const PetscInt* bounds = nullptr;
  petsc_call(VecGetOwnershipRanges(vec, &bounds));
  return detail::layout_from_bounds(grid, order, bounds, 1);
}

/// The same for the rows of `mat`, which must be assembled.
inline Layout layout_of(Mat mat, const Grid& grid) {
  const Dist order = detail::order_of_ranks(mat, grid);
  PetscBool assembled = PETSC_FALSE;
  petsc_call(MatAssembled(mat, &assembled));
  require(assembled, "the Mat is not assembled: call MatAssemblyBegin and MatAssemblyEnd");
  const PetscInt* bounds = nullptr;
  PetscInt cols = 0;
  petsc_call(MatGetOwnershipRanges(mat, &bounds));
  petsc_call(MatGetSize(mat, nullptr, &cols));
  return detail::layout_from_bounds(grid, order, bounds, cols);
}

namespace detail {

// Throws unless `mat` is of one of the two types, or of one derived from them.
inline void require_mat_type(Mat mat, MatType on_one_rank, MatType on_several) {
  PetscBool found = PETSC_FALSE;
  MatType type = nullptr;
  petsc_call(MatGetType(mat, &type));
  petsc_call(PetscObjectBaseTypeCompareAny(reinterpret_cast<PetscObject>(mat), &found, on_one_rank,
                                           on_several, ""));
  require(found, "the Mat is ", type, ", not ", on_one_rank, " or ", on_several,
          ": MatConvert can change that");
}

// A Mat without entries, whose rows are dealt out as in `layout`, which is in PETSc's ranges.
inline OwnedMat new_mat(MatType type, const Grid& grid, const Layout& layout, Index local_cols) {
  Mat mat = nullptr;
  petsc_call(MatCreate(grid.comm(layout.pair().rows), &mat));
  OwnedMat owned(mat);
  petsc_call(MatSetSizes(mat, layout.local_size(grid.rank()).rows, local_cols, layout.size().rows,
                         layout.size().cols));
  petsc_call(MatSetType(mat, type));
  return owned;
}

}  // namespace detail
}  // namespace cyclic::crosscheck
