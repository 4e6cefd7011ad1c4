#pragma once

#include <span>

#include "cyclic/sparse/compressed_rows.hpp"

namespace cyclic {

/// Consecutive rows of a dense matrix, in memory that belongs to someone else. They are stored row
/// by row unless `step` says otherwise. Read-only if `T` is const. All members are local.
template <class T>
struct Panel {
  T* data = nullptr;  ///< The start of row `first`.
  Index first = 0;    ///< The number of the first row.
  Index end = 0;      ///< One past the number of the last row.
  Index width = 0;    ///< The number of columns.
  Index stride = 0;   ///< The distance between the starts of two rows.
  Index step = 1;     ///< The distance between two neighbours in a row. If not 1, `stride` is.

  /// Whether each row is contiguous.
  [[nodiscard]] bool by_rows() const { return step == 1 || width == 1; }
  /// Whether each row is contiguous, and starts where the one before ends.
  [[nodiscard]] bool gapless() const { return by_rows() && stride == width; }
  /// The start of the row with this number.
  [[nodiscard]] T* row(Index number) const { return data + (number - first) * stride; }
  /// The rows from `from` up to but not including `to`, which keep their numbers.
  [[nodiscard]] Panel rows(Index from, Index to) const {
    return {from < to ? row(from) : nullptr, from, to, width, stride, step};
  }
  /// `count` columns from `from` on.
  [[nodiscard]] Panel columns(Index from, Index count) const {
    return {first < end ? data + from * step : nullptr, first, end, count, stride, step};
  }
  /// The same rows, numbered from `number` on.
  [[nodiscard]] Panel numbered_from(Index number) const {
    return {data, number, number + end - first, width, stride, step};
  }
  /// The same rows, to read.
  operator Panel<const T>() const { return {data, first, end, width, stride, step}; }
};

/// c = beta c. If `beta` is 0, `c` is not read. Local.
template <SparseScalar T>
void scale_panel(T beta, Panel<T> c);

/// to = from + beta to, for the rows that `from` has, whichever way each is stored. If `beta` is 0,
/// `to` is not read. Local.
template <SparseScalar T>
void update_panel(Panel<const T> from, T beta, Panel<T> to);

/// Copies the listed `rows` of `from`, which rise, to consecutive rows of `to`, which is stored by
/// rows and has just as many. Local.
template <SparseScalar T>
void pick_rows(Panel<const T> from, std::span<const Index> rows, Panel<T> to);

/// The way back: adds consecutive rows of `from` to the listed `rows` of `to`. Local.
template <SparseScalar T>
void add_to_rows(Panel<const T> from, std::span<const Index> rows, Panel<T> to);

}  // namespace cyclic
