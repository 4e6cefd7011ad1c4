#pragma once

// C = alpha op(A) B + beta C by CombBLAS's own product of a matrix and a vector.
#include "crosscheck/combblas.hpp"
#include "forms.hpp"

namespace cyclic::crosscheck {

/// The semiring of ordinary arithmetic. A graph algorithm would choose another, such as min and +.
using PlusTimes = combblas::PlusTimesSRing<double, double>;

/// A as CombBLAS holds it, transposed if the product asks for that. Collective.
inline CombblasMatrix<double> op_a(const from_scratch::SampleProduct& product, const Grid& grid,
                                   const CombblasGrid& their_grid) {
  CombblasMatrix<double> a = to_combblas(product.size, product.triplets(grid), their_grid);
  if (product.op() != Op::Plain) a.Transpose();
  return a;
}

/// The new C, with its rows dealt out as CombBLAS deals a vector's. Collective.
inline DistMatrix<double> by_columns(const from_scratch::SampleProduct& product, const Grid& grid,
                                     const CombblasGrid& their_grid) {
  const CombblasMatrix<double> a = op_a(product, grid, their_grid);
  DistMatrix<double> c(
      grid, resized(combblas_vector(grid.shape(), product.c_size().rows), product.c_size()));
  fill(c, product.entry);
  // [by-columns]
  for (Index col = 0; col < product.width; ++col) {
    combblas::FullyDistVec<Index, double> x(their_grid, a.getncol(), 0);
    x.ApplyInd([&](double, Index row) { return product.entry(row, col); });
    const auto y = combblas::SpMV<PlusTimes>(a, x);
    c.local().col(col) *= product.beta;
    c.local().col(col) += product.alpha * view_of(y, grid).local();
  }
  // [/by-columns]
  return c;
}

}  // namespace cyclic::crosscheck
