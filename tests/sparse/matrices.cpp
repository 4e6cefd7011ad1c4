#include "cyclic/mpi/reduce.hpp"
#include "cyclic/sparse/generators.hpp"
#include "support.hpp"

namespace cyclic::test {
namespace {

using Complex = std::complex<double>;

// Whether `part` has, in order and once each, just the elements of `whole` that `belongs` accepts.
template <class T, class Belongs>
bool has_exactly(const CompressedRows<T>& part, const Matrix<T>& whole, Belongs belongs) {
  bool right = true;
  for (Index row = 0; row < whole.rows(); ++row) {
    for (Index col = 0; col < whole.cols(); ++col) {
      const GlobalIndex index{row, col};
      right = right && part.at(index) == (belongs(index) ? whole(row, col) : T{0});
    }
  }
  std::pair<Index, Index> previous{-1, -1};
  for (const auto& [row, col, value] : part.triplets()) {
    right = right && belongs({row, col}) && previous < std::pair(row, col);
    previous = {row, col};
  }
  return right;
}

template <class T>
std::vector<Triplet<T>> everything(const DistSparseMatrix<T>& matrix) {
  return SlabView(matrix, Op::Plain, Slabs::OfRows, max_length).deliver_to_all(0).triplets();
}

}  // namespace

TEST_CASE("compressed rows sort their entries, sum repeats and skip empty rows") {
  for (const Index far : {Index{5}, Index{1} << 50}) {
    const auto matrix = compress<double>({{far, 3, 1}, {2, far, 2}, {far, 0, 4}, {far, 3, 8}});
    CHECK(matrix.rows == std::vector<Index>{2, far});
    CHECK(matrix.starts == std::vector<Index>{0, 1, 3});
    CHECK(matrix.cols == std::vector<Index>{far, 0, 3});
    CHECK(matrix.values == std::vector<double>{2, 4, 9});
    CHECK(transposed(matrix).triplets() ==
          std::vector<Triplet<double>>{{0, far, 4}, {3, far, 9}, {far, 2, 2}});
  }
}

TEST_CASE("triplets from any rank reach their tile") {
  Random random;
  for (const Grid& grid : grids()) {
    for (const Partition partition : all_partitions) {
      const auto [a, whole] = sparse_case<Complex>(random, grid, random.size(), partition);
      CAPTURE(a.layout());
      const Layout& layout = a.layout();
      CHECK(has_exactly(a.local(), whole,
                        [&](GlobalIndex at) { return layout.holds(grid.rank(), at); }));
      CHECK(a.nonzeros() == mpi::all_reduce(a.local().nonzeros(), std::plus{}, grid.comm()));
    }
  }
}

TEST_CASE("a single entry in the last row belongs to the last part") {
  const Grid& grid = grids().front();
  for (const int exponent : {8, 16, 24, 32}) {
    const Index height = (Index{1} << exponent) + 1;
    std::vector<Triplet<double>> triplets;
    if (grid.rank() == 0) triplets.push_back({height - 1, 0, 1});
    const DistSparseMatrix<double> a(grid, {height, height}, triplets);
    CAPTURE(height);
    CHECK(a.local().nonzeros() == (grid.rank() == grid.size() - 1 ? 1 : 0));
  }
}

TEST_CASE("block rows start at the quantiles of the triplets, however skewed") {
  const Grid& grid = grids().back();
  Random random;
  std::vector<Index> heights{1, 70000, max_length};
  for (const int exponent : {8, 16, 24, 31, 32, 40, 48, 56}) {
    const Index power = Index{1} << exponent;
    heights.insert(heights.end(), {power - 1, power, power + 1, power + power / 256 - 1});
  }
  for (const Index height : heights) {
    CAPTURE(height);
    std::vector<Index> rows;
    std::vector<Triplet<float>> mine;
    for (Index col = 0; col < 500; ++col) {
      rows.push_back(height - 1 - (random.below(height) >> random.below(30)));
      if (col % 2 * (grid.size() - 1) == grid.rank()) mine.push_back({rows.back(), col, 1});
    }
    std::ranges::sort(rows);
    const DistSparseMatrix<float> a(grid, {height, max_length}, mine);
    CHECK(a.nonzeros() == 500);
    for (int part = 1; part < grid.size(); ++part) {
      CHECK(a.layout().rows().axis().bounds[part] == rows[500 * part / grid.size()]);
    }
  }
}

TEST_CASE("memory follows the nonzeros and not the size") {
  constexpr Index side = 3'000'000'000;
  for (const Partition partition : all_partitions) {
    const Index peak = peak_heap([&] {
      const auto a = random_matrix(grids().back(), {side, side}, 100, 1, partition);
      const SlabView columns(a, Op::Plain, Slabs::OfColumns, side / 2);
      CHECK(columns.deliver_to_all(0).nonzeros() + columns.deliver_to_all(1).nonzeros() == 100);
    });
    CHECK(peak < 200'000);
  }
}

TEST_CASE("assembly needs less memory on a rank as ranks are added") {
  const Grid& grid = grids().front();
  constexpr Index draws = 120'000;
  const Index peak = peak_heap([&] { random_matrix(grid, {10'000, 10'000}, draws); });
  CHECK(peak < 3 * Index{sizeof(Triplet<double>)} * draws / grid.size());
}

TEST_CASE("bad triplets and sizes on one rank throw on all") {
  const Grid& grid = grids().back();
  const bool last = grid.rank() == grid.size() - 1;
  using Sparse = DistSparseMatrix<double>;
  for (const Triplet<double> bad : {Triplet<double>{3, 0, 1}, {0, 4, 1}, {-1, 0, 1}, {0, -1, 1}}) {
    CHECK_THROWS_WITH(Sparse(grid, {3, 4}, std::vector(last ? 1 : 0, bad)),
                      concat("the entry (", bad.row, ',', bad.col, ") lies outside a 3x4 matrix"));
  }
  CHECK_THROWS_AS(Sparse(grid, {-1, 4}, {}), Error);
  if (grid.size() > 1) CHECK_THROWS_AS(Sparse(grid, {last ? 2 : 3, 4}, {}), Error);
  CHECK_THROWS_AS(stencil_matrix(grid, {0, 3}), Error);
  CHECK_THROWS_AS(stencil_matrix(grid, {max_length, max_length}), Error);
  CHECK_THROWS_AS(random_matrix(grid, {0, 3}, 1), Error);
  CHECK_THROWS_AS(random_matrix(grid, {3, 3}, -1), Error);
  CHECK_THROWS_AS(rmat_matrix(grid, 32, 1), Error);
}

TEST_CASE("generators give the same matrix on any number of ranks") {
  const Grid alone(MPI_COMM_SELF);
  const Grid& grid = grids().back();
  for (const Partition partition : all_partitions) {
    CHECK(everything(stencil_matrix(grid, {4, 3, 2}, partition)) ==
          everything(stencil_matrix(alone, {4, 3, 2})));
    CHECK(everything(random_matrix<Complex>(grid, {9, 7}, 200, 5, partition)) ==
          everything(random_matrix<Complex>(alone, {9, 7}, 200, 5)));
    CHECK(everything(rmat_matrix<float>(grid, 4, 900, 5, partition)) ==
          everything(rmat_matrix<float>(alone, 4, 900, 5)));
  }
  CHECK(everything(rmat_matrix(alone, 4, 50, 1)) != everything(rmat_matrix(alone, 4, 50, 2)));

  const auto stencil = stencil_matrix(alone, {4, 3});
  CHECK(stencil.nonzeros() == 12 + 2 * (3 * 3 + 4 * 2));
  CHECK(stencil.local().triplets(4, 5) ==
        std::vector<Triplet<double>>{{4, 0, -1}, {4, 4, 4}, {4, 5, -1}, {4, 8, -1}});

  // The top half gets 76 draws in 100 of R-MAT's, and 50 of uniform ones.
  constexpr Index side = Index{1} << 24;
  const auto in_top_half = [](const auto& a) {
    return std::ssize(a.local().triplets(0, side / 2));
  };
  CHECK(std::abs(in_top_half(rmat_matrix(alone, 24, 4000)) - 3040) < 120);
  CHECK(std::abs(in_top_half(random_matrix(alone, {side, side}, 4000)) - 2000) < 120);
}

TEST_CASE("slabs of rows or columns of op(A) go to the owners in any layout") {
  Random random;
  for (const Op op : all_ops) {
    for (const Slabs slabs : {Slabs::OfRows, Slabs::OfColumns}) {
      for (const Partition partition : all_partitions) {
        const Grid& grid = grids()[random.below(grids().size())];
        const auto [a, whole] = sparse_case<Complex>(random, grid, {11, 7}, partition);
        const Matrix<Complex> expected = applied(op, whole);
        const Index thickness = 2 + random.below(5);
        const SlabView view(a, op, slabs, thickness);
        const Layout layout = random.layout(grid.shape(), view.size());
        CAPTURE(op, slabs, thickness, a.layout(), layout);
        CHECK(view.end(view.count() - 1) ==
              (slabs == Slabs::OfRows ? expected.rows() : expected.cols()));
        for (Index slab = 0; slab < view.count(); ++slab) {
          CHECK(has_exactly(view.deliver(slab, layout), expected, [&](GlobalIndex at) {
            const Index line = slabs == Slabs::OfRows ? at.row : at.col;
            return line / thickness == slab && layout.holds(grid.rank(), at);
          }));
        }
        const GlobalIndex at{random.below(expected.rows()), random.below(expected.cols())};
        CHECK(view.at(at) == expected(at.row, at.col));
      }
    }
  }
}

TEST_CASE("a slab view refuses what does not exist") {
  const auto a = random_matrix(grids().back(), {5, 3}, 8);
  const SlabView view(a, Op::Transpose, Slabs::OfRows, 2);
  CHECK_THROWS_AS(SlabView(a, Op::Plain, Slabs::OfRows, 0), Error);
  CHECK_THROWS_WITH(view.deliver_to_all(2), "there is no slab 2 among 2");
  CHECK_THROWS_WITH(view.at({4, 0}), "element (4,0) is outside the 3x5 matrix");
  CHECK_THROWS_AS(view.deliver(0, a.layout()), Error);
}

}  // namespace cyclic::test
