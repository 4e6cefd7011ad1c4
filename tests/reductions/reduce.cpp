#include "cyclic/mpi/reduce.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/wait.hpp"
#include "harness/harness.hpp"

using namespace cyclic;
using namespace cyclic::test;

namespace {

using TwoByTwo = std::array<Index, 4>;  // Row by row.

constexpr auto times = [](const TwoByTwo& a, const TwoByTwo& b) {
  return TwoByTwo{a[0] * b[0] + a[1] * b[2], a[0] * b[1] + a[1] * b[3], a[2] * b[0] + a[3] * b[2],
                  a[2] * b[1] + a[3] * b[3]};
};

TwoByTwo factor(int rank, Index item = 0) { return {rank + 2, 1 + item, 0, 1}; }

// What `rank` gives to a reduction of `count` items.
std::vector<TwoByTwo> factors(int rank, Index count) {
  std::vector<TwoByTwo> result;
  for (Index item = 0; item < count; ++item) result.push_back(factor(rank, item));
  return result;
}

// The products over the first `ranks` ranks, taken serially.
std::vector<TwoByTwo> products(int ranks, Index count, TwoByTwo initial = {1, 0, 0, 1}) {
  std::vector<TwoByTwo> result(count, initial);
  for (int rank = 0; rank < ranks; ++rank) {
    for (Index item = 0; item < count; ++item) {
      result[item] = times(result[item], factor(rank, item));
    }
  }
  return result;
}

// While one lives, the library makes MPI's blocking calls or its nonblocking ones. Their algorithms
// have nothing in common, and nor have their faults.
template <bool Blocks>
struct Calls {
  Calls() {
    mpi::set_may_block(true);
    mpi::set_checked(!Blocks);
  }
  Calls(const Calls&) = delete;
  Calls& operator=(const Calls&) = delete;
  ~Calls() { mpi::set_checked(true); }
};

using Blocking = Calls<true>;
using Nonblocking = Calls<false>;

}  // namespace

TEMPLATE_TEST_CASE("three matrices are multiplied in rank order, at every root", "", Blocking,
                   Nonblocking) {
  const TestType calls;
  if (world_size() < 3) {
    skip("needs three ranks");
    return;
  }
  const mpi::Comm three = mpi::split(MPI_COMM_WORLD, world_rank() < 3 ? 0 : 1, 0);
  if (world_rank() >= 3) return;
  for (int root = 0; root < 3; ++root) {
    const std::optional product = mpi::reduce(factor(world_rank()), times, root, three.get());
    CHECK(product.has_value() == (world_rank() == root));
    if (product) CHECK(*product == TwoByTwo{24, 9, 0, 1});
  }
}

TEMPLATE_TEST_CASE("every reduction keeps the rank order, whatever its length", "", Blocking,
                   Nonblocking) {
  const TestType calls;
  Random random;
  MPI_Comm comm = grids().back().comm();
  const int rank = mpi::rank(comm);
  const int ranks = mpi::size(comm);
  // MPI changes its algorithm for long messages.
  for (const Index count : {0, 1, 7, 5000}) {
    const int root = random.below(ranks);
    CAPTURE(count, root);
    const auto after = [&](auto reduction) {
      std::vector<TwoByTwo> values = factors(rank, count);
      reduction(std::span(values));
      return values;
    };
    const std::vector<TwoByTwo> total = products(ranks, count);
    CHECK((after([&](auto all) { mpi::all_reduce(all, times, comm); }) == total));
    CHECK((after([&](auto all) { mpi::reduce(all, times, root, comm); }) ==
           (rank == root ? total : factors(rank, count))));
    CHECK((after([&](auto all) { mpi::inclusive_scan(all, times, comm); }) ==
           products(rank + 1, count)));
    CHECK((after([&](auto all) { mpi::exclusive_scan(all, factor(7), times, comm); }) ==
           products(rank, count, factor(7))));
  }
}

