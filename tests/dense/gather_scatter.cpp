#include "cyclic/dense/gather_scatter.hpp"

#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"
#include "support/matrices.hpp"

using namespace cyclic;
using namespace cyclic::test;

TEST_CASE("scatter and gather, for any layout and roots") {
  Random random;
  for (const Grid& grid : grids()) {
    for (const DistPair pair : all_pairs) {
      const Size size = random.size();
      const Distribution distribution = random.any_dealing(pair, grid.shape(), size);
      const int source = random.below(grid.size());
      const int sink = random.below(grid.size());
      CAPTURE(grid.shape(), size, distribution, source, sink);
      const Matrix<double> whole = numbered(size);

      const DistMatrix matrix =
          scatter(grid.rank() == source ? whole : Matrix<double>(), grid, distribution, source);
      CHECK(matrix.size() == size);
      CHECK(wrong_entries(matrix, entry<double>) == 0);
      CHECK(gather(matrix, sink) == (grid.rank() == sink ? whole : Matrix<double>()));
      CHECK(all_gather(matrix) == whole);
    }
  }
}

TEST_CASE("scatter takes blocks, row-major matrices and expressions") {
  const Grid grid;
  const Matrix<double> whole = numbered({9, 8});
  const Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> by_rows = whole;
  CHECK(all_gather(scatter(whole.block(2, 1, 5, 4), grid)) == whole.block(2, 1, 5, 4));
  CHECK(all_gather(scatter(by_rows, grid)) == whole);
  CHECK(all_gather(scatter(whole.row(3), grid)) == whole.row(3));
  CHECK(all_gather(scatter(2 * whole.transpose(), grid)) == 2 * whole.transpose());
}

TEST_CASE("a grid on some of the ranks") {
  const mpi::Comm half = mpi::split(MPI_COMM_WORLD, world_rank() % 2, 0);
  const Matrix<int> whole = numbered<int>({5, 4 + world_rank() % 2});
  CHECK(all_gather(scatter(whole, Grid(half.get()), {VR, STAR})) == whole);
}

TEST_CASE("a bad root throws on every rank") {
  const Grid grid;
  const DistMatrix<double> matrix(grid, {3, 3});
  CHECK_THROWS_WITH(gather(matrix, grid.size()), contains("out of range"));
  CHECK_THROWS_WITH(scatter(Matrix<double>(), grid, {}, -1), contains("out of range"));
  mpi::set_checked(true);
  if (grid.size() > 1) CHECK_THROWS_WITH(gather(matrix, grid.rank()), contains("disagree"));
}
