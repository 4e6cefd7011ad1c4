#include "cyclic/sparse/panel.hpp"

#include <Eigen/Core>
#include <algorithm>

#include "cyclic/sparse/vector_loops.hpp"

namespace cyclic {
namespace {

template <class T>
auto line(T* data, Index length) {
  return Eigen::Array<std::remove_const_t<T>, Eigen::Dynamic, 1>::Map(data, length);
}

// The same elements, as a panel of the transposed matrix.
template <class T>
Panel<T> flipped(Panel<T> panel) {
  return {panel.data, 0, panel.width, panel.end - panel.first, panel.step, panel.stride};
}

template <class T>
Panel<T> as_one_row(Panel<T> gapless) {
  const Index length = (gapless.end - gapless.first) * gapless.width;
  return {gapless.data, 0, 1, length, length};
}

// Whether the inner loop should run along the rows. For a single column it should not.
template <class T>
bool along_rows(Panel<T> panel) {
  return panel.step == 1 && (panel.width > 1 || panel.stride != 1);
}

// Calls `visit(k, col)` for `count` rows, eight columns at a time, so that the cache lines of both
// a row-major and a column-major panel are used while they are at hand.
template <class Visit>
void in_bands(Index count, Index width, Visit visit) {
  constexpr Index band = 256;
  for (Index first = 0; first < count; first += band) {
    const Index end = std::min(first + band, count);
    Index col = 0;
    for (; col + 8 <= width; col += 8) {
      for (Index k = first; k < end; ++k) {
#pragma GCC unroll 8
        for (Index offset = 0; offset < 8; ++offset) visit(k, col + offset);
      }
    }
    for (; col < width; ++col) {
      for (Index k = first; k < end; ++k) visit(k, col);
    }
  }
}

}  // namespace

template <SparseScalar T>
void scale_panel(T beta, Panel<T> c) {
  if (beta == T{1} || c.first == c.end || c.width == 0) return;
  if (c.gapless()) c = as_one_row(c);
  if (!along_rows(c)) c = flipped(c);
  for (Index row = c.first; row < c.end; ++row) {
    if (beta == T{0}) {
      std::fill_n(c.row(row), c.width, T{0});
    } else {
      line(c.row(row), c.width) *= beta;
    }
  }
}

template <SparseScalar T>
void update_panel(Panel<const T> from, T beta, Panel<T> to) {
  if (from.first == from.end || from.width == 0) return;
  to = to.rows(from.first, from.end).numbered_from(0);
  from = from.numbered_from(0);
  if (from.gapless() && to.gapless()) {
    from = as_one_row(from);
    to = as_one_row(to);
  } else if (!along_rows(to)) {
    from = flipped(from);
    to = flipped(to);
  }
  if (!from.by_rows()) return detail::best_loops<T>().turn(from, beta, to);
  if (beta == T{0}) return detail::best_loops<T>().pick(from, nullptr, to);
  scale_panel(beta, to);
  for (Index row = 0; row < to.end; ++row)
    line(to.row(row), to.width) += line(from.row(row), to.width);
}

template <SparseScalar T>
void pick_rows(Panel<const T> from, std::span<const Index> rows, Panel<T> to) {
  if (rows.empty()) return;
  to = to.numbered_from(rows.front());
  if (rows.back() + 1 == to.end) return update_panel(from.rows(to.first, to.end), T{0}, to);
  const std::size_t holes = rows.back() + 1 - to.end;
  if (holes <= rows.size() / 64) {  // Long stretches are worth finding.
    const std::size_t half = rows.size() / 2;
    pick_rows(from, rows.first(half), to.rows(to.first, to.first + half));
    return pick_rows(from, rows.subspan(half), to.rows(to.first + half, to.end));
  }
  if (from.by_rows()) return detail::best_loops<T>().pick(from, rows.data(), to);
  in_bands(std::ssize(rows), to.width, [=](Index k, Index col) {
    to.row(to.first + k)[col] = from.row(rows[k])[col * from.step];
  });
}

template <SparseScalar T>
void add_to_rows(Panel<const T> from, std::span<const Index> rows, Panel<T> to) {
  if (to.step == 1 && to.width > 1) {
    for (Index k = 0; k < std::ssize(rows); ++k) {
      line(to.row(rows[k]), to.width) += line(from.row(from.first + k), to.width);
    }
    return;
  }
  in_bands(std::ssize(rows), to.width, [=](Index k, Index col) {
    to.row(rows[k])[col * to.step] += from.row(from.first + k)[col];
  });
}

#define CYCLIC_COMPILE(T)                                                    \
  template void scale_panel(T, Panel<T>);                                    \
  template void update_panel(Panel<const T>, T, Panel<T>);                   \
  template void pick_rows(Panel<const T>, std::span<const Index>, Panel<T>); \
  template void add_to_rows(Panel<const T>, std::span<const Index>, Panel<T>);
CYCLIC_FOR_SPARSE_SCALARS(CYCLIC_COMPILE)

}  // namespace cyclic
