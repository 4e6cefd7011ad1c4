#pragma once

// Dense matrices, to and from Elemental's. Both keep a rank's part column-major with a leading
// dimension, so either library can work in the other's storage.
#include <complex>
#include <limits>
#include <memory>
#include <type_traits>

#include "crosscheck/elemental_layout.hpp"
#include "cyclic/dense/redistribute.hpp"
#include "cyclic/dense/view.hpp"

namespace cyclic::crosscheck {

/// Elemental's type for our scalar `T`. Its complex numbers add nothing to `std::complex`'s bytes.
template <class T>
using ElementalScalar =
    std::conditional_t<std::is_arithmetic_v<T>, T, El::Complex<typename Eigen::NumTraits<T>::Real>>;

/// Our type for Elemental's scalar `T`.
template <class T>
using OurScalar = std::conditional_t<std::is_arithmetic_v<T>, T, std::complex<El::Base<T>>>;

/// An `El::DistMatrix` whose pair is chosen at run time, for our scalar `T`.
template <class T>
using ElementalPointer = std::unique_ptr<El::ElementalMatrix<ElementalScalar<T>>>;

namespace detail {

// In Elemental the pair is part of the type, so try the 14 types in turn.
template <class T, std::size_t Number = 0>
ElementalPointer<T> empty_elemental(DistPair pair, const El::Grid& grid) {
  constexpr DistPair tried = all_pairs[Number];
  if constexpr (Number + 1 < all_pairs.size()) {
    if (pair != tried) return empty_elemental<T, Number + 1>(pair, grid);
  }
  return std::make_unique<
      El::DistMatrix<ElementalScalar<T>, to_elemental(tried.rows), to_elemental(tried.cols)>>(grid);
}

inline El::Int elemental_int(Index count) {
  require(count <= std::numeric_limits<El::Int>::max(), count,
          " is too large for Elemental's integers; build it with EL_USE_64BIT_INTS");
  return static_cast<El::Int>(count);
}

inline void require_suits_elemental(const Layout& layout, const El::Grid& grid) {
  require(layout.grid() == shape_of(grid), layout, " cannot be used on Elemental's ",
          shape_of(grid), " grid");
  Index largest_part = 1;
  for (const DealtAxis* dealt : {&layout.rows(), &layout.cols()}) {
    require(!dealt->axis().contiguous && dealt->axis().block == 1, layout,
            " is not element-cyclic; redistribute it into view_of() an Elemental matrix");
    largest_part *= ceil_div(elemental_int(dealt->length()), dealt->parts());
  }
  elemental_int(largest_part);  // Elemental computes offsets in its own integers too.
}

}  // namespace detail

/// An Elemental matrix in `layout` with its entries unset. Its alignments and root are pinned, so
/// that assigning to it keeps them. Local. Throws Error on every rank if the layout is for another
/// grid, is not element-cyclic, or is too large for `El::Int`.
template <class T>
ElementalPointer<T> make_elemental(const Layout& layout, const El::Grid& grid) {
  detail::require_suits_elemental(layout, grid);
  const auto [rows, cols, root] = layout.distribution();
  ElementalPointer<T> matrix = detail::empty_elemental<T>(layout.pair(), grid);
  matrix->Align(rows.align, cols.align);
  matrix->SetRoot(root);
  matrix->Resize(detail::elemental_int(layout.size().rows),
                 detail::elemental_int(layout.size().cols));
  return matrix;
}

/// The caller's part of an Elemental matrix, as Eigen sees it. Local, and copies nothing.
template <class T>
LocalMatrix<const OurScalar<T>> local_of(const El::AbstractDistMatrix<T>& matrix) {
  return {reinterpret_cast<const OurScalar<T>*>(matrix.LockedBuffer()), matrix.LocalHeight(),
          matrix.LocalWidth(), Eigen::OuterStride<>(matrix.LDim())};
}

/// An Elemental matrix as a read-only one of ours, until it is resized or dies. Local, and copies
/// nothing. Throws as require_same_places() does.
template <class T>
DistView<const OurScalar<T>> view_of(const El::AbstractDistMatrix<T>& matrix, const Grid& grid) {
  require_same_places(grid, matrix.Grid());
  return {grid, layout_of(matrix), local_of(matrix).data(), std::max<Index>(1, matrix.LDim())};
}

/// The same, to write. Also throws Error if `matrix` is one of Elemental's locked views.
template <class T>
DistView<OurScalar<T>> view_of(El::AbstractDistMatrix<T>& matrix, const Grid& grid) {
  require_same_places(grid, matrix.Grid());
  require(!matrix.Locked(), "a locked Elemental matrix can only be viewed as const");
  return {grid, layout_of(matrix), reinterpret_cast<OurScalar<T>*>(matrix.Buffer()),
          std::max<Index>(1, matrix.LDim())};
}

/// A matrix or view of ours as an Elemental one, which is locked if ours is read-only. The storage
/// must outlive it. Local, and copies nothing. Throws as make_elemental() and require_same_places()
/// do, and on the caller alone if a view's storage is too large for `El::Int`.
template <Distributed A>
ElementalPointer<ScalarOf<A>> elemental_view(A& matrix, const El::Grid& grid) {
  using Theirs = ElementalScalar<ScalarOf<A>>;
  require_same_places(matrix.grid(), grid);
  detail::require_suits_elemental(matrix.layout(), grid);
  detail::elemental_int(matrix.leading_dimension() * matrix.local_size().cols);
  const auto [rows, cols, root] = matrix.layout().distribution();
  const El::Int height = detail::elemental_int(matrix.size().rows);
  const El::Int width = detail::elemental_int(matrix.size().cols);
  const El::Int stride = detail::elemental_int(matrix.leading_dimension());

  auto view = detail::empty_elemental<ScalarOf<A>>(matrix.layout().pair(), grid);
  auto* data = matrix.local().data();
  if constexpr (std::is_const_v<std::remove_pointer_t<decltype(data)>>) {
    view->LockedAttach(height, width, grid, rows.align, cols.align,
                       reinterpret_cast<const Theirs*>(data), stride, root);
  } else {
    view->Attach(height, width, grid, rows.align, cols.align, reinterpret_cast<Theirs*>(data),
                 stride, root);
  }
  return view;
}

/// A copy in the same layout, which Elemental owns. Local. Throws as make_elemental() and
/// require_same_places() do.
template <Distributed A>
ElementalPointer<ScalarOf<A>> to_elemental(const A& matrix, const El::Grid& grid) {
  auto copy = make_elemental<ScalarOf<A>>(matrix.layout(), grid);
  view_of(*copy, matrix.grid()).local() = matrix.local();
  return copy;
}

/// A copy in the same layout, which we own. Local. Throws as require_same_places() does.
template <class T>
DistMatrix<OurScalar<T>> from_elemental(const El::AbstractDistMatrix<T>& matrix, const Grid& grid) {
  const auto view = view_of(matrix, grid);
  DistMatrix<OurScalar<T>> copy(grid, view.layout(), ForOverwrite{});
  copy.local() = view.local();
  return copy;
}

}  // namespace cyclic::crosscheck
