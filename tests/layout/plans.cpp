#include <array>
#include <map>

#include "brute_force.hpp"
#include "cyclic/layout/plan.hpp"
#include "harness/harness.hpp"

using namespace cyclic;
using namespace cyclic::test;

namespace {

using Pairs = std::vector<std::pair<Index, Index>>;

Pairs expanded(const Overlap& shared, Index first, Index last) {
  Pairs pairs;
  for_each_run(shared, first, last, [&](Run run) {
    for (Index k = 0; k < run.length; ++k) pairs.emplace_back(run.from + k, run.to + k);
  });
  return pairs;
}

Pairs common(const std::vector<Index>& from, const std::vector<Index>& to) {
  Pairs pairs;
  for (Index i = 0; i < std::ssize(from); ++i) {
    const auto found = std::ranges::find(to, from[i]);
    if (found != to.end()) pairs.emplace_back(i, found - to.begin());
  }
  return pairs;
}

// Checks all of `shared`, and a random range of it.
void check_overlap(const Overlap& shared, const Pairs& expected, Random& random) {
  REQUIRE(shared.count == std::ssize(expected));
  const Index first = random.below(shared.count + 1);
  const Index last = first + random.below(shared.count - first + 1);
  CHECK(expanded(shared, 0, shared.count) == expected);
  CHECK(expanded(shared, first, last) == Pairs(expected.begin() + first, expected.begin() + last));
}

}  // namespace

TEST_CASE("an overlap lists the common indices, whole or in part") {
  Random random;
  const std::vector<GridShape> shapes = sample_grids();
  for (int trial = 0; trial < 3000; ++trial) {
    const Size size{random.below(150), 1};
    const Layout from = random.layout(shapes[random.below(shapes.size())], size);
    const Layout to = random.layout(shapes[random.below(shapes.size())], size);
    const int sender = random.below(from.grid().size());
    const int receiver = random.below(to.grid().size());
    CAPTURE(from, to, sender, receiver);
    const Pairs expected = common(dealt(from, from.rows(), sender), dealt(to, to.rows(), receiver));
    check_overlap(overlap(from.held_rows(sender), to.held_rows(receiver)), expected, random);
  }
}

TEST_CASE("an overlap of long and short blocks lists the common indices") {
  Random random;
  for (int trial = 0; trial < 300; ++trial) {
    const Index length = random.below(1500);
    const auto draw_holding = [&](Index max_block) {
      const Index block = 1 + random.below(max_block);
      const Index part_count = 1 + random.below(3);
      return Holding{random.below(20), length + 20, random.below(block * part_count) - block + 1,
                     block, block * part_count};
    };
    std::array holdings{draw_holding(400), draw_holding(3)};
    if (trial % 2 == 0) std::ranges::reverse(holdings);
    const auto [from, to] = holdings;
    Pairs expected;
    for (Index index = 0, from_local = 0, to_local = 0; index < from.end; ++index) {
      if (from.contains(index) && to.contains(index)) expected.emplace_back(from_local, to_local);
      from_local += from.contains(index) ? 1 : 0;
      to_local += to.contains(index) ? 1 : 0;
    }
    CAPTURE(trial);
    check_overlap(overlap(from, to), expected, random);
  }
}

TEST_CASE("a plan's size does not follow the matrix's, around any power of two") {
  Random random;
  for (const int exponent : {8, 16, 24, 31, 32, 59}) {
    for (int trial = 0; trial < 24; ++trial) {
      const Size size{(Index{1} << exponent) + trial % 3 - 1, 1};
      const GridShape grid(1 + random.below(3), 1 + random.below(3));
      const Index block = size.rows / grid.size() / (1 + random.below(5)) + random.below(2);
      std::array layouts{Layout(grid, size, {blocked(VC, block), STAR}),
                         Layout(grid, size, {blocked(VR, 1 + random.below(7)), STAR})};
      if (trial % 2 == 0) std::ranges::reverse(layouts);
      const auto& [from, to] = layouts;
      const int rank = random.below(grid.size());
      CAPTURE(from, to, rank);
      Plan plan = make_plan(from, to, rank);
      if (plan.kept) plan.sends.push_back(*plan.kept);
      Index row_count = 0;
      for (const Transfer& send : plan.sends) {
        CHECK(send.rows.runs.size() <= 100);
        row_count += send.rows.count;
        const Index number = random.below(send.rows.count);
        const auto [from_local, to_local] = expanded(send.rows, number, number + 1).at(0);
        CHECK(from.to_global(rank, {from_local, 0}) == to.to_global(send.peer, {to_local, 0}));
      }
      CHECK(row_count == from.local_size(rank).rows);
    }
  }
}

TEST_CASE("blocks whose pattern does not repeat within the limit are refused") {
  const Size size{max_length, 1};
  const Layout from({2, 1}, size, {blocked(VC, Index{1} << 30), STAR});
  const Layout to({2, 1}, size, {blocked(VC, (Index{1} << 30) + 1), STAR});
  CHECK_THROWS_WITH(make_plan(from, to, 0), contains("repeats only after"));
}

TEST_CASE("plans agree at both ends, and move only what a rank lacks") {
  Random random;
  for (const int ranks : {1, 6, 7, 12, 24}) {
    const std::vector<GridShape> shapes = all_grid_shapes(ranks);
    for (int trial = 0; trial < 100; ++trial) {
      const Size size = random.size(30);
      const Layout from = random.layout(shapes[random.below(shapes.size())], size);
      const Layout to = random.layout(shapes[random.below(shapes.size())], size);
      CAPTURE(from, to);
      std::map<std::pair<int, int>, Index> sent;
      std::map<std::pair<int, int>, Index> received;
      for (int rank = 0; rank < ranks; ++rank) {
        const Plan plan = make_plan(from, to, rank);
        Index arriving = 0;
        for (const Transfer& send : plan.sends) sent[{rank, send.peer}] = send.size().elements();
        for (const Transfer& receive : plan.receives) {
          arriving += received[{receive.peer, rank}] = receive.size().elements();
        }
        const Index had =
            std::ssize(common(dealt(from, from.rows(), rank), dealt(to, to.rows(), rank))) *
            std::ssize(common(dealt(from, from.cols(), rank), dealt(to, to.cols(), rank)));
        CHECK((plan.kept ? plan.kept->size().elements() : 0) == had);
        CHECK(had + arriving == to.local_size(rank).elements());
      }
      CHECK(sent == received);
    }
  }
}

TEST_CASE("a plan for a million ranks and 10^18 elements holds one run for each peer") {
  const GridShape grid(1000, 1000);
  const Size size{1000000000, 1000000000};
  const Plan plan = make_plan({grid, size, {MC, MR}}, {grid, size, {VC, STAR}}, 123456);
  REQUIRE(plan.sends.size() == 999);
  CHECK(plan.sends[0].rows.runs.size() == 1);
  CHECK(plan.sends[0].size() == Size{1000, 1000000});
}

TEST_CASE("layouts of different sizes have no plan") {
  CHECK_THROWS_WITH(make_plan({{2, 3}, {7, 5}}, {{2, 3}, {5, 7}}, 0), contains("7x5"));
  CHECK_THROWS_WITH(make_plan({{2, 3}, {7, 5}}, {{2, 2}, {7, 5}}, 0), contains("6 ranks"));
}
