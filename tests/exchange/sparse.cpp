#include <chrono>
#include <numeric>
#include <thread>

#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/neighbours.hpp"
#include "cyclic/mpi/sparse_exchange.hpp"
#include "support.hpp"

namespace cyclic::test {
namespace {

using mpi::Discovery;
using mpi::NeighbourExchange;
using mpi::Share;
using Mail = std::map<int, std::vector<Index>>;

// Every rank draws the whole pattern, and keeps its own row and column of it.
std::pair<Mail, Mail> random_mail(Random& random, MPI_Comm comm, Index longest) {
  Mail outgoing;
  Mail expected;
  const int density = random.below(5);
  for (int from = 0; from < mpi::size(comm); ++from) {
    for (int to = 0; to < mpi::size(comm); ++to) {
      if (random.below(4) >= density) continue;
      std::vector<Index> list(random.below(longest + 1));
      std::ranges::iota(list, random.below(Index{1} << 40));
      if (from == mpi::rank(comm)) outgoing[to] = list;
      if (to == mpi::rank(comm)) expected[from] = list;
    }
  }
  return {outgoing, expected};
}

TEST_CASE("sparse_exchange delivers any pattern, by either method") {
  Random random;
  const auto try_patterns = [&](MPI_Comm comm, Index longest) {
    for (int trial = 0; trial < 10; ++trial) {
      CAPTURE(longest, trial);
      const auto [outgoing, expected] = random_mail(random, comm, longest);
      const Discovery method = trial % 2 == 0 ? Discovery::Nbx : Discovery::ReduceScatter;
      CHECK((mpi::sparse_exchange(outgoing, comm, method) == expected));
    }
  };
  try_patterns(MPI_COMM_WORLD, 3);
  try_patterns(grids().back().comm(), 10000);
  const TinyCountLimit limit;
  try_patterns(MPI_COMM_WORLD, 20);
}

TEST_CASE("1,000 rounds back to back do not mix, though one rank is slow") {
  const Unchecked no_collective_between_rounds;
  const int slow = world_size() - 1;
  int mixed = 0;
  for (Index round = 0; round < 1000; ++round) {
    const int sender = static_cast<int>(round % world_size());
    const Index value = round;
    std::vector<mpi::detail::Parcel> parcels;
    if (world_rank() == sender) parcels.push_back({slow, std::as_bytes(std::span(&value, 1))});
    // The slow rank dawdles before a round, and again between a probe and its receive.
    const auto dawdle = [&] {
      if (world_rank() == slow && round % 7 < 2) {
        std::this_thread::sleep_for(std::chrono::microseconds(100));
      }
    };
    Mail incoming;
    const auto make_room = [&](int from, Index /*bytes*/) {
      dawdle();
      return &incoming[from].emplace_back();
    };
    dawdle();
    const Discovery method = round % 5 == 4 ? Discovery::ReduceScatter : Discovery::Nbx;
    mpi::detail::deliver_parcels(parcels, make_room, sizeof(Index), method, MPI_COMM_WORLD);
    mixed += incoming != (world_rank() == slow ? Mail{{sender, {round}}} : Mail{});
  }
  CHECK(mixed == 0);
}

TEST_CASE("one rank's bad address stops all, even unchecked, and spoils no later round") {
  const Unchecked as_in_production;
  for (const Discovery method : {Discovery::Nbx, Discovery::ReduceScatter}) {
    for (const int bad : {-1, world_size()}) {
      Mail outgoing{{0, {7}}};
      if (world_rank() == world_size() - 1) outgoing[bad] = {};
      CHECK(all_refuse([&] { mpi::sparse_exchange(outgoing, MPI_COMM_WORLD, method); },
                       concat("sends to rank ", bad)));
      CHECK(mpi::sparse_exchange(Mail{}, MPI_COMM_WORLD, method).empty());
    }
  }
}

TEST_CASE("ranks that disagree on the method are caught") {
  if (world_size() == 1) {
    skip("needs two ranks");
    return;
  }
  mpi::set_checked(true);
  const Discovery method = world_rank() == 0 ? Discovery::Nbx : Discovery::ReduceScatter;
  CHECK(all_refuse([&] { mpi::sparse_exchange(Mail{}, MPI_COMM_WORLD, method); }, "disagree"));
}

TEST_CASE("neighbours are found, served, and answered on the way back") {
  Random random;
  for (int trial = 0; trial < 8; ++trial) {
    const auto [outgoing, expected] = random_mail(random, MPI_COMM_WORLD, 4);
    std::vector<Share> sends;
    std::vector<Index> sent;
    std::vector<Index> wanted;
    for (const auto& [to, list] : outgoing) {
      sends.insert(sends.begin(), {to, std::ssize(list), std::ssize(sent)});
      sent.insert(sent.end(), list.begin(), list.end());
    }
    for (const auto& [from, list] : expected) wanted.insert(wanted.end(), list.begin(), list.end());

    const NeighbourExchange plan(sends, MPI_COMM_WORLD,
                                 trial % 2 == 0 ? Discovery::Nbx : Discovery::ReduceScatter);
    std::vector<Index> received(plan.incoming_length());
    plan.run(sent, received);
    CHECK(received == wanted);
    std::vector<Index> returned(plan.outgoing_length());
    plan.reversed().run(received, returned);
    CHECK(returned == sent);
  }
}

int neighbour(int step) { return mod(world_rank() + step, world_size()); }

TEST_CASE("a halo in one array works on a ring, even if left and right are the same rank") {
  const Index width = 20000;  // Too long for any MPI to send before the receive is posted.
  const NeighbourExchange halo({{neighbour(-1), width, width}, {neighbour(1), width, 2 * width}},
                               {{neighbour(1), width, 3 * width}, {neighbour(-1), width, 0}},
                               MPI_COMM_WORLD);
  std::vector<int> cells;
  std::vector<int> expected;
  const int me = 2 * world_rank();
  for (const int value : {-1, me, me + 1, -1}) cells.insert(cells.end(), width, value);
  for (const int value : {2 * neighbour(-1) + 1, me, me + 1, 2 * neighbour(1)}) {
    expected.insert(expected.end(), width, value);
  }
  halo.run(cells, cells);
  CHECK((cells == expected));
}

TEST_CASE("displacements count extents, each side's own") {
  const auto spaced = [](MPI_Aint lower_bound, MPI_Aint extent) {
    MPI_Datatype made = MPI_DATATYPE_NULL;
    MPI_Type_create_resized(MPI_INT, lower_bound * sizeof(int), extent * sizeof(int), &made);
    return mpi::commit(made);
  };
  const NeighbourExchange plan({{neighbour(1), 2, 1}}, {{neighbour(-1), 2, 2}}, MPI_COMM_WORLD);
  std::vector<int> sent(9);
  std::ranges::iota(sent, 10 * world_rank());
  std::vector<int> received(8, -1);
  plan.run(sent.data(), spaced(-1, 3).get(), received.data(), spaced(0, 2).get());
  const int first = 10 * neighbour(-1);
  CHECK(received == std::vector<int>{-1, -1, -1, -1, first + 3, -1, first + 6, -1});
}

TEST_CASE("one rank's bad lists are refused on every rank") {
  const auto on_rank_0 = [](const std::vector<Share>& sends, const std::vector<Share>& receives) {
    const std::vector<Share> none;
    const bool first = world_rank() == 0;
    return NeighbourExchange(first ? sends : none, first ? receives : none, MPI_COMM_WORLD);
  };
  CHECK(all_refuse([&] { on_rank_0({{world_size(), 1, 0}}, {}); }, "has the neighbour"));
  CHECK(all_refuse([&] { on_rank_0({{0, -1, 0}}, {}); }, "a share of -1 items"));
  CHECK(all_refuse([&] { on_rank_0({{0, 1, 0}}, {{0, 1, -2}}); }, "items at -2"));
  CHECK(all_refuse([&] { on_rank_0({{0, 2, 0}}, {{0, 3, 0}}); },
                   "expects 3 from rank 0, but is sent 2 from rank 0"));
  const std::vector<Share> overlapping{{0, 2, 0}, {0, 2, 1}};
  CHECK(all_refuse([&] { on_rank_0(overlapping, overlapping); }, "would overlap"));
  const NeighbourExchange plan = on_rank_0(overlapping, {{0, 2, 0}, {0, 2, 2}});
  CHECK(all_refuse([&] { return plan.reversed(); }, "would overlap"));
  mpi::set_checked(true);
  std::vector<int> too_short(3);
  CHECK(all_refuse([&] { plan.run(too_short, too_short); }, "needs buffers of 3 and 4"));
}

}  // namespace
}  // namespace cyclic::test
