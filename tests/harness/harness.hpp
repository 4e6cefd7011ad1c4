#pragma once

// What a test file includes. Every rank runs every test case, in the same order. Prefer CHECK to
// REQUIRE: a rank that leaves a test early strands the others, and the harness then ends the job.
// A test that needs the checked mode on or off calls mpi::set_checked(); the next test starts anew.
#include <random>
#include <string>
#include <vector>

#include "cyclic/layout/layout.hpp"
#include "cyclic/mpi/grid.hpp"
#include "harness/catch.hpp"

namespace cyclic::test {

/// The caller's rank in `MPI_COMM_WORLD`.
int world_rank();

/// The number of ranks in `MPI_COMM_WORLD`.
int world_size();

/// Every grid of all ranks, in both orders, and last one on a communicator that numbers the ranks
/// backwards. Collective at the first call.
const std::vector<Grid>& grids();

/// Marks the running test case as skipped, and not passed. Call it on every rank, then return.
void skip(const std::string& reason);

/// Seeded choices that come out the same on every rank, as long as all ask the same questions.
/// `CYCLIC_SEED` in the environment changes the seed.
class Random {
 public:
  /// `stream` tells generators apart; give it the rank for choices that differ between ranks.
  explicit Random(unsigned stream = 0);

  /// A number from 0 to `bound` - 1.
  template <class Integer>
  Integer below(Integer bound) {
    return static_cast<Integer>(engine_() % static_cast<std::uint64_t>(bound));
  }

  /// A size with sides from 0 to `longest`, often so small that some ranks hold nothing.
  Size size(Index longest = 13);
  /// Element-cyclic `pair` with any alignments and root.
  Distribution element_cyclic(DistPair pair, const GridShape& grid);
  /// `pair` with each axis element-cyclic, block-cyclic, in even ranges or in uneven ones.
  Distribution any_dealing(DistPair pair, const GridShape& grid, Size size);
  /// A layout of `size` with any pair, dealt out in any way.
  Layout layout(const GridShape& grid, Size size);

 private:
  Axis any_dealing(Axis axis, const GridShape& grid, Index length);

  std::mt19937_64 engine_;
};

/// A value that no other element of a test's matrix has, and that every scalar type holds exactly.
template <class T = double>
T entry(Index row, Index col) {
  return T(1 + row + 1000 * col);
}

}  // namespace cyclic::test
