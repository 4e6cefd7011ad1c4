#pragma once

// The inputs on which Cyclic is compared with Elemental and CombBLAS, live and by recordings.
// Changing one means renewing the recordings. Everything here is local.
#include <algorithm>
#include <cmath>
#include <complex>
#include <limits>
#include <random>
#include <vector>

#include "cyclic/layout/layout.hpp"
#include "cyclic/sparse/compressed_rows.hpp"

namespace cyclic::sample {

/// What a matrix has in a given row and column.
using Entry = double (*)(Index row, Index col);

/// A different number for each element of a matrix of up to 10 rows.
inline double numbered(Index row, Index col) { return static_cast<double>(1 + row + 10 * col); }

/// Small whole numbers other than 0, whose products and sums come out exact in any order.
inline double exact(Index row, Index col) {
  return static_cast<double>(2 * ((row * row + 3 * col + row * col) % 7) - 5);
}

/// Numbers between -1 and 1 that use all their bits, so that products and sums are rounded.
inline double inexact(Index row, Index col) { return std::sin(numbered(row, col * col + row)); }

/// Complex entries made of real ones. Their modulus is below twice the largest of those.
inline auto complex(Entry entry) {
  return
      [entry](Index row, Index col) { return std::complex(entry(row, col), entry(col + 1, row)); };
}

// [bound]
/// How far apart two right answers for an entry of alpha A B + beta C can be, when it sums `terms`
/// products and no operand's entry has a modulus above `largest`.
inline double rounding_bound(Index terms, double alpha, double beta, double largest = 1) {
  // Whatever the order, a term meets at most `terms` additions and two multiplications, and a
  // complex multiplication errs by less than three real ones.
  const auto roundings = static_cast<double>(terms + 6);
  const double u = std::numeric_limits<double>::epsilon() / 2;
  const double gamma = roundings * u / (1 - roundings * u);
  const double all_terms = std::abs(alpha) * static_cast<double>(terms) * largest * largest;
  return 2 * gamma * (all_terms + std::abs(beta) * largest);  // Each answer errs by half of this.
}
// [/bound]

/// Element-cyclic `pair` with any alignments and root. Engines with one seed give every rank, and
/// every standard library, the same.
inline Distribution any_alignment(DistPair pair, const GridShape& grid, std::mt19937& random) {
  const auto below = [&](int count) { return static_cast<int>(random() % count); };
  return {aligned(pair.rows, below(part_count(pair.rows, grid))),
          aligned(pair.cols, below(part_count(pair.cols, grid))), below(root_count(pair, grid))};
}

/// Every `step`-th entry, from number `first` on, of a sparse matrix whose row 4 is empty.
inline std::vector<Triplet<double>> sparse(Size size, Entry entry, int first = 0, int step = 1) {
  std::vector<Triplet<double>> some;
  for (Index row = 0, number = 0; row < size.rows; ++row) {
    for (Index col = 0; col < size.cols; ++col) {
      const bool stored = row != 4 && (row * row + 2 * col + row * col * col) % 7 < 2;
      if (stored && number++ % step == first) some.push_back({row, col, entry(row, col)});
    }
  }
  return some;
}

/// One rank's share of that matrix, with every third entry given once more by some rank.
inline std::vector<Triplet<double>> with_repeats(Size size, int rank, int ranks) {
  std::vector<Triplet<double>> mine = sparse(size, numbered, rank, ranks);
  for (const auto& again : sparse(size, numbered, 3 * rank, 3 * ranks)) mine.push_back(again);
  return mine;
}

/// A whole number with its leading zeros.
struct Digits {
  Index value = 0;  ///< The number.
  Index scale = 1;  ///< Ten to the power of its length.
};

/// Writes one number after another. Associative, but not commutative.
struct Append {
  /// 12 and 345 give 12345.
  Digits operator()(Digits left, Digits right) const {
    return {left.value * right.scale + right.value, left.scale * right.scale};
  }
};

/// An Eigen matrix's entries, column by column; of a complex one, the real and imaginary parts.
template <class Dense>
std::vector<double> flat(const Dense& matrix) {
  std::vector<double> values;
  for (Index col = 0; col < matrix.cols(); ++col) {
    for (Index row = 0; row < matrix.rows(); ++row) {
      values.push_back(std::real(matrix(row, col)));
      if (!std::is_arithmetic_v<typename Dense::Scalar>)
        values.push_back(std::imag(matrix(row, col)));
    }
  }
  return values;
}

/// The row, column and value of each entry, by row and then column.
inline std::vector<double> flat(std::vector<Triplet<double>> triplets) {
  std::ranges::sort(triplets, {},
                    [](const auto& entry) { return std::pair(entry.row, entry.col); });
  std::vector<double> values;
  for (const auto& [row, col, value] : triplets) {
    values.insert(values.end(), {static_cast<double>(row), static_cast<double>(col), value});
  }
  return values;
}

}  // namespace cyclic::sample
