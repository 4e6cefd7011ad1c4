#include <numeric>
#include <vector>

#include "cyclic/dense/gather_scatter.hpp"
#include "from_scratch.hpp"
#include "harness/harness.hpp"
#include "support/matrices.hpp"

using namespace cyclic;

namespace {

// The matrix with two more rows of -1 below it: gaps that nobody may read or write.
Matrix<double> with_gaps(const Matrix<double>& matrix) {
  Matrix<double> stored = Matrix<double>::Constant(matrix.rows() + 2, matrix.cols(), -1);
  stored.topRows(matrix.rows()) = matrix;
  return stored;
}

Matrix<double> blank_like(const Matrix<double>& matrix) {
  return Matrix<double>::Constant(matrix.rows(), matrix.cols(), -1);
}

// Both scatters and the gather, against a serial matrix.
void check_moves(const Grid& grid, const Layout& layout, int root) {
  CAPTURE(layout, root);
  const Matrix<double> whole =
      grid.rank() == root ? with_gaps(test::numbered(layout.size())) : Matrix<double>();
  const Matrix<double> part = with_gaps(test::numbered(grid, layout).local());

  for (const auto scatter : {from_scratch::scatter, from_scratch::scatter_padded}) {
    Matrix<double> local = blank_like(part);
    scatter(grid, layout, {whole.data(), whole.rows()}, {local.data(), local.rows()}, root);
    CHECK(local == part);
  }
  Matrix<double> gathered = blank_like(whole);
  from_scratch::gather(grid, layout, {part.data(), part.rows()}, {gathered.data(), gathered.rows()},
                       root);
  CHECK(gathered == whole);
}

}  // namespace

TEST_CASE("the case that the text works by hand") {
  const Layout layout({2, 3}, {5, 4});
  const auto [counts, displacements] = from_scratch::shares_of(layout, 0);
  CHECK(counts == std::vector{6, 4, 3, 2, 3, 2});
  CHECK(displacements == std::vector{0, 6, 10, 13, 15, 18});
  CHECK(from_scratch::slot_size(layout) == 6);

  std::vector<double> offsets(20);
  std::ranges::iota(offsets, 0);
  std::vector<double> packed(4);
  from_scratch::pack({offsets.data(), 5}, layout.held_rows(1), layout.held_cols(1), packed.data());
  CHECK(packed == std::vector<double>{1, 3, 16, 18});
}

TEST_CASE("a row-major matrix packs as its transpose") {
  std::vector<double> row_major(16);
  std::ranges::iota(row_major, 0);
  const Layout layout = transposed(Layout({2, 2}, {4, 4}));
  const int rank = layout.grid().rank_at({0, 1});
  std::vector<double> packed(4);
  from_scratch::pack({row_major.data(), 4}, layout.held_rows(rank), layout.held_cols(rank),
                     packed.data());
  CHECK(packed == std::vector<double>{1, 3, 9, 11});
}

TEST_CASE("every pair, dealt out in any way, goes to and from any root") {
  test::Random random;
  for (const Grid& grid : test::grids()) {
    for (const DistPair pair : all_pairs) {
      const Size size = random.size();
      const Layout layout(grid.shape(), size, random.any_dealing(pair, grid.shape(), size));
      check_moves(grid, layout, random.below(grid.size()));
    }
  }
}

TEST_CASE("most ranks, or all, may hold nothing") {
  const Grid& grid = test::grids().back();
  for (const DistPair pair : all_pairs) {
    for (const Size size : {Size{1, 1}, Size{0, 4}}) {
      check_moves(grid, Layout(grid.shape(), size, {pair.rows, pair.cols}), grid.size() - 1);
    }
  }
}

TEST_CASE("only the root's copy is gathered") {
  for (const Grid& grid : test::grids()) {
    const int root = grid.size() - 1;
    const Size size{5, 4};
    auto matrix = test::numbered(grid, Layout(grid.shape(), size, {MC, STAR}));
    if (grid.position().col != grid.shape().position_of(root).col) matrix.local().setZero();
    Matrix<double> whole(size.rows, size.cols);
    from_scratch::gather(grid, matrix.layout(), {matrix.local().data(), matrix.leading_dimension()},
                         {whole.data(), size.rows}, root);
    if (grid.rank() == root) CHECK(whole == test::numbered(size));
  }
}

TEST_CASE("the library scatters the same parts and gathers the same view") {
  test::Random random;
  for (const Grid& grid : test::grids()) {
    const Layout layout = random.layout(grid.shape(), {7, 8});
    const int root = random.below(grid.size());
    CAPTURE(layout, root);
    const Matrix<double> whole = test::numbered(layout.size());
    DistMatrix<double> ours(grid, layout);
    from_scratch::scatter(grid, layout, {whole.data(), whole.rows()},
                          {ours.local().data(), ours.leading_dimension()}, root);
    CHECK(ours.local() == cyclic::scatter(whole, grid, layout.distribution(), root).local());

    const auto window = view(ours, {1, 2}, {5, 3});
    Matrix<double> block(5, 3);
    from_scratch::gather(grid, window.layout(), {window.local().data(), window.leading_dimension()},
                         {block.data(), block.rows()}, root);
    const Matrix<double> theirs = cyclic::gather(window, root);
    if (grid.rank() != root) continue;
    CHECK(block == whole.block(1, 2, 5, 3));
    CHECK(block == theirs);
  }
}

TEST_CASE("a bad root, or too many elements for an int, throws on every rank") {
  const Grid& grid = test::grids().front();
  const Layout small(grid.shape(), {2, 2});
  const Layout large(grid.shape(), {46341, 46341});
  for (const auto move :
       {from_scratch::gather, from_scratch::scatter, from_scratch::scatter_padded}) {
    CHECK_THROWS_AS(move(grid, small, {}, {}, grid.size()), Error);
    CHECK_THROWS_AS(move(grid, small, {}, {}, -1), Error);
    CHECK_THROWS_AS(move(grid, large, {}, {}, 0), Error);
  }
}
