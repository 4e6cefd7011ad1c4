// The calls with 64-bit counts, on small data. A small count limit makes some ranks' numbers large
// and leaves the others' small. tests/large repeats the main cases at full size.
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/all_gather.hpp"
#include "cyclic/mpi/extent.hpp"
#include "harness/harness.hpp"
#include "support/datatypes.hpp"

namespace cyclic::test {
namespace {

// Every test moves items of one int and then a gap of one int, which must stay as it is.
constexpr int gap = -1;

mpi::Datatype int_and_gap() { return mpi::resized_type(MPI_INT, 0, 2 * sizeof(int)); }

int value(int from, int to, Index k) { return static_cast<int>(10000 * from + 100 * to + k); }

std::vector<int> message(int from, int to, Index count) {
  std::vector<int> values(2 * count, gap);
  for (Index k = 0; k < count; ++k) values[2 * k] = value(from, to, k);
  return values;
}

// One part for each rank, in a rotated order and with room between them.
struct Buffer {
  Buffer(std::vector<Index> part_counts, Random& random)
      : counts(std::move(part_counts)), starts(counts.size()) {
    Index end = 0;
    const int first = random.below(world_size());
    const Index most_room = random.below(2) == 0 ? 1 : 150;
    for (int k = 0; k < world_size(); ++k) {
      const int peer = (first + k) % world_size();
      starts[peer] = end + random.below(most_room);
      end = starts[peer] + counts[peer];
    }
    blank.assign(2 * end, gap);
  }

  [[nodiscard]] mpi::Parts parts() const { return {counts, starts}; }

  [[nodiscard]] std::vector<int> filled(const std::function<int(int, Index)>& entry) const {
    std::vector<int> values = blank;
    for (int peer = 0; peer < world_size(); ++peer) {
      for (Index k = 0; k < counts[peer]; ++k) values[2 * (starts[peer] + k)] = entry(peer, k);
    }
    return values;
  }

