// Ranks that disagree on a layout, outside the checked mode. Every call must throw or be right.
#include <cstdlib>

#include "cyclic/dense/gather_scatter.hpp"
#include "cyclic/dense/products.hpp"
#include "cyclic/dense/updates.hpp"
#include "cyclic/mpi/large.hpp"
#include "cyclic/mpi/reduce.hpp"
#include "cyclic/sparse/generators.hpp"
#include "cyclic/sparse/spmm.hpp"
#include "support/matrices.hpp"

using namespace cyclic;
using namespace cyclic::test;

namespace {

// An aborted call ends a grid's life, so each trial takes a new one.
Grid make_unchecked_grid(bool uses_shared_memory) {
  mpi::set_checked(false);
  setenv("CYCLIC_SHARED_MEMORY", uses_shared_memory ? "1" : "0", 1);
  const Grid grid;
  unsetenv("CYCLIC_SHARED_MEMORY");
  return grid;
}

// The number of ranks on which `work` throws the Error for a disagreement.
int count_errors(const std::function<void()>& work) {
  int error_count = 0;
  try {
    work();
  } catch (const Error& error) {
    CHECK_THAT(error.what(), contains("disagree"));
    error_count = 1;
  }
  return mpi::all_reduce(error_count, std::plus{}, MPI_COMM_WORLD);
}

// Both give every rank equally many rows, so the sizes of messages reveal nothing.
Distribution get_disputed_rows() { return {aligned(VC, world_rank() == 1 ? 1 : 0), STAR}; }

}  // namespace

TEST_CASE("within a node, any disagreement on a layout ends in an error or in right data") {
  if (!make_unchecked_grid(true).channels().with((world_rank() + 1) % world_size())) {
    skip("needs shared memory");
    return;
  }
  Random random;
  int detected_count = 0;
  for (int trial = 0; trial < 25; ++trial) {
    const Grid grid = make_unchecked_grid(true);
    const Size size = trial % 5 == 0 ? Size{400, 300} : random.size(30);
    std::array layouts{random.layout(grid.shape(), size), random.layout(grid.shape(), size)};
    const Layout other = random.layout(grid.shape(), size);
    if (world_rank() == random.below(world_size())) layouts[trial % 2] = other;
    CAPTURE(layouts[0], layouts[1]);
    const DistMatrix source = numbered(grid, layouts[0]);
    DistMatrix<double> target(grid, layouts[1]);
    detected_count += count_errors([&] {
      redistribute(source, target);
      CHECK(wrong_entries(target, entry<double>) == 0);
    });
  }
  CHECK(detected_count > 0);
}

TEST_CASE("every transport refuses data for other layouts, of the same size or of another") {
  for (const Transport transport : {Transport::SharedMemory, Transport::Pipelined,
                                    Transport::Alltoallv, Transport::Datatypes}) {
    for (const Index extra_rows : {0, 1}) {
      CAPTURE(transport, extra_rows);
      const Grid grid = make_unchecked_grid(true);
      const Size size{4 * world_size() + extra_rows, 3 * world_size()};
      const DistMatrix source = numbered(grid, {grid.shape(), size, get_disputed_rows()});
      DistMatrix<double> target(grid, size, {STAR, VC});
      CHECK(count_errors([&] { Redistribution(source, target, transport).run(source, target); }) ==
            world_size());
      CHECK_THROWS_WITH(redistribute(target, target), contains("cannot be used"));
    }
  }
  const Grid grid = make_unchecked_grid(true);
  CHECK(all_gather(numbered(grid, {grid.shape(), {7, 5}})) == numbered({7, 5}));
}

TEST_CASE("data that is left over from a disagreement is not taken for a later call's") {
  for (const bool uses_shared_memory : {false, true}) {
    const Grid grid = make_unchecked_grid(uses_shared_memory);
    DistMatrix<double> source(grid, on_one_rank(grid.shape(), {2, 2}, 0));
    // Rank 0 sends to rank 1, which does not expect it.
    CHECK(count_errors([&] { gather(source, world_rank() == 0 ? 1 : 0); }) == 0);
    fill(source, entry<double>);
    CHECK(count_errors([&] { gather(source, 1); }) >= 1);
  }
}

TEST_CASE("dense products and updates notice a disagreement") {
  for (const bool uses_shared_memory : {false, true}) {
    const Grid grid = make_unchecked_grid(uses_shared_memory);
    DistMatrix<float> a(grid, {4 * world_size(), 3}, get_disputed_rows());
    CHECK(count_errors([&] { UpdateQueue<float>().apply(a); }) == world_size());
    // Only an all-reduce is sent.
    DistMatrix<float> gram(grid, {3, 3}, {STAR, STAR});
    CHECK(count_errors([&] {
            gemm(Op::Transpose, Op::Plain, 1, a, a, 0, gram, {Stationary::A});
          }) == world_size());
  }
}

TEST_CASE("sparse products and assembly notice a disagreement") {
  for (const SpmmAlgorithm algorithm : spmm_algorithms) {
    for (const bool uses_shared_memory : {false, true}) {
      CAPTURE(algorithm, uses_shared_memory);
      const Grid grid = make_unchecked_grid(uses_shared_memory);
      const Index side = 8 * world_size();
      const auto a = random_matrix(grid, {side, side}, side * side);
      const DistMatrix<double> b(grid, {side, 2}, get_disputed_rows());
      DistMatrix<double> c(grid, {side, 2}, {VC, STAR});
      CHECK(count_errors([&] { spmm(Op::Plain, 1, a, b, 0, c, {algorithm}); }) == world_size());
    }
  }
  const Grid grid = make_unchecked_grid(true);
  CHECK(count_errors([&] { DistSparseMatrix<double>(grid, {5 + world_rank(), 5}, {}); }) ==
        world_size());
}

TEST_CASE("ranks with different checked modes get an error from their first call") {
  MPI_Comm comm = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, 0, 0, &comm);
  const mpi::Comm owner(comm);
  const auto expected = contains("rank 1 asks for CYCLIC_CHECKED=1");
  mpi::set_checked(world_rank() == 1);
  CHECK_THROWS_WITH(mpi::all_reduce(1, std::plus{}, comm), expected);
  CHECK_THROWS_WITH(mpi::broadcast(nullptr, 0, MPI_INT, 0, comm), expected);
  CHECK_THROWS_WITH(mpi::exchange(std::vector<std::vector<int>>(world_size()), comm), expected);
  CHECK_THROWS_WITH(Grid(comm), expected);
  mpi::set_checked(false);
  CHECK(mpi::all_reduce(1, std::plus{}, comm) == world_size());
}
