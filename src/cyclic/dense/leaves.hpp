#pragma once

#include <cmath>
#include <complex>
#include <concepts>
#include <span>
#include <vector>

#include "cyclic/dense/ranges.hpp"
#include "cyclic/mpi/agree.hpp"

// A function that a tree stores as a block of coefficients in each leaf, as one column and back.
// The leaves are in order along the ranks of the grid's communicator, and may differ in length.
namespace cyclic {

/// One leaf's coefficients, which stay the tree's. `Real` may be const for a tree that is only
/// read.
template <class Real>
struct Leaf {
  /// Of a complex function: all the real parts, and then all the imaginary parts.
  std::span<Real> coefficients;
  /// An entry of the column is a coefficient times this. It must be finite, and not 0.
  std::remove_const_t<Real> scale = 1;
};

namespace detail {

// One entry of type T for each that the caller's leaves make. Throws on every rank for a bad leaf.
template <class T, class Real>
std::vector<T> allocate_range(const std::vector<Leaf<Real>>& leaves, const Grid& grid) {
  using Part = std::remove_const_t<Real>;
  static_assert(std::same_as<T, Part> || std::same_as<T, std::complex<Part>>,
                "the entries must have the coefficients' type, or its complex type");
  constexpr Index parts = std::same_as<T, Part> ? 1 : 2;
  std::vector<T> range;
  mpi::fail_together(grid.private_comm(), [&] {
    Index entries = 0;
    for (std::size_t k = 0; k < leaves.size(); ++k) {
      const auto& [coefficients, scale] = leaves[k];
      require(std::isfinite(scale) && scale != 0, "leaf ", k, " of rank ", grid.rank(),
              " has the scale ", scale, ", which cannot be undone");
      require(coefficients.size() % parts == 0, "leaf ", k, " of rank ", grid.rank(), " has ",
              coefficients.size(), " coefficients, but a complex leaf needs an even number");
      entries += std::ssize(coefficients) / parts;
    }
    range.resize(entries);
  });
  return range;
}

}  // namespace detail

/// The scaled coefficients of all ranks' leaves as one column of `T`, which is `Real` or
/// `std::complex<Real>`: `from_leaves<double>(leaves, grid)`.
///
/// Collective: one small reduction, a scaled copy of the caller's coefficients, and from_ranges().
/// Throws Error on every rank for a bad scale, a complex leaf of odd length or a bad distribution.
template <class T, class Real>
DistMatrix<T> from_leaves(const std::vector<Leaf<Real>>& leaves, const Grid& grid,
                          const Distribution& distribution = {VC, STAR}) {
  std::vector<T> range = detail::allocate_range<T>(leaves, grid);
  auto entry = range.begin();
  for (const auto& [coefficients, scale] : leaves) {
    if constexpr (std::floating_point<T>) {
      for (const T coefficient : coefficients) *entry++ = scale * coefficient;
    } else {
      const std::size_t half = coefficients.size() / 2;
      for (std::size_t k = 0; k < half; ++k) {
        *entry++ = {scale * coefficients[k], scale * coefficients[half + k]};
      }
    }
  }
  return from_ranges(range, grid, distribution);
}

/// The way back: overwrites the leaves' coefficients with the entries of `column`, divided by their
/// scales. Collective, at the same cost. Throws as from_leaves() and to_ranges() do, before any
/// leaf has changed.
template <Distributed A, std::floating_point Real>
void to_leaves(const A& column, const std::vector<Leaf<Real>>& leaves) {
  using T = ScalarOf<A>;
  std::vector<T> range = detail::allocate_range<T>(leaves, column.grid());
  to_ranges(column, range);
  auto entry = range.begin();
  for (const auto& [coefficients, scale] : leaves) {
    if constexpr (std::floating_point<T>) {
      for (Real& coefficient : coefficients) coefficient = *entry++ / scale;
    } else {
      const std::size_t half = coefficients.size() / 2;
      for (std::size_t k = 0; k < half; ++k, ++entry) {
        coefficients[k] = entry->real() / scale;
        coefficients[half + k] = entry->imag() / scale;
      }
    }
  }
}

}  // namespace cyclic
