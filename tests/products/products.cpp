#include "cyclic/dense/products.hpp"

#include <array>
#include <limits>

#include "cyclic/dense/row_major_view.hpp"
#include "cyclic/mpi/agree.hpp"
#include "support/matrices.hpp"

using namespace cyclic;
using namespace cyclic::test;

namespace {

using Complex = std::complex<double>;
using enum Op;

constexpr std::array all_ops{Plain, Transpose, Adjoint};
constexpr std::array all_methods{Stationary::A, Stationary::B, Stationary::C, Stationary::Auto};
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// Small whole numbers, whose sums are exact in any order.
template <class T>
T whole_number(Random& random) {
  const auto real = static_cast<T>(random.below(9) - 4);
  if constexpr (Eigen::NumTraits<T>::IsComplex) return real + T(0, random.below(9) - 4);
  return real;
}

// A matrix, both whole and dealt out, and a part of it that is the operand.
template <class T>
struct Subject {
  Matrix<T> whole;
  DistMatrix<T> dealt;
  GlobalIndex corner;
  Size size;

  auto part() { return view(dealt, corner, size); }

  T at(Op op, Index row, Index col) const {
    if (op != Plain) std::swap(row, col);
    const T value = whole(corner.row + row, corner.col + col);
    return op == Adjoint ? Eigen::numext::conj(value) : value;
  }
};

// One whose op() has `size`.
template <class T>
Subject<T> subject(Random& random, const Grid& grid, DistPair pair, Size size, Op op = Plain) {
  if (op != Plain) std::swap(size.rows, size.cols);
  const GlobalIndex corner{random.below(3), random.below(3)};
  const Size outer{size.rows + 2, size.cols + 2};
  Matrix<T> whole(outer.rows, outer.cols);
  std::generate_n(whole.data(), whole.size(), [&] { return whole_number<T>(random); });
  DistMatrix<T> dealt(grid, outer, random.any_dealing(pair, grid.shape(), outer));
  fill(dealt, [&](Index row, Index col) { return whole(row, col); });
  return {whole, dealt, corner, size};
}

// The whole of c after the product, by the definition.
template <class T>
Matrix<T> by_definition(Op op_a, Op op_b, T alpha, const Subject<T>& a, const Subject<T>& b, T beta,
                        const Subject<T>& c) {
  Matrix<T> result = c.whole;
  const Index depth = op_a == Plain ? a.size.cols : a.size.rows;
  for (Index col = 0; col < c.size.cols; ++col) {
    for (Index row = 0; row < c.size.rows; ++row) {
      T sum{};
      for (Index k = 0; k < depth; ++k) sum += a.at(op_a, row, k) * b.at(op_b, k, col);
      result(c.corner.row + row, c.corner.col + col) = alpha * sum + beta * c.at(Plain, row, col);
    }
  }
  return result;
}

DistPair any_pair(Random& random) { return all_pairs[random.below(all_pairs.size())]; }

// Any grid on the world's ranks in their own order.
const Grid& any_grid(Random& random) { return grids()[random.below(grids().size() - 1)]; }

// A product of random views, whose stationary matrix has `pair`. Returns the wrong entries of C.
template <class T>
Index try_gemm(Random& random, const Grid& grid, DistPair pair, GemmOptions options, Size size,
               Index depth) {
  const Op op_a = all_ops[random.below(3)];
  const Op op_b = all_ops[random.below(3)];
  const T alpha = whole_number<T>(random);
  const T beta = whole_number<T>(random);
  const auto pair_of = [&](Stationary matrix) {
    return options.stationary == matrix ? pair : any_pair(random);
  };
  auto a = subject<T>(random, grid, pair_of(Stationary::A), {size.rows, depth}, op_a);
  auto b = subject<T>(random, grid, pair_of(Stationary::B), {depth, size.cols}, op_b);
  auto c = subject<T>(random, grid, pair_of(Stationary::C), size);
  gemm(op_a, op_b, alpha, a.part(), b.part(), beta, c.part(), options);
  return wrong_entries(c.dealt, by_definition(op_a, op_b, alpha, a, b, beta, c));
}

}  // namespace