TEMPLATE_TEST_CASE("reduce_scatter gives each rank its block, however uneven", "", Blocking,
                   Nonblocking) {
  const TestType calls;
  Random random;
  for (const Index longest : {1, 2, 2, 5, 5, 3000}) {
    std::vector<Index> counts(world_size());
    for (Index& count : counts) count = random.below(longest);
    const Index first = std::reduce(counts.begin(), counts.begin() + world_rank());
    const Index total = std::reduce(counts.begin(), counts.end());
    CAPTURE(counts);

    std::vector<TwoByTwo> values = factors(world_rank(), total);
    const std::vector<TwoByTwo> expected = products(world_size(), total);
    CHECK(std::ranges::equal(mpi::reduce_scatter(std::span(values), counts, times, MPI_COMM_WORLD),
                             std::span(expected).subspan(first, counts[world_rank()])));

    std::vector<Index> numbers(total);
    std::ranges::iota(numbers, 0);
    const std::span sums =
        mpi::reduce_scatter(std::span(numbers), counts, std::plus{}, MPI_COMM_WORLD);
    std::vector<Index> expected_sums(counts[world_rank()]);
    for (Index at = first; Index& sum : expected_sums) sum = at++ * world_size();
    CHECK(std::ranges::equal(sums, expected_sums));
  }
}

TEMPLATE_TEST_CASE("a long sum in place, at every root", "", Blocking, Nonblocking) {
  const TestType calls;
  for (int root = 0; root < world_size(); ++root) {
    std::vector<double> values(20'000, 1.0);
    mpi::reduce(std::span(values), std::plus{}, root, MPI_COMM_WORLD);
    CHECK(std::ranges::count(values, world_rank() == root ? world_size() : 1) == 20'000);
  }
}

TEST_CASE("single values") {
  const int rank = world_rank();
  const int ranks = world_size();
  CHECK(mpi::all_reduce(rank + 1, std::plus{}, MPI_COMM_WORLD) == ranks * (ranks + 1) / 2);
  CHECK(mpi::inclusive_scan(rank + 1, std::plus{}, MPI_COMM_WORLD) == (rank + 1) * (rank + 2) / 2);
  CHECK(mpi::exclusive_scan(Index{1} << 40, 5, std::plus{}, MPI_COMM_WORLD) ==
        5 + (Index{rank} << 40));
  std::vector<int> for_each_rank(ranks);
  std::ranges::iota(for_each_rank, 10 * rank);
  CHECK(mpi::reduce_scatter(for_each_rank, mpi::Max{}, MPI_COMM_WORLD) == 10 * (ranks - 1) + rank);
}

TEST_CASE("first_valid takes the lowest rank that has a value, item by item") {
  const int ranks = world_size();
  // Item k is valid on the ranks whose bit is set in k.
  std::vector<std::optional<int>> values(1 << std::min(ranks, 10));
  std::vector<std::optional<int>> expected(values.size());
  for (int item = 1; item < std::ssize(values); ++item) {
    if (world_rank() < 10 && (item >> world_rank()) % 2 == 1) values[item] = world_rank();
    expected[item] = std::countr_zero(static_cast<unsigned>(item));
  }
  for (const int item : {0, 1, (1 << std::min(ranks, 10)) / 2}) {
    CHECK(mpi::first_valid(values[item], MPI_COMM_WORLD) == expected[item]);
  }
  mpi::all_reduce(std::span(values), mpi::FirstValid{}, MPI_COMM_WORLD);
  CHECK((values == expected));
}

TEST_CASE("bad arguments to a reduction throw on every rank") {
  std::vector<int> values(world_size() + 1);
  const std::span all(values);
  const auto scatter = [&](const std::vector<Index>& counts) {
    mpi::reduce_scatter(all, counts, std::plus{}, MPI_COMM_WORLD);
  };
  CHECK_THROWS_WITH(mpi::reduce(1, std::plus{}, world_size(), MPI_COMM_WORLD), contains("range"));
  CHECK_THROWS_WITH(mpi::reduce(1, std::plus{}, -1, MPI_COMM_WORLD), contains("range"));
  CHECK_THROWS_WITH(scatter({}), contains("as many counts"));
  CHECK_THROWS_WITH(scatter(std::vector<Index>(world_size(), 1)), contains("in all"));
  CHECK_THROWS_WITH(scatter(std::vector<Index>(world_size(), -1)), contains("cannot be cut"));
  if (world_size() == 1) return;
  mpi::set_checked(true);
  CHECK_THROWS_WITH(mpi::reduce(1, std::plus{}, world_rank(), MPI_COMM_WORLD),
                    contains("disagree"));
  CHECK_THROWS_WITH(mpi::all_reduce(all.first(world_rank()), std::plus{}, MPI_COMM_WORLD),
                    contains("disagree"));
}
