#pragma once

#include <cstdint>
#include <ostream>

namespace cyclic {

/// An index or a count. It has 64 bits because a 46341 x 46341 matrix already overflows 32.
using Index = std::int64_t;

/// The number of rows and columns of a matrix, or of a rank's part of one.
struct Size {
  Index rows = 0;  ///< The height.
  Index cols = 0;  ///< The width.

  /// Whether there is no element.
  [[nodiscard]] bool empty() const { return rows == 0 || cols == 0; }
  /// rows * cols. It may overflow for the size of a sparse matrix.
  [[nodiscard]] Index elements() const { return rows * cols; }
  /// Equal when both members are.
  bool operator==(const Size&) const = default;
};

/// A position in the whole matrix, counted from 0.
struct GlobalIndex {
  Index row = 0;  ///< Counted from the top of the whole matrix.
  Index col = 0;  ///< Counted from its left edge.

  /// Equal when both members are.
  bool operator==(const GlobalIndex&) const = default;
};

/// A position in one rank's part, counted from 0. A type of its own, so that the compiler
/// refuses a global index where a local one is meant.
struct LocalIndex {
  Index row = 0;  ///< Counted over the rows that the rank holds.
  Index col = 0;  ///< Counted over the columns that it holds.

  /// Equal when both members are.
  bool operator==(const LocalIndex&) const = default;
};

/// Where an element lies in column-major storage whose columns start `leading_dimension` apart.
constexpr Index offset_of(LocalIndex index, Index leading_dimension) {
  return index.row + index.col * leading_dimension;
}

/// `value` modulo a positive `modulus`, in [0, modulus). The built-in % keeps a negative sign.
template <class Integer>
constexpr Integer mod(Integer value, Integer modulus) {
  const Integer remainder = value % modulus;
  return remainder < 0 ? remainder + modulus : remainder;
}

/// `count / divisor` rounded up, for count >= 0 and divisor > 0.
constexpr Index ceil_div(Index count, Index divisor) {
  return count / divisor + (count % divisor == 0 ? 0 : 1);
}

/// Prints `7x5`.
inline std::ostream& operator<<(std::ostream& out, Size size) {
  return out << size.rows << 'x' << size.cols;
}

/// Prints `(4,2)`.
inline std::ostream& operator<<(std::ostream& out, GlobalIndex index) {
  return out << '(' << index.row << ',' << index.col << ')';
}

/// Prints `(2,0)`.
inline std::ostream& operator<<(std::ostream& out, LocalIndex index) {
  return out << '(' << index.row << ',' << index.col << ')';
}

}  // namespace cyclic
