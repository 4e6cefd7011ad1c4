#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <concepts>
#include <type_traits>
#include <utility>

#include "cyclic/dense/local_storage.hpp"
#include "cyclic/layout/derived.hpp"
#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/grid.hpp"

namespace cyclic {

/// An ordinary column-major matrix, whole on one rank.
template <class T>
using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;

/// A rank's part of a distributed matrix: an Eigen matrix whose entries can change but whose size
/// cannot. Read-only if `T` is const.
template <class T>
using LocalMatrix = Eigen::Map<
    std::conditional_t<std::is_const_v<T>, const Matrix<std::remove_const_t<T>>, Matrix<T>>,
    Eigen::Unaligned, Eigen::OuterStride<>>;

/// What a matrix and a view have in common: a layout, on the ranks of a grid. All members are
/// local.
class Placement {
 public:
  /// Throws Error if `layout` was made for a grid of another shape, or has 2^63 elements or more.
  Placement(Grid grid, Layout layout)
      : grid_(std::move(grid)), layout_(std::move(layout)), local_size_(size_on(grid_, layout_)) {}

  /// Copies share the grid.
  Placement(const Placement&) = default;
  /// Takes over the other's layout.
  Placement(Placement&&) = default;
  /// Only for a named object: assigning to a temporary matrix would have no effect.
  Placement& operator=(const Placement&) & = default;
  /// Likewise.
  Placement& operator=(Placement&&) & = default;

  /// The grid.
  [[nodiscard]] const Grid& grid() const { return grid_; }
  /// Where every element lives; ask it for owners and local indices.
  [[nodiscard]] const Layout& layout() const { return layout_; }
  /// The size of the whole matrix.
  [[nodiscard]] Size size() const { return layout_.size(); }
  /// The size of the caller's part.
  [[nodiscard]] Size local_size() const { return local_size_; }
  /// Whether the caller holds `index`. Throws Error if the matrix has no such element.
  [[nodiscard]] bool holds(GlobalIndex index) const { return layout_.holds(grid_.rank(), index); }
  /// Which element the caller keeps at `index`. Throws Error if its part has no such element.
  [[nodiscard]] GlobalIndex to_global(LocalIndex index) const {
    return layout_.to_global(grid_.rank(), index);
  }

 private:
  static Size size_on(const Grid& grid, const Layout& layout) {
    require(layout.grid() == grid.shape(), layout, " cannot be used on a ", grid.shape(), " grid");
    require_dense_size(layout.size());
    return layout.local_size(grid.rank());
  }

  Grid grid_;
  Layout layout_;
  Size local_size_;
};

/// Asks for a matrix whose entries are about to be overwritten, and so need no zeros first.
struct ForOverwrite {};

/// A dense matrix that is spread over the ranks of a grid. `T` is any trivially copyable type.
///
/// No member communicates. Copying one copies the caller's part.
template <class T>
class DistMatrix : public Placement {
  static_assert(std::is_trivially_copyable_v<T>, "elements travel as bytes");

 public:
  /// The type of an element.
  using Scalar = T;

  /// A matrix of zeros. Throws Error for a distribution or size that does not suit the grid.
  DistMatrix(const Grid& grid, Size size, const Distribution& distribution = {})
      : DistMatrix(grid, Layout(grid.shape(), size, distribution)) {}

  /// A matrix of zeros. Throws Error if `layout` was made for a grid of another shape.
  DistMatrix(const Grid& grid, const Layout& layout) : DistMatrix(grid, layout, ForOverwrite{}) {
    std::fill_n(storage_.data(), storage_.size(), T{});
  }

  /// The same, with the entries left unset.
  DistMatrix(const Grid& grid, const Layout& layout, ForOverwrite /*unused*/)
      : Placement(grid, layout), storage_(local_size().elements()) {}

  /// Copies the layout and the caller's part.
  DistMatrix(const DistMatrix&) = default;
  /// Takes over the other's storage.
  DistMatrix(DistMatrix&&) = default;
  /// Takes the other's layout too; redistribute() keeps this one's. Not for a temporary, such as
  /// the result of diagonal(), where it would have no effect.
  DistMatrix& operator=(const DistMatrix& other) & { return *this = DistMatrix(other); }
  /// Likewise, and takes over the other's storage.
  DistMatrix& operator=(DistMatrix&&) & = default;

  /// The distance between the starts of two local columns; at least 1, as the BLAS demand.
  [[nodiscard]] Index leading_dimension() const { return std::max<Index>(1, local_size().rows); }

  /// The caller's part. That of a temporary matrix is read-only.
  [[nodiscard]] LocalMatrix<T> local() & {
    return {storage_.data(), local_size().rows, local_size().cols, leading_dimension()};
  }
  /// The caller's part, to read.
  [[nodiscard]] LocalMatrix<const T> local() const& {
    return {storage_.data(), local_size().rows, local_size().cols, leading_dimension()};
  }

 private:
  detail::LocalStorage<T> storage_;
};

/// A DistMatrix or a DistView.
template <class A>
concept Distributed = std::derived_from<std::remove_cvref_t<A>, Placement>;

/// The element type of a DistMatrix or DistView, without const.
template <Distributed A>
using ScalarOf = typename std::remove_cvref_t<A>::Scalar;

/// An argument whose elements outlive the call: a named matrix, or any view. Writing to a temporary
/// DistMatrix would have no effect, and a view of one would dangle, so neither compiles.
template <class A>
concept Borrowed =
    Distributed<A> && (std::is_lvalue_reference_v<A> ||
                       !std::derived_from<std::remove_cvref_t<A>, DistMatrix<ScalarOf<A>>>);

/// A matrix of zeros with the grid, pair, alignments and root of `model`, so that equal indices of
/// the two lie on the same ranks. Local. Throws Error for a bad size.
template <class T>
DistMatrix<T> zeros_like(const Placement& model, Size size) {
  return {model.grid(), resized(model.layout(), size)};
}

// [fill]
/// Sets each element that the caller holds to `entry(row, col)`, by global indices. Local.
template <Borrowed A, class Entry>
void fill(A&& matrix, Entry entry) {
  const Holding rows = matrix.layout().held_rows(matrix.grid().rank());
  const Holding cols = matrix.layout().held_cols(matrix.grid().rank());
  auto local = matrix.local();
  for (Index col = 0; col < local.cols(); ++col) {
    const Index global_col = cols.to_global(col);
    for (Index row = 0; row < local.rows(); ++row) {
      local(row, col) = entry(rows.to_global(row), global_col);
    }
  }
}
// [/fill]

}  // namespace cyclic
