// This chapter's tiles and slabs and the library's, against what CombBLAS once answered.
#include "crosscheck/combblas_layout.hpp"
#include "cyclic/sparse/slab_view.hpp"
#include "from_scratch.hpp"
#include "harness/replay.hpp"
#include "launch/samples.hpp"

namespace cyclic::test {
namespace {

from_scratch::Triplets mine(const Grid& grid, Size size) {
  return sample::with_repeats(size, grid.rank(), grid.size());
}

from_scratch::Tile my_tile(const Grid& grid, Size size) {
  return from_scratch::assemble(mine(grid, size), crosscheck::combblas_tiles(grid.shape(), size),
                                grid.comm());
}

void tile(Question& question) {
  question.expect(sample::flat(my_tile(question.grid, question.size()).triplets()));
}

void slab(Question& question) {
  const Grid& grid = question.grid;
  const Layout everywhere(grid.shape(), question.size(), {STAR, STAR});
  const int first = question.number();
  const from_scratch::Tile rows = from_scratch::deliver_slab(
      my_tile(grid, everywhere.size()), first, question.number(), everywhere, grid.comm());
  question.expect(sample::flat(rows.triplets()));
}

void transpose(Question& question) {
  const Size size = question.size();
  const DistSparseMatrix<double> a(question.grid, size, mine(question.grid, size));
  const SlabView one_slab(a, Op::Transpose, Slabs::OfRows, size.cols);
  question.expect(sample::flat(one_slab.deliver_to_all(0).triplets()));
}

}  // namespace

TEST_CASE("tiles, slabs and transposes are those recorded from CombBLAS", "[combblas]") {
  replay("11-sparse-matrices", "combblas",
         {{"tile", tile}, {"slab", slab}, {"transpose", transpose}});
}

}  // namespace cyclic::test
