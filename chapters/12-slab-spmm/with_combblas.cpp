// This chapter's four products and the library's, against both of CombBLAS's own: by a vector, for
// each column of B, and by B stored as a sparse matrix. It needs a square number of ranks.
#include "combblas_product.hpp"
#include "launch/verdict.hpp"

using namespace cyclic;
using namespace cyclic::crosscheck;
using from_scratch::Form;
using from_scratch::SampleProduct;

namespace {

// The new C, in CombBLAS's tiles.
DistMatrix<double> by_sparse_product(const SampleProduct& product, const Grid& grid,
                                     const CombblasGrid& their_grid) {
  std::vector<Triplet<double>> all_of_b;
  for (Index row = grid.rank(); row < product.b_size().rows; row += grid.size()) {
    for (Index col = 0; col < product.width; ++col) {
      all_of_b.push_back({row, col, product.entry(row, col)});
    }
  }
  auto a = op_a(product, grid, their_grid);
  auto b = to_combblas(product.b_size(), all_of_b, their_grid);
  auto ab = combblas::Mult_AnXBn_Synch<PlusTimes, double, combblas::SpDCCols<Index, double>>(a, b);

  DistMatrix<double> c(grid, layout_of(ab));
  fill(c, [&](Index row, Index col) { return product.beta * product.entry(row, col); });
  for (const auto& [row, col, value] : triplets_of(ab)) {
    const LocalIndex at = c.layout().to_local({row, col});
    c.local()(at.row, at.col) += product.alpha * value;
  }
  return c;
}

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const Grid grid(MPI_COMM_WORLD, combblas_shape(mpi::size(MPI_COMM_WORLD)));
  const CombblasGrid their_grid = to_combblas(grid);

  for (const Form form : {Form::Outer, Form::OuterTransposed, Form::Inner, Form::Planned}) {
    for (const Size size : {Size{29, 22}, Size{2, 5}}) {
      const SampleProduct product{form, size, 5, sample::inexact, 0.7, -1.3};
      for (const auto multiply : {by_columns, by_sparse_product}) {
        const DistMatrix<double> theirs = multiply(product, grid, their_grid);
        for (const auto& ours : product.results(grid, theirs.layout().distribution())) {
          verdict.close(concat(form, " into ", theirs.layout()), ours, theirs.local(),
                        product.bound());
        }
      }
    }
  }
  return verdict.finish();
}
