#include "cyclic/sparse/kernel.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "cyclic/sparse/vector_loops.hpp"

namespace cyclic {
namespace {

using detail::best_loops;
using detail::Entries;

// The processor foresees a mesh's accesses, where each row is like the one before, and a small
// panel is in the cache anyway. Otherwise it pays to ask for the rows of `dense` early.
template <class T, class Dense>
bool worth_prefetching(const Entries<T>& a, Dense dense) {
  constexpr Index samples = 8;
  if (a.count <= samples || (dense.end - dense.first) * dense.width * sizeof(T) < (1 << 20)) {
    return false;
  }
  Index jumps = 0;
  for (Index sample = 0; sample < samples; ++sample) {
    const Index r = (a.count - 1) / samples * sample;
    jumps += std::abs(a.cols[a.ends[r + 1] - 1] - a.cols[a.ends[r] - 1]) > 64;
  }
  return jumps > samples / 2;
}

// The rows of `a` that `along` has too. Their columns are rows of `across`.
template <class T, class Along, class Across>
Entries<T> entries_for(const CompressedRows<T>& a, Along along, Across across) {
  const Index first = a.rows_below(along.first);
  Entries<T> entries{.count = a.rows_below(along.end) - first,
                     .rows = a.rows.data() + first,
                     .starts = a.starts.data() + first,
                     .ends = a.starts.data() + first + 1,
                     .cols = a.cols.data(),
                     .values = a.values.data()};
  if (worth_prefetching(entries, across)) entries.ahead = 16;
  return entries;
}

template <class T>
void multiply_by_rows(T alpha, const CompressedRows<T>& a, Panel<const T> b, T beta, Panel<T> c) {
  const Entries<T> entries = entries_for(a, c, b);
  if (beta != T{1} && entries.count < c.end - c.first) {
    Index done = c.first;
    for (const Index row : std::span(entries.rows, entries.count)) {
      if (done < row) scale_panel(beta, c.rows(done, row));
      done = row + 1;
    }
    scale_panel(beta, c.rows(done, c.end));
  }
  best_loops<T>().multiply(alpha, entries, b, beta, c);
}

}  // namespace

// [choice]
template <SparseScalar T>
detail::VectorLoops<T> detail::best_loops() {
#ifdef CYCLIC_AVX2
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return avx2_loops<T>();
#endif
  return baseline_loops<T>();
}
// [/choice]

template <SparseScalar T>
void multiply_panel(T alpha, const CompressedRows<T>& a, Panel<const T> b, T beta, Panel<T> c) {
  if (alpha == T{0} || c.width == 0) return scale_panel(beta, c);
  if (c.by_rows()) return multiply_by_rows(alpha, a, b, beta, c);

  // A block is formed by rows in the first-level cache, and then turned into the columns of c.
  constexpr Index room = 16384 / sizeof(T);
  alignas(64) std::array<T, room> memory;
  for (Index col = 0; col < c.width; col += 32) {
    const Index width = std::min<Index>(32, c.width - col);
    const Index height = room / width / 8 * 8;
    for (Index row = c.first; row < c.end; row += height) {
      const Panel<T> block{memory.data(), row, std::min(row + height, c.end), width, width};
      multiply_by_rows(alpha, a, b.columns(col, width), T{0}, block);
      update_panel<T>(block, beta, c.columns(col, width));
    }
  }
}

template <SparseScalar T>
void add_transposed_product(T alpha, const CompressedRows<T>& a, bool conjugate, Panel<const T> b,
                            Panel<T> c) {
  if (alpha == T{0} || c.width == 0) return;
  best_loops<T>().multiply_transposed(alpha, entries_for(a, b, c), conjugate, b, c);
}

template <SparseScalar T>
void ColumnSweep<T>::add_product(T alpha, bool conjugate, Panel<const T> b, Panel<T> c) {
  if (alpha == T{0} || c.width == 0 || c.first == c.end) return;
  const CompressedRows<T>& a = *a_;
  if (ends_.empty() || c.first < reached_) ends_.assign(a.starts.begin(), a.starts.end() - 1);
  starts_.resize(ends_.size());
  reached_ = c.end;
  for (std::size_t r = 0; r < a.rows.size(); ++r) {
    Index at = ends_[r];
    while (at < a.starts[r + 1] && a.cols[at] < c.first) ++at;
    starts_[r] = at;
    while (at < a.starts[r + 1] && a.cols[at] < c.end) ++at;
    ends_[r] = at;
  }
  const Entries<T> entries{std::ssize(a.rows), a.rows.data(), starts_.data(),
                           ends_.data(),       a.cols.data(), a.values.data()};
  best_loops<T>().multiply_transposed(alpha, entries, conjugate, b, c);
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define CYCLIC_COMPILE(T)                                                                 \
  template detail::VectorLoops<T> detail::best_loops();                                   \
  template void multiply_panel(T, const CompressedRows<T>&, Panel<const T>, T, Panel<T>); \
  template void add_transposed_product(T, const CompressedRows<T>&, bool, Panel<const T>, \
                                       Panel<T>);                                         \
  template class ColumnSweep<T>;
// NOLINTEND(bugprone-macro-parentheses)
CYCLIC_FOR_SPARSE_SCALARS(CYCLIC_COMPILE)

}  // namespace cyclic
