#include <algorithm>

#include "brute_force.hpp"
#include "cyclic/layout/derived.hpp"
#include "cyclic/layout/error.hpp"
#include "cyclic/layout/plan.hpp"
#include "harness/harness.hpp"

using namespace cyclic;
using namespace cyclic::test;

namespace {

std::vector<Index> listed(const Holding& holding) {
  std::vector<Index> indices;
  for (Index local = 0; local < holding.size(); ++local)
    indices.push_back(holding.to_global(local));
  return indices;
}

}  // namespace

TEST_CASE("the default grid is Elemental's") {
  CHECK(default_grid_shape(1) == GridShape(1, 1));
  CHECK(default_grid_shape(2) == GridShape(1, 2));
  CHECK(default_grid_shape(6) == GridShape(2, 3));
  CHECK(default_grid_shape(7) == GridShape(7, 1));
  CHECK(default_grid_shape(10) == GridShape(5, 2));
}

TEST_CASE("holdings and owners agree with dealing out by hand") {
  Random random;
  for (const GridShape& grid : sample_grids()) {
    for (const DistPair pair : all_pairs) {
      const Size size = random.size(20);
      const Layout layout(grid, size, random.any_dealing(pair, grid, size));
      CAPTURE(layout);
      Index held = 0;
      Index misplaced = 0;
      for (int rank = 0; rank < grid.size(); ++rank) {
        const std::vector<Index> rows = dealt(layout, layout.rows(), rank);
        const std::vector<Index> cols = dealt(layout, layout.cols(), rank);
        CHECK(listed(layout.held_rows(rank)) == rows);
        CHECK(listed(layout.held_cols(rank)) == cols);
        for (Index i = 0; i < std::ssize(rows); ++i) {
          for (Index j = 0; j < std::ssize(cols); ++j, ++held) {
            const GlobalIndex global{rows[i], cols[j]};
            misplaced += !layout.holds(rank, global) ||
                         layout.to_local(global) != LocalIndex{i, j} ||
                         layout.to_global(rank, {i, j}) != global;
          }
        }
      }
      CHECK(misplaced == 0);
      CHECK(held == size.elements() * layout.copy_count());
    }
  }
}

TEST_CASE("views, transposes and diagonals leave every element on its ranks") {
  Random random;
  for (const GridShape& grid : sample_grids()) {
    for (const DistPair pair : all_pairs) {
      const Size size{1 + random.below(20), 1 + random.below(20)};
      const Layout layout(grid, size, random.any_dealing(pair, grid, size));
      const GlobalIndex corner{random.below(size.rows), random.below(size.cols)};
      const Layout sub =
          sub_layout(layout, corner, {size.rows - corner.row, size.cols - corner.col});
      const GlobalIndex at{random.below(sub.size().rows), random.below(sub.size().cols)};
      CAPTURE(layout, corner, at);
      CHECK(sub.owners(at) == layout.owners({corner.row + at.row, corner.col + at.col}));
      CHECK(transposed(layout).owners({at.col, at.row}) == layout.owners(at));

      const Layout cyclic(grid, size, random.element_cyclic(pair, grid));
      const Index offset = corner.col - corner.row;
      const Layout diagonal = diagonal_layout(cyclic, offset);
      Index step = 0;
      for (GlobalIndex on = diagonal_start(offset); on.row < size.rows && on.col < size.cols;
           ++on.row, ++on.col, ++step) {
        CHECK(diagonal.owners({step, 0}) == cyclic.owners(on));
      }
      CHECK(diagonal.size() == Size{step, 1});
    }
  }
}

TEST_CASE("offsets and lengths pass 32 bits") {
  CHECK(offset_of({46340, 46340}, 46341) == 2147488280);
  const Layout tall({2, 3}, {Index{1} << 40, 1}, {VC, STAR});
  CHECK(tall.local_size(0).rows == 183251937963);
  CHECK(tall.owner({(Index{1} << 40) - 1, 0}) == 3);
}

TEST_CASE("pairs are read as people type them") {
  for (const char* text : {"[VC,*]", "vc,star", " [ Vc , STAR ] ", "VC_STAR", "VC *"}) {
    CHECK(parse_pair(text) == DistPair{VC, STAR});
  }
  CHECK(parse_pair("[o,o]") == DistPair{CIRC, CIRC});
  for (const char* text : {"", "MC", "MC,MC", "VC,MR", "MC,MR,STAR"}) {
    CHECK_THROWS_WITH(parse_pair(text), contains("[MC,MR] [MR,MC]"));
  }
}

TEST_CASE("a bad layout is refused with what is allowed") {
  const GridShape grid(2, 3);
  const auto make = [&](const Distribution& distribution) {
    return Layout(grid, {7, 5}, distribution);
  };
  CHECK_THROWS_WITH(GridShape(0, 3), contains("at least 1 row"));
  CHECK_THROWS_WITH(GridShape(65536, 65536), contains("at most"));
  CHECK_THROWS_WITH(make({MC, MC}), contains("the 14 pairs"));
  CHECK_THROWS_WITH(make({aligned(MC, 2), MR}), contains("MC allows 0 to 1"));
  CHECK_THROWS_WITH(make({MC, blocked(MR, 0)}), contains("column block size 0"));
  CHECK_THROWS_WITH(make({CIRC, CIRC, 6}), contains("allows 0 to 5"));
  CHECK_THROWS_WITH(make({MD, STAR, 1}), contains("diagonal"));
  CHECK_THROWS_WITH(make({ranges(MC, {0, 7}), MR}), contains("need 3 bounds"));
  CHECK_THROWS_WITH(make({ranges(MC, {0, 8, 7}), MR}), contains("never fall"));
  CHECK_THROWS_WITH(Layout(grid, {-1, 5}), contains("not -1"));
  const Layout sparse_only(grid, {Index{1} << 40, Index{1} << 40});
  CHECK_THROWS_WITH(make_plan(sparse_only, sparse_only, 0), contains("64 bits"));
  CHECK_THROWS_WITH(make({}).owner({7, 0}), contains("outside the 7x5"));
  CHECK_THROWS_WITH(sub_layout(make({}), {3, 3}, {2, 3}), contains("does not fit"));
  CHECK_THROWS_WITH(diagonal_layout(make({blocked(MC, 2), MR})), contains("no layout"));
}
