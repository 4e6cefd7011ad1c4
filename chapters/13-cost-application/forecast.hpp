#pragma once

// What the randomised SVD should cost, worked out before it runs.
#include <map>

#include "cyclic/sparse/generators.hpp"
#include "from_scratch.hpp"
#include "svd.hpp"

namespace cyclic::cost {

/// How many steps of each kind randomised_svd() reports.
inline std::map<Step, Index> step_counts(const SvdOptions& options) {
  const Index products = 2 * options.passes + 2;
  const Index orthonormalisations = products + 2;
  return {{Step::SparseProduct, products},
          {Step::TallProduct, 2 * orthonormalisations + 3},
          {Step::SmallSvd, orthonormalisations + 1}};
}

/// The speed of a rank's arithmetic on tall matrices of one width, in seconds.
struct Rates {
  double per_entry = 0;  ///< For an entry of A, or a row of an operand, in a sparse product.
  double per_row = 0;    ///< For a row of a tall product.
  double per_svd = 0;    ///< For one small SVD.
};

/// Times the kernels on a matrix with `rows` rows of each rank's own, on all ranks at once.
/// Collective.
template <class T>
Rates measure_rates(Index rows, Index width, MPI_Comm comm) {
  const Grid alone(MPI_COMM_SELF);
  const auto a = random_matrix<T>(alone, {rows, rows}, 8 * rows);
  DistMatrix<T> z(alone, {rows, width}, {VC, STAR});
  fill(z, random_entry);
  DistMatrix<T> y = z;
  PlannedSpmm<T> product(Op::Plain, a, z, y);
  const Matrix<T> gram = cross_product(z, z);
  const auto svd_on_rank_0 = [&] {
    if (mpi::rank(comm) == 0) small_svd(gram);
  };
  return {best_time([&] { product.run(1, z, 0, y); }, 3, comm) / (a.nonzeros() + 2 * rows),
          best_time([&] { times(z, cross_product(z, z)); }, 3, comm) / (2 * rows),
          best_time(svd_on_rank_0, 2, comm)};
}

// [forecast]
/// The predicted seconds for all steps of each kind, set-up aside. Collective.
template <class T>
std::map<Step, double> forecast(const DistSparseMatrix<T>& a, const SvdOptions& options,
                                const Machine& machine) {
  const Grid& grid = a.grid();
  const SpmmLayouts layouts = tall_layouts(a, options);
  const Placement y(grid, layouts.c);
  const Placement z(grid, layouts.b);
  const Index width = options.width(a.size());
  // About as tall as a rank's share, for the cache's sake, but quick to time.
  const Index sample_rows = std::clamp<Index>(a.size().rows / grid.size(), 256, 1 << 15);
  const Rates rates = measure_rates<T>(sample_rows, width, grid.comm());
  const auto most = [&](Index mine) { return mpi::all_reduce(mine, mpi::Max{}, grid.comm()); };
  const Index rows = y.local_size().rows + z.local_size().rows;

  // A^H Y sends what A Z does, in the other direction.
  const SpmmTraffic traffic = predict_spmm(Op::Plain, a, z, y, {SpmmAlgorithm::Planned});
  const Index share = (traffic.b_bytes + traffic.c_bytes) / grid.size();
  const double sparse = rates.per_entry * most(a.local().nonzeros() + rows) +
                        seconds({grid.size() - 1, share, 2 * share}, machine);

  // A small matrix goes up or down a tree. Half of the products are with Y, and half with Z.
  const auto levels = static_cast<Index>(std::ceil(std::log2(grid.size())));
  const double tall = rates.per_row * (most(y.local_size().rows) + most(z.local_size().rows)) / 2 +
                      seconds({levels, levels * width * width * Index{sizeof(T)}}, machine);

  const std::map<Step, Index> count = step_counts(options);
  return {{Step::SparseProduct, count.at(Step::SparseProduct) * sparse},
          {Step::TallProduct, count.at(Step::TallProduct) * tall},
          {Step::SmallSvd, count.at(Step::SmallSvd) * rates.per_svd}};
}
// [/forecast]

}  // namespace cyclic::cost
