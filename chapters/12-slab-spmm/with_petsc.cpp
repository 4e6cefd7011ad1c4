// Our sparse x dense products beside PETSc's MatMatMult and MatTransposeMatMult.
#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "crosscheck/petsc.hpp"
#include "cyclic/mpi/reduce.hpp"
#include "cyclic/sparse/generators.hpp"
#include "cyclic/sparse/spmm.hpp"
#include "from_scratch.hpp"
#include "launch/verdict.hpp"

namespace {

using namespace cyclic;
using namespace cyclic::crosscheck;
using Dense = DistMatrix<double>;
using Sparse = DistSparseMatrix<double>;
using from_scratch::Rows;

// clang-format off: narrow, for the page
// [ours]
Rows by_us(const Sparse& a, const Dense& b) {
  using namespace from_scratch;
  const Grid& grid = a.grid();
  const Holding rows =
      a.layout().held_rows(grid.rank());
  const FetchPlan plan =
      plan_fetch(a.local(), b.layout(), grid);
  Rows c(rows.size(), b.size().cols);
  planned(1, plan, b.local(), 0, c, rows, grid);
  return c;
}
// [/ours]
// clang-format on

// The whole of A^T B, on every rank.
Rows transposed_by_us(const Sparse& a, const Dense& b) {
  Rows c(a.size().cols, b.size().cols);
  from_scratch::outer_panel_transposed(1, a.local(), b.local(), 0, c, a.layout(), 8, a.grid());
  return c;
}

// clang-format off: narrow, for the page
// [theirs]
OwnedMat by_petsc(Op op, const Sparse& a,
                  Dense& b) {
  OwnedMat aij = to_petsc_mat(a);    // A copy.
  OwnedMat dense = as_petsc_mat(b);  // No copy.
  const auto multiply = op == Op::Plain
                            ? MatMatMult
                            : MatTransposeMatMult;
  Mat c = nullptr;
  petsc_call(multiply(aij.get(), dense.get(),
                      MAT_INITIAL_MATRIX,
                      PETSC_DEFAULT, &c));
  return OwnedMat(c);
}
// [/theirs]
// clang-format on

// An entry of C is a sum of at most k products. In any order of summation, rounding moves it by at
// most gamma = k u / (1 - k u) times the sum of their sizes, and two results differ by twice that.
// No entry of B is larger than 1.
double rounding_bound(const Sparse& a, Index k) {
  double largest = 0;
  for (const double value : a.local().values) largest = std::max(largest, std::abs(value));
  largest = mpi::all_reduce(largest, mpi::Max{}, a.grid().comm());
  const double ku = k * std::numeric_limits<double>::epsilon() / 2;
  return 2 * ku / (1 - ku) * k * largest;
}

void compare(Verdict& verdict, Op op, const Sparse& a) {
  const Grid& grid = a.grid();
  const bool plain = op == Op::Plain;
  // PETSc takes B only in the ranges of A's columns, or for the transpose in those of A's rows.
  const Axis of_rows = a.layout().rows().axis();
  const Axis of_cols = a.size().rows == a.size().cols ? of_rows : even_ranges(VC);
  Dense b(grid, {plain ? a.size().cols : a.size().rows, 3}, {plain ? of_cols : of_rows, STAR});
  fill(b, [](Index row, Index col) { return std::sin(1.0 + row + 100 * col); });

  const Matrix<double> ours = plain ? by_us(a, b) : transposed_by_us(a, b);
  const Dense theirs =
      from_petsc(by_petsc(op, a, b).get(), grid, {plain ? of_rows : Axis(STAR), STAR});
  Dense library(grid, theirs.layout());
  spmm(op, 1, a, b, 0, library);

  const std::string what = concat(plain ? "A B" : "A^T B", " for a ", a.size(), " A");
  const double bound = rounding_bound(a, b.size().rows);
  verdict.close(what, ours, theirs.local(), bound);
  verdict.close(what + ", by the library", library.local(), theirs.local(), bound);

  const double mine = ours.size() == 0 ? 0 : (ours - theirs.local()).cwiseAbs().maxCoeff();
  const double difference = mpi::all_reduce(mine, mpi::Max{}, grid.comm());
  if (grid.rank() == 0)
    fmt::print("{:20} differs by {:.1e}, bound {:.1e}\n", what, difference, bound);
}

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const PetscSession petsc(&argc, &argv);
  const Grid grid;
  for (const Size size :
       {Size{37, 29}, Size{40, 40}, Size{3, 2}}) {  // The last leaves ranks empty.
    const Sparse a = random_matrix(grid, size, size.elements() / 2);
    for (const Op op : {Op::Plain, Op::Transpose}) compare(verdict, op, a);
  }
  return verdict.finish();
}
