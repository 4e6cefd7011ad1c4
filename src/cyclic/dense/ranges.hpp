#pragma once

#include <algorithm>
#include <complex>
#include <concepts>
#include <ranges>
#include <span>

#include "cyclic/dense/redistribute.hpp"

// Vectors in contiguous ranges, as PETSc and most mesh codes keep them: rank 0 of the grid's
// communicator has the first entries, rank 1 the next, and each knows only its own length.
namespace cyclic {

/// The layout of one column of which each rank holds the next `local_length` entries. Collective:
/// one all-gather of a number. Throws Error on every rank if any length is negative.
Layout range_layout(const Grid& grid, Index local_length);

namespace detail {

// The caller's range of a column, as elements of type T.
template <class T, class Byte>
RawMatrix<Byte> raw_range(std::span<Byte> bytes) {
  return {bytes.data(), sizeof(T), 1, std::max<Index>(1, bytes.size() / sizeof(T))};
}

template <class T>
DistMatrix<T> from_range_bytes(std::span<const std::byte> mine, const Grid& grid,
                               const Distribution& distribution) {
  const Placement source(grid, range_layout(grid, mine.size() / sizeof(T)));
  DistMatrix<T> column = allocate_result<T>(grid, source.size(), distribution);
  redistribute_bytes(source, raw_range<T>(mine), column, raw_local(column));
  return column;
}

// Throws Error on every rank unless the ranges make up a column of `size`.
Placement ranges_to_fill(const Grid& grid, Index local_length, Size size);

template <Distributed A>
void to_range_bytes(const A& column, std::span<std::byte> mine) {
  using T = ScalarOf<A>;
  const Placement target = ranges_to_fill(column.grid(), mine.size() / sizeof(T), column.size());
  redistribute_bytes(column, raw_source(column), target, raw_range<T>(mine));
}

// Throws Error on every rank if any has an odd number of reals.
void require_pairs(const Grid& grid, std::size_t reals);

}  // namespace detail

/// Joins the ranks' `local` ranges, which may be vectors or spans of any lengths, into one column.
///
/// Collective: range_layout(), then one redistribute() straight from the caller's array. Throws
/// Error on every rank if the distribution does not suit the grid.
template <std::ranges::contiguous_range Values>
DistMatrix<std::ranges::range_value_t<Values>> from_ranges(const Values& local, const Grid& grid,
                                                           const Distribution& distribution = {
                                                               VC, STAR}) {
  return detail::from_range_bytes<std::ranges::range_value_t<Values>>(
      std::as_bytes(std::span(local)), grid, distribution);
}

/// The way back: fills `local`, whose length says how many entries the caller wants. `column` may
/// have any layout, and may be a view. Collective, at the same cost. Throws Error on every rank
/// unless it is a single column, as long as the ranges together.
template <Distributed A>
void to_ranges(const A& column, std::span<ScalarOf<A>> local) {
  detail::to_range_bytes(column, std::as_writable_bytes(local));
}

/// Like from_ranges(), for complex numbers that are kept as reals: re, im, re, im, and so on.
/// Collective, with one small reduction more. Also throws Error on every rank if any range ends in
/// the middle of a pair.
template <std::ranges::contiguous_range Reals>
  requires std::floating_point<std::ranges::range_value_t<Reals>>
DistMatrix<std::complex<std::ranges::range_value_t<Reals>>> from_interleaved(
    const Reals& local, const Grid& grid, const Distribution& distribution = {VC, STAR}) {
  detail::require_pairs(grid, std::size(local));
  // The standard lays a std::complex out as two reals, so the pairs already are its bytes.
  return detail::from_range_bytes<std::complex<std::ranges::range_value_t<Reals>>>(
      std::as_bytes(std::span(local)), grid, distribution);
}

/// The way back from a complex `column`. Collective; throws as to_ranges() and from_interleaved()
/// do.
template <Distributed A>
void to_interleaved(const A& column, std::span<typename ScalarOf<A>::value_type> local) {
  detail::require_pairs(column.grid(), local.size());
  detail::to_range_bytes(column, std::as_writable_bytes(local));
}

}  // namespace cyclic