TEST_CASE("gemm with each pair stationary, for views in any layouts") {
  Random random;
  std::size_t turn = 0;
  for (const DistPair pair : all_pairs) {
    for (const Stationary stationary : {Stationary::A, Stationary::B, Stationary::C}) {
      for (int trial = 0; trial < 2; ++trial) {
        const Grid& grid = grids()[turn++ % grids().size()];
        const GemmOptions options{stationary, 3 + random.below(8)};
        const Size size = random.size();
        const Index depth = random.size().rows;
        CAPTURE(grid.shape(), pair, stationary, options.panel_width, size, depth);
        CHECK(try_gemm<Complex>(random, grid, pair, options, size, depth) == 0);
      }
    }
  }
}

TEMPLATE_TEST_CASE("gemm for each scalar, at sizes that reach the blocked kernels", "", float,
                   double, std::complex<float>, Complex, int, Index) {
  Random random;
  for (const Stationary stationary : all_methods) {
    CAPTURE(stationary);
    CHECK(try_gemm<TestType>(random, any_grid(random), {MC, MR}, {stationary}, {29, 23}, 26) == 0);
  }
}

TEST_CASE("gemv for each pair and op, with rows or columns as vectors, across grids") {
  Random random;
  for (const DistPair pair : all_pairs) {
    for (const Op op : all_ops) {
      for (int trial = 0; trial < 2; ++trial) {
        const Grid& grid = any_grid(random);
        const Size size = random.size();
        const Op op_x = all_ops[random.below(2)];
        const auto alpha = whole_number<Complex>(random);
        const auto beta = whole_number<Complex>(random);
        CAPTURE(grid.shape(), pair, op, size, op_x);
        auto a = subject<Complex>(random, grid, pair, size, op);
        const Grid& x_grid = any_grid(random);
        auto x = subject<Complex>(random, x_grid, any_pair(random), {size.cols, 1}, op_x);
        const Grid& y_grid = any_grid(random);
        auto y = subject<Complex>(random, y_grid, any_pair(random), {size.rows, 1});
        const DistView column = y.part();
        if (random.below(2) == 0) {
          gemv(op, alpha, a.part(), x.part(), beta, column);
        } else {
          gemv(op, alpha, a.part(), x.part(), beta, transposed_view(column));
        }
        CHECK(wrong_entries(y.dealt, by_definition(op, op_x, alpha, a, x, beta, y)) == 0);
      }
    }
  }
}

TEST_CASE("operands that are stored by rows") {
  Random random;
  for (const Stationary stationary : all_methods) {
    const Grid& grid = any_grid(random);
    auto a = subject<Complex>(random, grid, {MC, MR}, {12, 9});
    auto b = subject<Complex>(random, grid, {MR, MC}, {9, 14}, Adjoint);
    auto c = subject<Complex>(random, grid, {MC, MR}, {12, 14});
    const DistView a_part = a.part();
    const DistView b_part = b.part();
    const DistView c_part = c.part();
    gemm(Adjoint, Plain, 2, transposed_view(b_part), transposed_view(a_part), 3,
         transposed_view(c_part), {stationary, 5});
    CHECK(wrong_entries(c.dealt, by_definition<Complex>(Plain, Adjoint, 2, a, b, 3, c)) == 0);
  }
}

TEST_CASE("the output may be an input") {
  Random random;
  for (const Stationary stationary : all_methods) {
    auto a = subject<int>(random, any_grid(random), {MC, MR}, {7, 7});
    auto shifted = a;
    shifted.corner = {(a.corner.row + 1) % 3, a.corner.col};
    gemm(Plain, Transpose, 2, a.part(), a.part(), 0, view(a.dealt, shifted.corner, a.size),
         {stationary, 2});
    CHECK(wrong_entries(a.dealt, by_definition(Plain, Transpose, 2, a, a, 0, shifted)) == 0);
  }
  auto a = subject<int>(random, grids().front(), {STAR, STAR}, {7, 7});
  auto column = a;
  column.size.cols = 1;
  const DistView x = view(a.dealt, a.corner, column.size);
  gemv(Plain, 1, a.part(), x, 0, x);
  CHECK(wrong_entries(a.dealt, by_definition(Plain, Plain, 1, a, column, 0, column)) == 0);
}

