#include "cyclic/sparse/compressed_rows.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "cyclic/sparse/numbering.hpp"

namespace cyclic {
namespace {

// The first half of a counting sort: a matrix with room for one entry in each of `rows`. Each of
// those is replaced by the place where its entry belongs.
template <class T>
CompressedRows<T> make_room(std::vector<Index>& rows) {
  const Numbering numbering(rows);
  CompressedRows<T> matrix{numbering.distinct(),
                           std::vector<Index>(numbering.distinct().size() + 1),
                           std::vector<Index>(rows.size()), std::vector<T>(rows.size())};
  for (Index& row : rows) {
    row = numbering.number_of(row);
    ++matrix.starts[row + 1];
  }
  std::partial_sum(matrix.starts.begin(), matrix.starts.end(), matrix.starts.begin());
  std::vector<Index> next = matrix.starts;
  for (Index& row : rows) row = next[row]++;
  return matrix;
}

template <class T>
void sort_rows_and_sum_repeats(CompressedRows<T>& matrix) {
  std::vector<std::pair<Index, T>> row;
  Index kept = 0;
  for (std::size_t r = 0; r < matrix.rows.size(); ++r) {
    row.clear();
    for (Index at = matrix.starts[r]; at < matrix.starts[r + 1]; ++at) {
      row.emplace_back(matrix.cols[at], matrix.values[at]);
    }
    const auto by_col = [](const auto& left, const auto& right) {
      return left.first < right.first;
    };
    if (!std::ranges::is_sorted(row, by_col)) std::ranges::sort(row, by_col);
    matrix.starts[r] = kept;
    for (const auto& [col, value] : row) {
      if (kept > matrix.starts[r] && matrix.cols[kept - 1] == col) {
        matrix.values[kept - 1] += value;
      } else {
        matrix.cols[kept] = col;
        matrix.values[kept++] = value;
      }
    }
  }
  matrix.starts.back() = kept;
  matrix.cols.resize(kept);
  matrix.cols.shrink_to_fit();
  matrix.values.resize(kept);
  matrix.values.shrink_to_fit();
}

template <class T>
T conjugated(T value) {
  if constexpr (std::floating_point<T>) {
    return value;
  } else {
    return std::conj(value);
  }
}

}  // namespace

template <SparseScalar T>
Index CompressedRows<T>::rows_below(Index row) const {
  return std::ranges::lower_bound(rows, row) - rows.begin();
}

// [at]
template <SparseScalar T>
T CompressedRows<T>::at(GlobalIndex index) const {
  const Index r = rows_below(index.row);
  if (r == std::ssize(rows) || rows[r] != index.row) return T{};
  const auto end = cols.begin() + starts[r + 1];
  const auto found = std::lower_bound(cols.begin() + starts[r], end, index.col);
  return found != end && *found == index.col ? values[found - cols.begin()] : T{};
}
// [/at]

template <SparseScalar T>
std::vector<Triplet<T>> CompressedRows<T>::triplets(Index first, Index end) const {
  const Index from = rows_below(first);
  const Index to = std::max(from, rows_below(end));
  std::vector<Triplet<T>> entries;
  entries.reserve(starts[to] - starts[from]);
  for (Index r = from; r < to; ++r) {
    for (Index at = starts[r]; at < starts[r + 1]; ++at) {
      entries.push_back({rows[r], cols[at], values[at]});
    }
  }
  return entries;
}

template <SparseScalar T>
std::vector<Triplet<T>> CompressedRows<T>::triplets() const {
  if (rows.empty()) return {};
  return triplets(rows.front(), rows.back() + 1);
}

template <SparseScalar T>
void CompressedRows<T>::append(Index row, const CompressedRows& other, Index r) {
  const Index first = other.starts[r];
  const Index end = other.starts[r + 1];
  cols.insert(cols.end(), other.cols.begin() + first, other.cols.begin() + end);
  values.insert(values.end(), other.values.begin() + first, other.values.begin() + end);
  rows.push_back(row);
  starts.push_back(nonzeros());
}

template <SparseScalar T>
void CompressedRows<T>::clear() {
  rows.clear();
  starts.resize(1);
  cols.clear();
  values.clear();
}

template <SparseScalar T>
CompressedRows<T> compress(std::vector<Triplet<T>> triplets) {
  std::vector<Index> places(triplets.size());
  std::ranges::transform(triplets, places.begin(), &Triplet<T>::row);
  CompressedRows<T> matrix = make_room<T>(places);
  for (std::size_t at = 0; at < triplets.size(); ++at) {
    matrix.cols[places[at]] = triplets[at].col;
    matrix.values[places[at]] = triplets[at].value;
  }
  triplets = std::vector<Triplet<T>>();
  sort_rows_and_sum_repeats(matrix);
  return matrix;
}

template <SparseScalar T>
CompressedRows<T> transposed(const CompressedRows<T>& matrix, bool conjugate) {
  std::vector<Index> places = matrix.cols;
  CompressedRows<T> result = make_room<T>(places);
  for (std::size_t r = 0; r < matrix.rows.size(); ++r) {
    for (Index at = matrix.starts[r]; at < matrix.starts[r + 1]; ++at) {
      result.cols[places[at]] = matrix.rows[r];
      result.values[places[at]] = conjugate ? conjugated(matrix.values[at]) : matrix.values[at];
    }
  }
  return result;
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define CYCLIC_COMPILE(T)                                       \
  template struct CompressedRows<T>;                            \
  template CompressedRows<T> compress(std::vector<Triplet<T>>); \
  template CompressedRows<T> transposed(const CompressedRows<T>&, bool);
// NOLINTEND(bugprone-macro-parentheses)
CYCLIC_FOR_SPARSE_SCALARS(CYCLIC_COMPILE)

}  // namespace cyclic
