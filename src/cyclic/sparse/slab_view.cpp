#include "cyclic/sparse/slab_view.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <utility>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/datatype.hpp"
#include "cyclic/mpi/large.hpp"

namespace cyclic {

template <SparseScalar T>
SlabView<T>::SlabView(const DistSparseMatrix<T>& matrix, Op op, Slabs slabs, Index thickness)
    : matrix_(&matrix), op_(op), slabs_(slabs), thickness_(thickness) {
  require(thickness >= 1, "a slab must have at least one row or column, not ", thickness);
  const bool rows_of_a = (slabs == Slabs::OfRows) == (op == Op::Plain);
  if (!rows_of_a) by_columns_ = transposed(matrix.local());
}

template <SparseScalar T>
Size SlabView<T>::size() const {
  const auto [rows, cols] = matrix_->size();
  return op_ == Op::Plain ? Size{rows, cols} : Size{cols, rows};
}

template <SparseScalar T>
Index SlabView<T>::first(Index slab) const {
  require(0 <= slab && slab < count(), "there is no slab ", slab, " among ", count());
  return slab * thickness_;
}

template <SparseScalar T>
Index SlabView<T>::end(Index slab) const {
  return first(slab) + std::min(thickness_, length() - first(slab));
}

// [slab]
template <SparseScalar T>
std::vector<Triplet<T>> SlabView<T>::local_entries(Index slab) const {
  // Whichever way op(A) is cut, the slab is a range of rows of `stored`.
  const CompressedRows<T>& stored = by_columns_ ? *by_columns_ : matrix_->local();
  std::vector<Triplet<T>> entries = stored.triplets(first(slab), end(slab));
  for (Triplet<T>& entry : entries) {
    if (slabs_ == Slabs::OfColumns) std::swap(entry.row, entry.col);
    if (op_ == Op::Adjoint) entry.value = Eigen::numext::conj(entry.value);
  }
  return entries;
}
// [/slab]

template <SparseScalar T>
T SlabView<T>::at(GlobalIndex index) const {
  MPI_Comm comm = matrix_->grid().private_comm();
  if (mpi::checked()) mpi::require_same(concat("entry ", index, " of ", size()), comm);
  require(0 <= index.row && index.row < size().rows && 0 <= index.col && index.col < size().cols,
          "element ", index, " is outside the ", size(), " matrix");
  if (op_ != Op::Plain) std::swap(index.row, index.col);
  T value = matrix_->local().at(index);
  mpi::broadcast(&value, 1, mpi::datatype_of<T>(), matrix_->layout().owner(index), comm);
  return op_ == Op::Adjoint ? Eigen::numext::conj(value) : value;
}

template <SparseScalar T>
CompressedRows<T> SlabView<T>::deliver(Index slab, const Layout& layout) const {
  const Grid& grid = matrix_->grid();
  if (mpi::checked()) {
    const char* lines = slabs_ == Slabs::OfRows ? " rows of " : " columns of ";
    mpi::require_same(concat("slab ", slab, " of ", thickness_, lines, size(), " for ", layout),
                      grid.private_comm());
  }
  require(layout.size() == size() && layout.grid() == grid.shape(), "a slab of a ", size(),
          " matrix on a ", grid.shape(), " grid cannot go to ", layout);
  std::vector<Triplet<T>> entries;
  CompressedRows<T> result;
  const auto allocate = [&](auto work) {
    mpi::detail::allocate_together(grid.private_comm(), matrix_->nonzeros(), sizeof(Triplet<T>),
                                   work);
  };
  allocate([&] { entries = local_entries(slab); });
  entries = send_to_owners(std::move(entries), layout, grid);
  allocate([&] { result = compress(std::move(entries)); });
  return result;
}

template <SparseScalar T>
CompressedRows<T> SlabView<T>::deliver_to_all(Index slab) const {
  return deliver(slab, Layout(matrix_->grid().shape(), size(), {STAR, STAR}));
}

#define CYCLIC_COMPILE(T) template class SlabView<T>;
CYCLIC_FOR_SPARSE_SCALARS(CYCLIC_COMPILE)

}  // namespace cyclic
