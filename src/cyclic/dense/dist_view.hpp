#pragma once

#include <type_traits>

#include "cyclic/dense/dist_matrix.hpp"

namespace cyclic {

/// A distributed matrix in storage that belongs to someone else, which must outlive it.
/// Read-only if `T` is const. No member communicates.
template <class T>
class DistView : public Placement {
 public:
  /// The type of an element.
  using Scalar = std::remove_const_t<T>;

  /// Treats the column-major array `data` as the caller's part of a matrix. Throws Error, on the
  /// caller alone, if `leading_dimension` is below 1 or below the local number of rows.
  DistView(const Grid& grid, const Layout& layout, T* data, Index leading_dimension)
      : Placement(grid, layout), data_(data), leading_dimension_(leading_dimension) {
    require(leading_dimension >= std::max<Index>(1, local_size().rows), "leading dimension ",
            leading_dimension, " is too small for a local part of ", local_size());
  }

  /// Another view of the same elements.
  DistView(const DistView&) = default;
  /// Deleted: it would look like a copy of the elements, which is redistribute()'s job.
  DistView& operator=(const DistView&) = delete;

  /// The distance between the starts of two local columns.
  [[nodiscard]] Index leading_dimension() const { return leading_dimension_; }

  /// The caller's part.
  [[nodiscard]] LocalMatrix<T> local() const {
    return {data_, local_size().rows, local_size().cols, leading_dimension_};
  }

 private:
  T* data_;
  Index leading_dimension_;
};

/// A distributed matrix whose local parts are stored row by row, in storage that belongs to someone
/// else and must outlive it. It can be either end of a redistribute(), which changes the storage
/// order while it packs. Read-only if `T` is const. No member communicates.
template <class T>
class RowMajorView : public Placement {
 public:
  /// The type of an element.
  using Scalar = std::remove_const_t<T>;
  /// An ordinary row-major matrix of such elements.
  using Storage = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  /// What local() returns.
  using Local = Eigen::Map<std::conditional_t<std::is_const_v<T>, const Storage, Storage>,
                           Eigen::Unaligned, Eigen::OuterStride<>>;

  /// Treats the row-major array `data` as the caller's part of a matrix. Throws Error, on the
  /// caller alone, if `row_stride` is below 1 or below the local number of columns.
  RowMajorView(const Grid& grid, const Layout& layout, T* data, Index row_stride)
      : Placement(grid, layout), data_(data), row_stride_(row_stride) {
    require(row_stride >= std::max<Index>(1, local_size().cols), "row stride ", row_stride,
            " is too small for a local part of ", local_size());
  }

  /// Another view of the same elements.
  RowMajorView(const RowMajorView&) = default;
  /// Deleted, as for a DistView.
  RowMajorView& operator=(const RowMajorView&) = delete;

  /// The distance between the starts of two local rows.
  [[nodiscard]] Index row_stride() const { return row_stride_; }

  /// The caller's part.
  [[nodiscard]] Local local() const {
    return {data_, local_size().rows, local_size().cols, row_stride_};
  }

 private:
  T* data_;
  Index row_stride_;
};

namespace detail {

template <bool IsRowMajor, class T>
auto make_view(const Grid& grid, const Layout& layout, T* data, Index outer_stride) {
  return std::conditional_t<IsRowMajor, RowMajorView<T>, DistView<T>>(grid, layout, data,
                                                                      outer_stride);
}

}  // namespace detail

}  // namespace cyclic