  std::vector<Index> counts;
  std::vector<Index> starts;
  std::vector<int> blank;
};

std::vector<Index> random_counts(Random& random) {
  std::vector<Index> counts(world_size());
  for (Index& count : counts) count = random.below(3) == 0 ? 0 : random.below(9);
  return counts;
}

// Runs `trial(shared, own)` under each limit: all large, some large, only displacements large, and
// MPI's own. The generators make the same choices on every rank, and different ones.
void under_each_limit(const std::function<void(Random&, Random&)>& trial) {
  Random shared;
  Random own(1 + world_rank());
  for (const Index limit : {Index{1}, Index{4}, Index{150}, mpi::native_count_limit}) {
    const CountLimit scope(limit);
    for (int repeat = 0; repeat < 6; ++repeat) {
      CAPTURE(limit, repeat);
      mpi::set_checked(repeat == 0);
      mpi::set_may_block(repeat % 2 == 1);
      trial(shared, own);
    }
  }
  mpi::set_checked(true);
  mpi::set_may_block(false);
}

TEST_CASE("a folded count means the same items") {
  const CountLimit limit(4);
  const std::vector<int> memory = counting(100);
  for (const int step : {1, 2, -1}) {
    const mpi::Datatype item = mpi::resized_type(MPI_INT, -8, 4 * step);
    for (int count = 0; count <= 13; ++count) {
      CAPTURE(step, count);
      const mpi::IntCount folded(count, item.get(), 12);
      CHECK(folded.count() <= 4);
      CHECK(packed<int>(&memory[40], folded.count(), folded.type()) ==
            packed<int>(&memory[43], count, item.get()));
      const mpi::Datatype block = mpi::contiguous_type(count, item.get());
      CHECK(packed<int>(&memory[40], 2, block.get()) ==
            packed<int>(&memory[40], 2 * count, item.get()));
    }
  }
  CHECK(mpi::IntCount(4, MPI_INT).type() == MPI_INT);
  CHECK_THROWS_WITH(mpi::IntCount(-1, MPI_INT), contains("negative"));
  CHECK_THROWS_WITH(mpi::set_count_limit(0), contains("count limit"));
}

TEST_CASE("messages arrive, also in a buffer that is longer than they are") {
  const mpi::Datatype type = int_and_gap();
  const int me = world_rank();
  const int next = (me + 1) % world_size();
  const int previous = mod(me - 1, world_size());
  under_each_limit([&](Random& shared, Random& /*own*/) {
    const std::vector<Index> counts = random_counts(shared);
    const std::vector<int> out = message(me, next, counts[me]);
    std::vector<int> expected = message(previous, me, counts[previous]);
    expected.resize(22, gap);

    std::vector<int> in(22, gap);
    MPI_Request request =
        mpi::start_send(out.data(), counts[me], type.get(), next, 7, MPI_COMM_WORLD);
    const MPI_Status status =
        mpi::receive(in.data(), 11, type.get(), previous, MPI_ANY_TAG, MPI_COMM_WORLD);
    mpi::wait(request);
    CHECK(in == expected);
    CHECK(status.MPI_TAG == 7);
    CHECK(mpi::count_of(status, type.get()) == counts[previous]);

    in.assign(22, gap);
    request = mpi::start_receive(in.data(), 11, type.get(), previous, 8, MPI_COMM_WORLD);
    mpi::send(out.data(), counts[me], type.get(), next, 8, MPI_COMM_WORLD);
    mpi::wait(request);
    CHECK(in == expected);
  });
}

TEST_CASE("broadcast, gather and scatter work from any root") {
  const mpi::Datatype type = int_and_gap();
  const int me = world_rank();
  under_each_limit([&](Random& shared, Random& own) {
    const int root = shared.below(world_size());
    const Buffer buffer(random_counts(shared), own);
    const Index count = buffer.counts[me];
    std::vector<int> data = message(me, 0, buffer.counts[0]);
    mpi::broadcast(data.data(), buffer.counts[0], type.get(), root, MPI_COMM_WORLD);
    CHECK(data == message(root, 0, buffer.counts[0]));

    const mpi::Parts parts = me == root ? buffer.parts() : mpi::Parts{};
    std::vector<int> all = me == root ? buffer.blank : std::vector<int>{};
    mpi::gather_v(message(me, 0, count).data(), count, all.data(), parts, type.get(), root,
                  MPI_COMM_WORLD);
    if (me == root)
      CHECK(all == buffer.filled([](int from, Index k) { return value(from, 0, k); }));

    std::vector<int> back(2 * count, gap);
    mpi::scatter_v(all.data(), parts, back.data(), count, type.get(), root, MPI_COMM_WORLD);
    CHECK(back == message(me, 0, count));
  });
}

TEST_CASE("an all-gather works though each rank has displacements of its own") {
  const mpi::Datatype type = int_and_gap();
  under_each_limit([&](Random& shared, Random& own) {
    const Buffer buffer(random_counts(shared), own);
    std::vector<int> all = buffer.blank;
    mpi::all_gather_v(message(world_rank(), 0, buffer.counts[world_rank()]).data(), all.data(),
                      buffer.parts(), type.get(), MPI_COMM_WORLD);
    CHECK(all == buffer.filled([](int from, Index k) { return value(from, 0, k); }));
  });
}

TEST_CASE("an all-to-all works though only some counts are large") {
  const mpi::Datatype type = int_and_gap();
  const int me = world_rank();
  under_each_limit([&](Random& shared, Random& own) {
    std::vector<Index> send_counts;
    std::vector<Index> receive_counts;
    for (int from = 0; from < world_size(); ++from) {
      const std::vector<Index> counts = random_counts(shared);
      if (from == me) send_counts = counts;
      receive_counts.push_back(counts[me]);
    }
    const Buffer out(send_counts, own);
    const Buffer in(receive_counts, own);
    std::vector<int> incoming = in.blank;
    mpi::all_to_all_v(out.filled([&](int to, Index k) { return value(me, to, k); }).data(),
                      out.parts(), incoming.data(), in.parts(), type.get(), MPI_COMM_WORLD);
    CHECK(incoming == in.filled([&](int from, Index k) { return value(from, me, k); }));
  });
}

TEST_CASE("vectors are all-gathered though some or all are empty") {
  const std::vector<std::vector<int>> given{{1, 2, 3}, {}, {4, 5}};
  const std::vector<int> mine = world_rank() < 3 ? given[world_rank()] : std::vector<int>{};
  for (const Index limit : {Index{2}, Index{1000}, mpi::native_count_limit}) {
    const CountLimit scope(limit);
    CHECK(mpi::all_gather(mine, MPI_COMM_WORLD) ==
          (world_size() < 3 ? given[0] : std::vector{1, 2, 3, 4, 5}));
    CHECK(mpi::all_gather(std::vector<int>{}, MPI_COMM_WORLD).empty());
  }
}

TEST_CASE("in the checked mode, one rank's bad argument throws on all") {
  mpi::set_checked(true);
  const bool last = world_rank() == world_size() - 1;
  const std::vector<Index> zeros(world_size());
  const mpi::Parts empty{zeros, zeros};
  CHECK_THROWS_WITH(
      mpi::gather_v(nullptr, last ? -1 : 0, nullptr, empty, MPI_INT, 0, MPI_COMM_WORLD),
      contains("negative"));
  CHECK_THROWS_WITH(
      mpi::scatter_v(nullptr, empty, nullptr, 0, MPI_INT, world_size(), MPI_COMM_WORLD),
      contains("no root"));
  CHECK_THROWS_WITH(mpi::all_to_all_v(nullptr, empty, nullptr, last ? mpi::Parts{} : empty, MPI_INT,
                                      MPI_COMM_WORLD),
                    contains("as many counts"));
  if (world_size() == 1) return;
  CHECK_THROWS_WITH(mpi::broadcast(nullptr, last ? 1 : 0, MPI_INT, 0, MPI_COMM_WORLD),
                    contains("disagree"));
  const std::vector<Index> counts(world_size(), last ? 1 : 0);
  CHECK_THROWS_WITH(mpi::all_gather_v(nullptr, nullptr, {counts, zeros}, MPI_INT, MPI_COMM_WORLD),
                    contains("disagree"));
}

}  // namespace
}  // namespace cyclic::test