TEST_CASE("a beta of 0 never reads the output, nor an alpha of 0 the inputs") {
  const auto all_nan = [](Index /*row*/, Index /*col*/) { return not_a_number; };
  const auto times = [](double factor) {
    return [factor](Index row, Index /*col*/) { return row == 0 ? factor : 0.0; };
  };
  const Grid& grid = grids()[grids().size() / 2];
  for (const DistPair pair : {DistPair{MC, MR}, {VC, STAR}, {STAR, MD}, {STAR, STAR}}) {
    CAPTURE(pair);
    DistMatrix<double> a(grid, {2, 1}, {pair.rows, pair.cols});
    DistMatrix<double> x = zeros_like<double>(a, {1, 1});
    DistMatrix<double> y = a;
    fill(a, times(2));
    fill(x, times(3));
    fill(y, all_nan);
    gemv(Plain, 1, a, x, 0, y);
    CHECK(wrong_entries(y, times(6)) == 0);
    for (const Stationary stationary : all_methods) {
      fill(y, all_nan);
      gemm(Plain, Plain, 1, view(a, {0, 0}, {2, 0}), view(x, {0, 0}, {0, 1}), 0, y, {stationary});
      CHECK(wrong_entries(y, times(0)) == 0);
      fill(y, all_nan);
      gemm(Plain, Plain, 1, a, x, 0, y, {stationary});
      CHECK(wrong_entries(y, times(6)) == 0);
    }
    fill(a, all_nan);
    gemv(Plain, 0, a, x, 2, y);
    gemm(Plain, Plain, 0, a, x, 2, y);
    CHECK(wrong_entries(y, times(24)) == 0);
  }
}

TEST_CASE("a 2x2 matrix times ones, on every grid") {
  for (const Grid& grid : grids()) {
    DistMatrix<int> a(grid, {2, 2});
    DistMatrix<int> x(grid, {2, 1});
    DistMatrix<int> y(grid, {2, 1});
    fill(a, [](Index row, Index col) { return static_cast<int>(1 + 2 * row + col); });
    fill(x, [](Index /*row*/, Index /*col*/) { return 1; });
    gemv(Plain, 1, a, x, 0, y);
    CHECK(wrong_entries(y, [](Index row, Index /*col*/) { return row == 0 ? 3 : 7; }) == 0);
  }
}

TEST_CASE("bad products throw on every rank, and leave the output alone") {
  const Grid& grid = grids().front();
  const DistMatrix<double> a(grid, {3, 4});
  const DistMatrix<double> x(grid, {4, 1});
  DistMatrix c = numbered(grid, Layout(grid.shape(), {3, 3}));
  const DistView y = view(c, {0, 0}, {3, 1});
  CHECK_THROWS_WITH(gemm(Plain, Plain, 1, a, a, 0, c), contains("3x4 op(A) by a 3x4 op(B)"));
  CHECK_THROWS_WITH(gemm(Transpose, Plain, 1, a, a, 0, c), contains("to give a 3x3 C"));
  CHECK_THROWS_WITH(gemm(Plain, Adjoint, 1, a, a, 0, c, {.panel_width = 0}), contains("at least"));
  CHECK_THROWS_WITH(gemv(Transpose, 1, a, x, 0, y), contains("x of 3 and y of 4"));
  CHECK_THROWS_WITH(gemv(Plain, 1, a, x, 0, c), contains("4x1 and 3x3"));
  if (world_size() > 1) {
    mpi::set_checked(true);
    CHECK_THROWS_WITH(gemv(Plain, world_rank(), a, x, 0, y), contains("disagree"));
    const DistMatrix<double> backwards(grids().back(), {4, 3});
    CHECK_THROWS_WITH(gemm(Plain, Plain, 1, a, backwards, 0, c), contains("another order"));
  }
  CHECK(wrong_entries(c, entry<double>) == 0);
}
