#pragma once

#include <complex>
#include <memory>
#include <utility>

#include "bench/support/bench.hpp"
#include "cyclic/dense/redistribute.hpp"

// What the benchmarks of dense matrices share.
namespace cyclic::bench {

/// Exact in a float, and different for each element of a matrix of up to 4,001 rows and columns.
template <class T>
T entry(Index row, Index col) {
  return T(static_cast<float>(1 + row + 4001 * col));
}

/// Whether the caller's part of `matrix` is `expected(row, col)` throughout.
template <Distributed A, class Expected>
bool holds(const A& matrix, Expected expected) {
  const Holding rows = matrix.layout().held_rows(matrix.grid().rank());
  const Holding cols = matrix.layout().held_cols(matrix.grid().rank());
  std::vector<Index> global_rows(rows.size());
  for (Index row = 0; row < rows.size(); ++row) global_rows[row] = rows.to_global(row);
  const auto local = matrix.local();
  for (Index col = 0; col < local.cols(); ++col) {
    const Index global_col = cols.to_global(col);
    for (Index row = 0; row < local.rows(); ++row) {
      if (local(row, col) != expected(global_rows[row], global_col)) return false;
    }
  }
  return true;
}

/// Whether the caller's part of `matrix` is entry() throughout.
template <Distributed A>
bool is_numbered(const A& matrix) {
  return holds(matrix, [](Index row, Index col) { return entry<ScalarOf<A>>(row, col); });
}

/// A matrix of entry().
template <class T>
DistMatrix<T> numbered(const Grid& grid, Size size, const Distribution& distribution) {
  DistMatrix<T> matrix(grid, size, distribution);
  fill(matrix, [](Index row, Index col) { return entry<T>(row, col); });
  return matrix;
}

/// Which of our ways to time.
enum class Ways { OneCall, All };

/// The one-line call from a numbered `source`; for All also a reused plan, and messages only.
template <Distributed Source, class T>
std::vector<Way> our_ways(const Source& source, DistMatrix<T>& target, Ways which) {
  const auto way = [&target](const char* name, const std::function<void()>& run) {
    return Way{name, run, [run, &target] {
                 target.local().setZero();  // The ways share it.
                 run();
                 return is_numbered(target);
               }};
  };
  const Way one_call = way("", [&] { redistribute(source, target); });
  if (which == Ways::OneCall) return {one_call};
  const auto planned = std::make_shared<Redistribution>(source, target);
  return {one_call, way("plan reused", [&, planned] { planned->run(source, target); }),
          way("messages only",
              [&] { Redistribution(source, target, Transport::Pipelined).run(source, target); })};
}

/// Bench::hold() for our_ways(). They share their matrices, so where those fit into the cache one
/// way would warm it for the next. There each meets the peers alone. Collective.
inline void hold_move(Bench& bench, Contest contest, Size size, double seconds) {
  if (size.elements() > 10'000'000) {
    bench.hold(contest, seconds);
    return;
  }
  for (const Way& way : std::exchange(contest.ours, {})) {
    contest.ours = {way};
    bench.hold(contest, seconds);
  }
}

/// Block-cyclic, in square blocks.
inline Distribution blocks(Index side) { return {blocked(MC, side), blocked(MR, side)}; }

/// The tall and the wide grid of two ranks, or else the squarest grid. Collective.
inline std::vector<Grid> grids(const Bench& bench) {
  if (bench.ranks() != 2) return {Grid()};
  return {Grid(MPI_COMM_WORLD, {2, 1}), Grid(MPI_COMM_WORLD, {1, 2})};
}

/// As in `3001x2999 float [MC,MR] to [VC,*] on 2x1`. Doubles go without saying.
template <class T>
std::string case_name(const Grid& grid, Size size, const std::string& what) {
  const char* type = std::is_same_v<T, float> ? "float " : "complex ";
  return concat(size, ' ', std::is_same_v<T, double> ? "" : type, what, " on ", grid.shape().rows(),
                'x', grid.shape().cols());
}

}  // namespace cyclic::bench
