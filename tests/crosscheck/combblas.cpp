// The conversions of crosscheck/combblas.hpp, against dense serial matrices.
#include "crosscheck/combblas.hpp"

#include "cyclic/dense/gather_scatter.hpp"
#include "io/files.hpp"
#include "support/matrices.hpp"

namespace cyclic::test {
namespace {

using namespace crosscheck;

// Every rank's triplets, added into one dense matrix. Collective.
template <class T>
Matrix<T> summed(Size size, const std::vector<Triplet<T>>& triplets) {
  Matrix<T> whole = Matrix<T>::Zero(size.rows, size.cols);
  for (const auto& [row, col, value] : triplets) whole(row, col) += value;
  mpi::all_reduce(std::span(whole.data(), whole.size()), std::plus{}, MPI_COMM_WORLD);
  return whole;
}

template <class T>
void check_both_ways(const Grid& grid, const CombblasGrid& their_grid, Size size, T unit) {
  CAPTURE(grid.shape(), size);
  Random mine(world_rank());
  std::vector<Triplet<T>> triplets(size.elements() == 0 ? 0 : mine.below(12));
  for (auto& [row, col, value] : triplets) {
    row = mine.below(size.rows);
    col = mine.below(size.cols);
    value = unit * entry<T>(row, col);
  }
  const Matrix<T> expected = summed(size, triplets);

  for (const Partition partition : {Partition::BlockRows, Partition::Tiles}) {
    const DistSparseMatrix<T> ours(grid, size, triplets, partition);
    auto theirs = to_combblas(ours, their_grid);
    const Layout tiles = layout_of(theirs);
    CHECK(tiles.size() == size);
    CHECK(theirs.getnnz() == ours.nonzeros());
    CHECK(tiles.local_size(grid.rank()) == Size{theirs.getlocalrows(), theirs.getlocalcols()});
    CHECK((summed(size, triplets_of(theirs)) == expected));
    const DistSparseMatrix<T> back = from_combblas(theirs, grid, partition);
    CHECK(back.layout().pair() == ours.layout().pair());
    CHECK((summed(back.size(), back.local().triplets()) == expected));
  }
}

}  // namespace

TEST_CASE("sparse matrices go both ways, from grids of any shape, real and complex") {
  Random random;
  for (const Grid& grid : grids()) {
    const CombblasGrid their_grid = to_combblas(grid);
    for (const Size size : {Size{11, 8}, Size{1, 1}, Size{0, 4}, random.size()}) {
      check_both_ways<double>(grid, their_grid, size, 1);
      check_both_ways<std::complex<double>>(grid, their_grid, size, {2, -1});
    }
  }
}

TEST_CASE("a vector is read and written in CombBLAS's storage") {
  const CombblasGrid their_grid = to_combblas(grids().back());
  const Grid grid = from_combblas(their_grid);
  CHECK(grid.position() ==
        GridPosition{their_grid->GetRankInProcCol(), their_grid->GetRankInProcRow()});
  for (const Index length : {0, 1, 5, 23}) {
    combblas::FullyDistVec<Index, double> vector(their_grid);
    vector.iota(length, 1);
    CHECK((all_gather(view_of(std::as_const(vector), grid)) == numbered({length, 1})));
    view_of(vector, grid).local() *= 2;
    for (Index row = 0; row < length; ++row) CHECK(vector.GetElement(row) == 2 * entry(row, 0));
  }
}

TEST_CASE("the guide's listing") {
  // [guide]
  const Grid grid;
  std::vector<Triplet<double>> mine;
  if (grid.rank() == 0) mine = {{0, 4, 1.5}, {2, 1, -2.0}};
  const DistSparseMatrix<double> a(grid, {3, 5}, mine);

  auto theirs = crosscheck::to_combblas(a, crosscheck::to_combblas(grid));
  theirs.Transpose();
  const DistSparseMatrix<double> b = crosscheck::from_combblas(theirs, grid);
  // [/guide]
  const Matrix<double> turned = summed(a.size(), mine).transpose();
  CHECK((summed(b.size(), b.local().triplets()) == turned));
}

TEST_CASE("what CombBLAS cannot hold is refused on every rank") {
  const Grid& grid = grids().front();
  const CombblasGrid their_grid = to_combblas(grid);
  check_refusal("square number of ranks", [] { combblas_shape(6); });
  std::vector<Triplet<double>> outside;
  if (world_rank() == world_size() - 1) outside.push_back({3, 0, 1});
  check_refusal("outside the 3x3", [&] { to_combblas({3, 3}, outside, their_grid); });
  if (world_size() == 1) return;

  auto theirs = to_combblas<double>({3, 3}, {}, their_grid);
  check_refusal("number them differently", [&] { from_combblas(theirs, grids().back()); });
  const combblas::FullyDistVec<Index, double> vector(their_grid, 3, 0);
  check_refusal("cannot be used on", [&] { view_of(vector, grid); });
}

}  // namespace cyclic::test
