// A CombBLAS matrix times Elemental matrices, slab by slab in the three panel forms, against this
// chapter's routines and the library's. It needs a square number of ranks.
#include <El-lite.hpp>
#include <El/blas_like/level3.hpp>

#include "crosscheck/combblas.hpp"
#include "crosscheck/elemental.hpp"
#include "forms.hpp"
#include "launch/verdict.hpp"

using namespace cyclic;
using from_scratch::Form;
using Sparse = crosscheck::CombblasMatrix<double>;
using WholeRows = El::DistMatrix<double, El::VC, El::STAR>;
using Everywhere = El::DistMatrix<double, El::STAR, El::STAR>;

namespace {

// [slab]
// Rows of A as a dense matrix, each on the rank that has the same
// row of `like`, which is a view of B or C.
WholeRows dense_slab(Sparse& a, El::IR rows, const WholeRows& like) {
  WholeRows slab(like.Grid());
  slab.AlignWith(like);
  slab.Resize(like.Height(), a.getncol());
  El::Zero(slab);
  for (const auto& [row, col, value] : crosscheck::triplets_of(a)) {
    if (row < rows.beg || row >= rows.end) continue;
    slab.QueueUpdate(row - rows.beg, col, value);
  }
  slab.ProcessQueues();
  return slab;
}
// [/slab]

// [outer]
void outer_panel(double alpha, Sparse& a, const Everywhere& b, double beta, WholeRows& c,
                 int slab) {
  for (int first = 0; first < c.Height(); first += slab) {
    const El::IR rows(first, std::min(first + slab, c.Height()));
    WholeRows c_rows = c(rows, El::ALL);
    El::LocalGemm(El::NORMAL, El::NORMAL, alpha, dense_slab(a, rows, c_rows), b, beta, c_rows);
  }
}
// [/outer]

// [transposed]
void outer_panel_transposed(double alpha, Sparse& a, const WholeRows& b, double beta, Everywhere& c,
                            int slab) {
  Everywhere sum(c.Height(), c.Width(), c.Grid());
  El::Zero(sum);
  for (int first = 0; first < b.Height(); first += slab) {
    const El::IR rows(first, std::min(first + slab, b.Height()));
    const WholeRows b_rows = b(rows, El::ALL);
    El::LocalGemm(El::TRANSPOSE, El::NORMAL, alpha, dense_slab(a, rows, b_rows), b_rows, 1.0, sum);
  }
  El::AllReduce(sum, b.DistComm());
  c *= beta;
  c += sum;
}
// [/transposed]

// [inner]
void inner_panel(double alpha, Sparse& a, const Everywhere& b, double beta, WholeRows& c,
                 int slab) {
  c *= beta;
  const auto grid = a.getcommgrid();
  const auto tile = crosscheck::triplets_of(a);
  const Holding mine = crosscheck::layout_of(a).held_rows(grid->GetRank());
  for (Index first = mine.begin; first < mine.end; first += slab) {
    El::Matrix<double> term(std::min<Index>(slab, mine.end - first), c.Width());
    El::Zero(term);
    for (const auto& [row, col, value] : tile) {
      if (row < first || row >= first + slab) continue;
      for (int k = 0; k < c.Width(); ++k) {
        term(row - first, k) += alpha * value * b.GetLocal(col, k);
      }
    }
    El::AllReduce(term, grid->GetRowWorld());
    // The ranks of CombBLAS's grid row take turns to hand rows to C.
    for (int row = grid->GetRankInProcRow(); row < term.Height(); row += grid->GetGridCols()) {
      for (int k = 0; k < c.Width(); ++k) c.QueueUpdate(first + row, k, term(row, k));
    }
  }
  c.ProcessQueues();  // Once, since the grid rows have different numbers of slabs.
}
// [/inner]

template <class B, class C>
void compare(Verdict& verdict, void (*multiply)(double, Sparse&, const B&, double, C&, int),
             const from_scratch::SampleProduct& product, Sparse& a, const Grid& grid,
             const El::Grid& el_grid) {
  B b(product.b_size().rows, product.width, el_grid);
  C c(product.c_size().rows, product.width, el_grid);
  El::IndexDependentFill<double>(b, product.entry);
  El::IndexDependentFill<double>(c, product.entry);
  multiply(product.alpha, a, b, product.beta, c, product.slab);

  const Layout layout = crosscheck::layout_of(c);
  for (const auto& ours : product.results(grid, layout.distribution())) {
    verdict.close(concat(product.form, " into ", layout), ours, crosscheck::local_of(c),
                  product.bound());
  }
}

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const El::Environment elemental;

  // CombBLAS's grid is square and row-major. That of B and C need be neither.
  for (const GridShape& shape : all_grid_shapes(mpi::size(MPI_COMM_WORLD))) {
    const Grid grid(MPI_COMM_WORLD, shape);
    const El::Grid el_grid = crosscheck::to_elemental(grid);
    const crosscheck::CombblasGrid their_grid = crosscheck::to_combblas(grid);
    for (const Size size : {Size{29, 22}, Size{2, 5}}) {
      from_scratch::SampleProduct product{Form::Outer, size, 5, sample::inexact, 0.7, -1.3};
      Sparse a = crosscheck::to_combblas(size, product.triplets(grid), their_grid);
      compare(verdict, outer_panel, product, a, grid, el_grid);
      product.form = Form::OuterTransposed;
      compare(verdict, outer_panel_transposed, product, a, grid, el_grid);
      product.form = Form::Inner;
      compare(verdict, inner_panel, product, a, grid, el_grid);
    }
  }
  return verdict.finish();
}
