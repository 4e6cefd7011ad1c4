// What each rank holds under the 14 pairs, with every alignment and root, by this chapter's
// formulas and by Elemental.

#include "crosscheck/elemental.hpp"
#include "from_scratch.hpp"
#include "launch/samples.hpp"
#include "launch/verdict.hpp"

using namespace cyclic;

namespace {

// [local-part]
// Elemental has a class for each pair; make_elemental() picks it, and
// calls Align(), SetRoot() and Resize().
std::vector<double> local_part(const Layout& layout, const El::Grid& grid) {
  const auto a = crosscheck::make_elemental<double>(layout, grid);
  std::vector<double> local;
  for (El::Int col = 0; col < a->LocalWidth(); ++col) {
    for (El::Int row = 0; row < a->LocalHeight(); ++row) {
      local.push_back(sample::numbered(a->GlobalRow(row), a->GlobalCol(col)));
    }
  }
  return local;
}
// [/local-part]

std::vector<Distribution> every_alignment(DistPair pair, const GridShape& grid) {
  std::vector<Distribution> rules;
  for (int rows = 0; rows < part_count(pair.rows, grid); ++rows) {
    for (int cols = 0; cols < part_count(pair.cols, grid); ++cols) {
      for (int root = 0; root < root_count(pair, grid); ++root) {
        rules.push_back({aligned(pair.rows, rows), aligned(pair.cols, cols), root});
      }
    }
  }
  return rules;
}

void compare(Verdict& verdict, const Layout& layout, const Grid& grid, const El::Grid& el_grid) {
  verdict.same(concat(layout),
               from_scratch::local_part(layout.size(), layout.distribution(), grid.shape(),
                                        grid.position(), sample::numbered),
               local_part(layout, el_grid));

  const auto a = crosscheck::make_elemental<double>(layout, el_grid);
  verdict.same(concat("the local size of ", layout), concat(layout.local_size(grid.rank())),
               concat(Size{a->LocalHeight(), a->LocalWidth()}));
  verdict.same(concat("the copies of ", layout),
               std::vector{layout.copy_count(), layout.copy_of(grid.rank())},
               std::vector{a->RedundantSize(), a->RedundantRank()});
}

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const El::Environment elemental;

  for (const GridShape& shape : all_grid_shapes(mpi::size(MPI_COMM_WORLD))) {
    const Grid grid(MPI_COMM_WORLD, shape);
    const El::Grid el_grid = crosscheck::to_elemental(grid);
    for (const DistPair pair : all_pairs) {
      for (const Distribution& rule : every_alignment(pair, shape)) {
        for (const Size size : {Size{7, 5}, Size{1, 1}, Size{0, 4}}) {
          compare(verdict, {shape, size, rule}, grid, el_grid);
        }
      }
    }
  }
  return verdict.finish();
}
