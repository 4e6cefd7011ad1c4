// Matrix-vector and matrix-matrix products, by this chapter's code, by the library and by
// Elemental. The sums are taken in other orders, so they may differ by rounding_bound().
#include <El-lite.hpp>
#include <El/blas_like/level2.hpp>
#include <El/blas_like/level3.hpp>
#include <iostream>

#include "crosscheck/elemental.hpp"
#include "cyclic/dense/gather_scatter.hpp"
#include "cyclic/dense/products.hpp"
#include "launch/samples.hpp"
#include "launch/verdict.hpp"
#include "on_matrices.hpp"

using namespace cyclic;
using crosscheck::local_of;
using crosscheck::to_elemental;
using from_scratch::filled;
using Complex = std::complex<double>;
using Theirs = El::ElementalMatrix<double>;

namespace {

// [summa]
void summa(const Theirs& a, const Theirs& b, Theirs& c, int width) {
  El::SetBlocksize(width);  // For the whole process.
  El::Gemm(El::NORMAL, El::NORMAL, 1.0, a, b, 1.0, c, El::GEMM_SUMMA_C);
}
// [/summa]

void compare_gemv(Verdict& verdict, Op op, El::Orientation orientation, DistPair pair,
                  const Grid& grid, const El::Grid& el_grid) {
  const GridShape& shape = grid.shape();
  const Complex alpha(0.7, -0.2);
  const Complex beta(-1.3, 0.4);
  const auto entry = sample::complex(sample::inexact);
  const auto a = filled(grid, {shape, {23, 17}, {pair.rows, pair.cols}}, entry);
  const Layout op_a = op == Op::Plain ? a.layout() : transposed(a.layout());
  const auto x = filled(grid, {shape, {op_a.size().cols, 1}, {op_a.pair().cols, STAR}}, entry);
  auto y = filled(grid, {shape, {op_a.size().rows, 1}, {op_a.pair().rows, STAR}}, entry);

  const auto theirs = to_elemental(y, el_grid);
  El::Gemv<El::Complex<double>>(orientation, alpha, *to_elemental(a, el_grid),
                                *to_elemental(x, el_grid), beta, *theirs);

  const std::string what = concat("gemv ", El::OrientationToChar(orientation), " of ", a.layout());
  const double bound = sample::rounding_bound(x.size().rows, abs(alpha), abs(beta), 2);
  verdict.close(what, from_scratch::gemv_of(op, alpha, a, x, beta, y), local_of(*theirs), bound);
  gemv(op, alpha, a, x, beta, y);
  verdict.close(what + " in the library", y.local(), local_of(*theirs), bound);
}

void compare_summa(Verdict& verdict, Size size, Index depth, const Grid& grid,
                   const El::Grid& el_grid) {
  const auto a = filled(grid, {grid.shape(), {size.rows, depth}}, sample::inexact);
  const auto b = filled(grid, {grid.shape(), {depth, size.cols}}, sample::inexact);
  auto c = filled(grid, {grid.shape(), size}, sample::inexact);

  const auto theirs = to_elemental(c, el_grid);
  summa(*to_elemental(a, el_grid), *to_elemental(b, el_grid), *theirs, 4);

  const std::string what = concat("SUMMA into ", c.layout());
  const double bound = sample::rounding_bound(depth, 1, 1);
  verdict.close(what, from_scratch::summa_of(a, b, c, 4), local_of(*theirs), bound);
  gemm(Op::Plain, Op::Plain, 1, a, b, 1, c);
  verdict.close(what + " in the library", c.local(), local_of(*theirs), bound);
}

// With beta = 0 the old y is not to be read, so the answer is A x, which is (6, 0).
void compare_beta_zero(Verdict& verdict, const Grid& grid) {
  const El::Grid el_grid = to_elemental(grid);
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const auto a = scatter(Eigen::Vector2d(2, 0), grid);
  const auto x = scatter(Matrix<double>::Constant(1, 1, 3), grid);
  auto y = scatter(Eigen::Vector2d(nan, nan), grid);

  const auto theirs = to_elemental(y, el_grid);
  El::Gemv(El::NORMAL, 1.0, *to_elemental(a, el_grid), *to_elemental(x, el_grid), 0.0, *theirs);
  gemv(Op::Plain, 1, a, x, 0, y);
  verdict.same("beta = 0", y.local(), local_of(*theirs));
  const Matrix<double> ours = all_gather(y);
  require(ours == all_gather(a) * all_gather(x), "we let a NaN through");
  if (grid.rank() != 0) return;

  // Elemental 0.88.0's sparse product on one rank does read y. This is not counted.
  El::SparseMatrix<double> sparse(2, 1);
  sparse.Update(0, 0, 2);
  El::Matrix<double> local_x(1, 1);
  El::Matrix<double> local_y(2, 1);
  El::Fill(local_x, 3.0);
  El::Fill(local_y, nan);
  El::Multiply(El::NORMAL, 1.0, sparse, local_x, 0.0, local_y);
  std::cout << "With beta = 0 and y = nan nan, we get " << ours.transpose()
            << " and Elemental's sparse Multiply " << local_y(0) << ' ' << local_y(1) << ".\n";
}

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const El::Environment elemental;

  for (const GridShape& shape : all_grid_shapes(mpi::size(MPI_COMM_WORLD))) {
    const Grid grid(MPI_COMM_WORLD, shape);
    const El::Grid el_grid = to_elemental(grid);
    for (const DistPair pair : {DistPair{VC, STAR}, DistPair{MC, MR}}) {
      compare_gemv(verdict, Op::Plain, El::NORMAL, pair, grid, el_grid);
      compare_gemv(verdict, Op::Transpose, El::TRANSPOSE, pair, grid, el_grid);
      compare_gemv(verdict, Op::Adjoint, El::ADJOINT, pair, grid, el_grid);
    }
    compare_summa(verdict, {13, 11}, 19, grid, el_grid);
    compare_summa(verdict, {1, 2}, 5, grid, el_grid);  // Some ranks hold nothing of C.
  }
  compare_beta_zero(verdict, Grid());
  return verdict.finish();
}
