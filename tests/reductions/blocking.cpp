// The wrappers make blocking calls only outside the checked mode, and with a core for each rank.
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/all_to_all.hpp"
#include "cyclic/mpi/large_count.hpp"
#include "cyclic/mpi/reduce.hpp"
#include "cyclic/mpi/wait.hpp"
#include "harness/harness.hpp"

using namespace cyclic;
using namespace cyclic::test;

TEST_CASE("the wrappers give the same results by blocking calls") {
  MPI_Comm world = MPI_COMM_WORLD;
  const int rank = world_rank();
  const int ranks = world_size();
  mpi::set_checked(true);
  mpi::set_may_block(true);
  CHECK(!mpi::may_block());
  mpi::set_checked(false);
  CHECK(mpi::may_block());

  const int sum = ranks * (ranks + 1) / 2;
  CHECK(mpi::all_reduce(rank + 1, std::plus{}, world) == sum);
  CHECK(mpi::reduce(rank + 1, std::plus{}, 0, world).value_or(0) == (rank == 0 ? sum : 0));
  CHECK(mpi::inclusive_scan(1, std::plus{}, world) == rank + 1);
  CHECK(mpi::exclusive_scan(1, 10, std::plus{}, world) == 10 + rank);
  CHECK(mpi::reduce_scatter(std::vector(ranks, rank + 1), std::plus{}, world) == sum);

  std::vector<int> outgoing;
  std::vector<int> expected;
  std::vector<Index> starts;
  for (int peer = 0; peer < ranks; ++peer) {
    outgoing.push_back(100 * rank + peer);
    expected.push_back(100 * peer + rank);
    starts.push_back(peer);
  }
  CHECK(mpi::all_to_all(outgoing, world) == expected);
  const std::vector<Index> ones(ranks, 1);
  for (const Index limit : {Index{2}, mpi::native_count_limit}) {
    mpi::set_count_limit(limit);
    std::vector<int> incoming(ranks);
    mpi::all_to_all_v(outgoing.data(), {ones, starts}, incoming.data(), {ones, starts}, MPI_INT,
                      world);
    CHECK(incoming == expected);
    if (rank == 1) mpi::send(outgoing.data(), ranks, MPI_INT, 0, 7, world);
    if (rank == 0 && ranks > 1) {
      CHECK(mpi::count_of(mpi::receive(incoming.data(), ranks, MPI_INT, 1, 7, world), MPI_INT) ==
            ranks);
      CHECK(incoming.back() == 100 + ranks - 1);
    }
  }
  mpi::set_checked(true);
}
