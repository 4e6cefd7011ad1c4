// Assembly, tiles, slabs and files, by this chapter's code and by CombBLAS, on a square number of
// ranks. Given Matrix Market files, it also prints what each library reads from them.
#include "course/matrix_archive/matrix_input.hpp"
#include "crosscheck/combblas.hpp"
#include "cyclic/sparse/slab_view.hpp"
#include "from_scratch.hpp"
#include "launch/samples.hpp"
#include "launch/verdict.hpp"

using namespace cyclic;
using crosscheck::triplets_of;
using sample::flat;
using Theirs = crosscheck::CombblasMatrix<double>;

namespace {

// [slab]
// The slab stays in A's tiles, and keeps A's size.
Theirs row_slab(Theirs& a, Index first, Index end) {
  const auto outside = [&](const auto& entry) {
    const Index row = std::get<0>(entry);
    return row < first || row >= end;
  };
  return a.PruneI(outside, /*inPlace=*/false);
}
// [/slab]

void compare(Verdict& verdict, Size size, const Grid& grid,
             const crosscheck::CombblasGrid& their_grid) {
  const auto mine = sample::with_repeats(size, grid.rank(), grid.size());
  const Layout tiles = crosscheck::combblas_tiles(grid.shape(), size);
  const from_scratch::Tile ours = from_scratch::assemble(mine, tiles, grid.comm());
  Theirs a = crosscheck::to_combblas(size, mine, their_grid);
  verdict.same(concat("my tile of ", tiles), flat(ours.triplets()), flat(triplets_of(a)));

  const DistSparseMatrix<double> library(grid, size, mine);
  const SlabView slabs(library, Op::Plain, Slabs::OfRows, 3);
  for (Index slab = 0; slab < slabs.count(); ++slab) {
    const std::string what = concat("slab ", slab, " of ", tiles);
    Theirs theirs = row_slab(a, slabs.first(slab), slabs.end(slab));
    const std::vector<double> expected = flat(triplets_of(theirs));
    verdict.same(what, flat(from_scratch::row_slab(ours, slabs.first(slab), slabs.end(slab))),
                 expected);
    verdict.same(what + " in the library", flat(slabs.deliver(slab, tiles).triplets()), expected);
  }
}

// Printed and not compared, since CombBLAS does not mirror a skew-symmetric file.
void show_file(const std::string& path, const Grid& grid,
               const crosscheck::CombblasGrid& their_grid) {
  const MatrixInput input(path, grid);
  // First, since it throws for a bad file.
  const auto ours = read_sparse<double>(input.get_file(), grid);
  Theirs theirs(their_grid);
  theirs.ParallelReadMM(input.get_file().path, /*onebased=*/true, std::plus<>());

  const auto print = [&](const char* who, const DistSparseMatrix<double>& matrix) {
    const auto top = SlabView(matrix, Op::Plain, Slabs::OfRows, 4).deliver_to_all(0).triplets();
    if (grid.rank() != 0) return;
    std::cout << who;
    for (const auto& [row, col, value] : top)
      std::cout << "  " << GlobalIndex{row, col} << ' ' << value;
    std::cout << '\n';
  };
  print("We read:       ", ours);
  print("CombBLAS reads:", crosscheck::from_combblas(theirs, grid));
}

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const Grid grid(MPI_COMM_WORLD, crosscheck::combblas_shape(mpi::size(MPI_COMM_WORLD)));
  const crosscheck::CombblasGrid their_grid = crosscheck::to_combblas(grid);

  for (const Size size : {Size{11, 8}, Size{20, 23}, Size{1, 2}}) {
    compare(verdict, size, grid, their_grid);
  }
  for (int file = 1; file < argc; ++file) show_file(argv[file], grid, their_grid);
  return verdict.finish();
}
