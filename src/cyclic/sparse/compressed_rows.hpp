#pragma once

#include <complex>
#include <concepts>
#include <vector>

#include "cyclic/layout/index.hpp"

/// Expands `MACRO(T)` for each SparseScalar, so that a .cpp file can compile its templates for all.
#define CYCLIC_FOR_SPARSE_SCALARS(MACRO) \
  MACRO(float) MACRO(double) MACRO(std::complex<float>) MACRO(std::complex<double>)

namespace cyclic {

/// The types for which the sparse code is compiled into the library.
template <class T>
concept SparseScalar =
    std::same_as<T, float> || std::same_as<T, double> || std::same_as<T, std::complex<float>> ||
    std::same_as<T, std::complex<double>>;

/// One entry of a sparse matrix.
template <class T>
struct Triplet {
  Index row = 0;  ///< Counted from 0.
  Index col = 0;  ///< Counted from 0.
  T value{};      ///< It is stored even if it is zero.

  /// Equal when all members are.
  bool operator==(const Triplet&) const = default;
};

// [compressed]
/// A sparse matrix on one rank, doubly compressed by rows: an empty row or column takes no memory.
/// All members are local.
template <SparseScalar T>
struct CompressedRows {
  std::vector<Index> rows;       ///< The rows that have entries, rising.
  std::vector<Index> starts{0};  ///< Row rows[r] has the entries [starts[r], starts[r + 1]).
  std::vector<Index> cols;       ///< Each entry's column, rising within a row.
  std::vector<T> values;         ///< Each entry's value.
  // [/compressed]

  /// The number of entries.
  [[nodiscard]] Index nonzeros() const { return std::ssize(values); }
  /// How many of `rows` are smaller than `row`. One binary search.
  [[nodiscard]] Index rows_below(Index row) const;
  /// The entry at `index`, or zero if there is none. Two binary searches.
  [[nodiscard]] T at(GlobalIndex index) const;
  /// The entries of the rows from `first` up to but not including `end`, by row and then column.
  [[nodiscard]] std::vector<Triplet<T>> triplets(Index first, Index end) const;
  /// All entries, by row and then column.
  [[nodiscard]] std::vector<Triplet<T>> triplets() const;

  /// Adds the entries of row `other.rows[r]` as a new last row, with the number `row`.
  void append(Index row, const CompressedRows& other, Index r);
  /// Removes all entries, and keeps the memory.
  void clear();
};

/// Sorts `triplets`, which may come in any order, and sums those that share a position. Local: a
/// counting sort by row, and a comparison sort of each row that needs it.
template <SparseScalar T>
CompressedRows<T> compress(std::vector<Triplet<T>> triplets);

/// The transpose, with every value conjugated if `conjugate`. Local: one counting sort.
template <SparseScalar T>
CompressedRows<T> transposed(const CompressedRows<T>& matrix, bool conjugate = false);

}  // namespace cyclic
