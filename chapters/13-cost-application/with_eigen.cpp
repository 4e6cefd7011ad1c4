// Our randomised SVD beside Eigen's dense one: where ours must be exact, and where it cannot be.
#include <fmt/format.h>

#include "cyclic/sparse/generators.hpp"
#include "launch/verdict.hpp"
#include "svd.hpp"

namespace {

using namespace cyclic;
using namespace cyclic::cost;
using Sparse = DistSparseMatrix<double>;

constexpr double epsilon = std::numeric_limits<double>::epsilon();

// clang-format off: narrow, for the page
// [ours]
Svd<double> by_us(const Sparse& a, Index k,
                  Index passes) {
  return randomised_svd(a, {k, passes},
                        [](Step) {});
}
// [/ours]
// clang-format on

// A is square, so Eigen needs no QR step first. That step takes long to compile.
// clang-format off: narrow, for the page
// [theirs]
auto by_eigen(const Sparse& a) {
  using namespace Eigen;
  MatrixXd whole =
      MatrixXd::Zero(a.size().rows, a.size().cols);
  for (auto [i, j, x] : a.local().triplets()) {
    whole(i, j) = x;
  }
  MPI_Allreduce(MPI_IN_PLACE, whole.data(),
                whole.size(), MPI_DOUBLE, MPI_SUM,
                a.grid().comm());
  return JacobiSVD<MatrixXd, NoQRPreconditioner>(
      whole, ComputeFullU | ComputeFullV);
}
// [/theirs]
// clang-format on

// Only `rank` columns of A have entries. Our random vectors then span its whole range, so both
// methods find the SVD of A + E, where E is rounding. We allow |E| = n epsilon sigma_1 kappa, with
// the condition number kappa that our Gram matrices bring in. E moves a value by at most |E|, and
// a vector by about |E| over the gap to the nearest other value.
void compare_low_rank(Verdict& verdict, const Grid& grid, Index n, Index rank) {
  const Sparse a(grid, {n, n}, random_matrix(grid, {n, rank}, 2 * n * rank).local().triplets());
  const Svd<double> ours = by_us(a, rank, 1);
  const auto theirs = by_eigen(a);
  const Eigen::VectorXd& sigma = theirs.singularValues();
  const double bound = n * epsilon * sigma[0] * sigma[0] / sigma[rank - 1];
  const Matrix<double> u = all_gather(ours.u);
  const Matrix<double> v = all_gather(ours.v);
  for (Index j = 0; j < rank; ++j) {
    const std::string which = concat(j, " of a ", a.size(), " matrix");
    verdict.close("value " + which, ours.sigma[j], sigma[j], bound);
    const double gap =
        std::min(sigma[j] - sigma[j + 1], j == 0 ? sigma[0] : sigma[j - 1] - sigma[j]);
    const double sign = u.col(j).dot(theirs.matrixU().col(j)) < 0 ? -1 : 1;  // Either is right.
    verdict.close("u " + which, sign * u.col(j), theirs.matrixU().col(j), 2 * bound / gap);
    verdict.close("v " + which, sign * v.col(j), theirs.matrixV().col(j), 2 * bound / gap);
  }
}

// A Laplacian's values fall slowly. Ours are those of a projection of A, so they may be too small,
// but never too large.
void compare_full_rank(Verdict& verdict, const Grid& grid) {
  const Sparse a = stencil_matrix(grid, {8, 5});
  const Eigen::VectorXd sigma = by_eigen(a).singularValues();
  const auto print = [&](const std::string& name, const auto& values) {
    if (grid.rank() == 0)
      fmt::print("{:11}{:10.6f}{:10.6f}{:10.6f}\n", name, values[0], values[1], values[2]);
  };
  for (const Index passes : {0, 3, 12}) {
    const std::vector<double> ours = by_us(a, 3, passes).sigma;
    print(concat("ours, q=", passes), ours);
    for (Index j = 0; j < 3; ++j) {
      verdict.close("a value, if above Eigen's", std::max(ours[j], sigma[j]), sigma[j],
                    a.size().rows * epsilon * sigma[0]);
    }
  }
  print("Eigen", sigma);
}

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const Grid grid;
  compare_low_rank(verdict, grid, 40, 6);
  compare_low_rank(verdict, grid, 3, 2);  // Some ranks hold nothing.
  compare_full_rank(verdict, grid);
  return verdict.finish();
}
