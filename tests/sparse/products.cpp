#include <limits>

#include "cyclic/dense/row_major_view.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/sparse/generators.hpp"
#include "support.hpp"

namespace cyclic::test {
namespace {

// Half of the time a layout of whole rows, which the algorithms may use as it is.
Layout operand_layout(Random& random, const GridShape& grid, Size size) {
  if (random.below(2) == 0) return random.layout(grid, size);
  if (random.below(4) == 0) return {grid, size, {STAR, STAR}};
  const DistPair pair{random.below(2) == 0 ? VC : VR, STAR};
  return {grid, size, random.any_dealing(pair, grid, size)};
}

template <class T>
void check_product(Random& random, const Grid& grid, SpmmAlgorithm algorithm, Op op,
                   Partition partition) {
  const auto [a, whole] = sparse_case<T>(random, grid, random.size(), partition);
  const Matrix<T> op_a = applied(op, whole);
  const Size b_size{op_a.cols(), random.below(6)};
  const Size c_size{op_a.rows(), b_size.cols};
  const Matrix<T> b_whole = small_matrix<T>(random, b_size);
  const Matrix<T> c_whole = small_matrix<T>(random, c_size);
  const T alpha = small_value<T>(random);
  const T beta = random.below(2) == 0 ? T{0} : small_value<T>(random);
  const Grid& b_grid = random.below(4) == 0 && &grid != &grids().back() ? grids().front() : grid;
  const auto b = spread(b_whole, b_grid, operand_layout(random, b_grid.shape(), b_size));
  auto c = spread(c_whole, grid, operand_layout(random, grid.shape(), c_size));
  const SpmmOptions options{
      algorithm, random.below(2) == 0 ? 1 + random.below(5) : std::numeric_limits<Index>::max()};
  CAPTURE(algorithm, op, options.slab, a.layout(), b.layout(), c.layout(), alpha, beta);

  spmm(op, alpha, a, b, beta, c, options);
  const auto expected = [&](Index row, Index col) {
    T sum{0};
    for (Index k = 0; k < op_a.cols(); ++k) sum += op_a(row, k) * b_whole(k, col);
    return alpha * sum + beta * c_whole(row, col);
  };
  CHECK(wrong_entries(c, expected) == 0);
}

}  // namespace

TEST_CASE("every algorithm matches a serial product, for any op, partition and layouts") {
  Random random;
  for (const SpmmAlgorithm algorithm : spmm_algorithms) {
    for (const Grid& grid : grids()) {
      for (const Partition partition : all_partitions) {
        check_product<double>(random, grid, algorithm, Op::Plain, partition);
        check_product<std::complex<double>>(random, grid, algorithm,
                                            all_ops[random.below(3) > 0 ? 2 : 1], partition);
      }
    }
    check_product<float>(random, grids().back(), algorithm, Op::Adjoint, Partition::Tiles);
    check_product<std::complex<float>>(random, grids().back(), algorithm, Op::Plain,
                                       Partition::Tiles);
  }
}

TEST_CASE("a grid need not be square") {
  const Grid grid;
  std::vector<Triplet<double>> triplets;
  if (grid.rank() == 0) triplets = {{0, 0, 1}, {0, 1, 2}, {1, 0, 3}, {1, 1, 4}};
  const DistSparseMatrix<double> a(grid, {2, 2}, triplets, Partition::Tiles);
  DistMatrix<double> x(grid, {2, 1});
  x.local().setOnes();
  DistMatrix<double> y(grid, {2, 1}, {STAR, STAR});
  CHECK(spmm(Op::Plain, 1, a, x, 0, y) != SpmmAlgorithm::Auto);
  CHECK((y.local() == Eigen::Vector2d(3, 7)));
}

TEST_CASE("a factor of zero lets no NaN through") {
  const Grid& grid = grids().back();
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const std::vector twos(grid.rank() == 0 ? 1 : 0, Triplet<double>{0, 0, 2});
  const DistSparseMatrix<double> a(grid, {2, 2}, twos, Partition::Tiles);
  const auto six_and_zero = [](Index row, Index /*col*/) { return row == 0 ? 6 : 0; };
  for (const SpmmAlgorithm algorithm : spmm_algorithms) {
    for (const Op op : {Op::Plain, Op::Transpose}) {
      for (const Distribution& distribution : {Distribution{VC, STAR}, Distribution{MC, MR}}) {
        DistMatrix<double> x(grid, {2, 1}, distribution);
        DistMatrix<double> y = x;
        x.local().setConstant(3);
        y.local().setConstant(nan);
        spmm(op, 1, a, x, 0, y, {algorithm});
        CHECK(wrong_entries(y, six_and_zero) == 0);
        x.local().setConstant(nan);
        spmm(op, 0, a, x, 1, y, {algorithm});
        CHECK(wrong_entries(y, six_and_zero) == 0);
      }
    }
  }
}

TEST_CASE("a plan outlives its matrix, and runs again and again on views, even in place") {
  const Grid& grid = grids().back();
  Random random;
  for (const Op op : {Op::Plain, Op::Transpose}) {
    for (const Partition partition : all_partitions) {
      auto a = std::optional(sparse_case<double>(random, grid, {13, 13}, partition));
      const Matrix<double> op_a = applied(op, a->whole);
      const Layout layout = matching_layouts(op, a->spread.layout(), 3).c;
      std::vector<double> storage(4 * layout.local_size(grid.rank()).rows, -1);
      const RowMajorView x(grid, layout, storage.data(), 4);
      PlannedSpmm plan(op, a->spread, x, x);
      a.reset();

      Matrix<double> expected = small_matrix<double>(random, layout.size());
      fill(x, std::cref(expected));
      for (const double beta : {0, 1, -2}) {
        plan.run(2, x, beta, x);
        expected = (2 * op_a.lazyProduct(expected) + beta * expected).eval();
        CHECK(wrong_entries(x, expected) == 0);
      }
      for (std::size_t gap = 3; gap < storage.size(); gap += 4) CHECK(storage[gap] == -1);
    }
  }
}

TEST_CASE("a product reads and writes submatrices, and nothing around them") {
  const Grid& grid = grids().back();
  Random random;
  const auto [a, whole] = sparse_case<double>(random, grid, {5, 7}, Partition::Tiles);
  const Matrix<double> before = numbered({9, 6});
  Matrix<double> expected = before;
  expected.block(3, 4, 5, 2) += whole.lazyProduct(before.block(1, 1, 7, 2));
  for (const SpmmAlgorithm algorithm : spmm_algorithms) {
    auto both = numbered(grid, operand_layout(random, grid.shape(), {9, 6}));
    spmm(Op::Plain, 1, a, view(both, {1, 1}, {7, 2}), 1, view(both, {3, 4}, {5, 2}), {algorithm});
    CHECK(wrong_entries(both, expected) == 0);
  }
}

TEST_CASE("mismatched operands throw the same error on every rank") {
  const Grid& grid = grids().front();
  const auto a = random_matrix(grid, {5, 3}, 8);
  DistMatrix<double> b(grid, {3, 2});
  DistMatrix<double> c(grid, {5, 2});
  CHECK_THROWS_WITH(spmm(Op::Transpose, 1, a, b, 0, c),
                    "cannot multiply: A^T is 3x5, so B must have 5 rows, but it is 3x2");
  CHECK_THROWS_WITH(spmm(Op::Plain, 1, a, b, 0, b), "cannot multiply: A B is 5x2, but C is 3x2");
  CHECK_THROWS_AS(spmm(Op::Plain, 1, a, b, 0, c, {.slab = 0}), Error);
  PlannedSpmm plan(Op::Plain, a, b, c);
  CHECK_THROWS_AS(plan.run(1, DistMatrix<double>(grid, {3, 2}, {VC, STAR}), 0, c), Error);
  if (grid.size() == 1) return;
  mpi::set_checked(true);
  CHECK_THROWS_AS(spmm(Op::Plain, 1, a, b, 0, c, {.slab = 1 + grid.rank()}), Error);
  CHECK_THROWS_AS(spmm(Op::Plain, 1, a, DistMatrix<double>(grids().back(), {3, 2}), 0, c), Error);
}

TEST_CASE("algorithms have names") {
  for (const char* name : {"auto", "inner-panel", "outer-panel", "planned"}) {
    CHECK(concat(parse_spmm_algorithm(name)) == name);
  }
  CHECK(parse_spmm_algorithm("Inner_Panel") == SpmmAlgorithm::InnerPanel);
  CHECK_THROWS_WITH(
      parse_spmm_algorithm("summa"),
      "there is no algorithm \"summa\"; choose auto, inner-panel, outer-panel or planned");
}

}  // namespace cyclic::test
