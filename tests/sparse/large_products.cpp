// Products that are large enough to have an interior, strips and many slabs.
#include <cstdlib>

#include "cyclic/dense/row_major_view.hpp"
#include "cyclic/mpi/reduce.hpp"
#include "cyclic/sparse/generators.hpp"
#include "support.hpp"

namespace cyclic::test {
namespace {

// The observer, which these tests are linked with, has turned the other grids' channels off.
Grid with_channels() {
  const GridShape shape = grids().back().shape();
  const bool was_enabled = mpi::detail::is_shared_memory_enabled();
  setenv("CYCLIC_SHARED_MEMORY", "1", 1);
  const Grid grid(MPI_COMM_WORLD, shape);
  setenv("CYCLIC_SHARED_MEMORY", was_enabled ? "1" : "0", 1);
  return grid;
}

// Small whole numbers, so that all sums are exact.
double dense_entry(Index row, Index col) {
  return static_cast<double>((5 * row + 3 * col) % 23 - 11);
}

// Checks C = 2 op(A) B + beta C against a plain sum, for operands in the matching layouts.
void check_large(const DistSparseMatrix<double>& a, Op op, Index width, SpmmOptions options,
                 bool by_rows, double beta) {
  const Grid& grid = a.grid();
  const auto [read, written] = matching_layouts(op, a.layout(), width);
  // dense_entry() repeats every 23 columns, and so does the product.
  std::vector<double> sums(23 * written.size().rows);
  for (auto [row, col, value] : a.local().triplets()) {
    if (op != Op::Plain) std::swap(row, col);
    for (Index k = 0; k < 23; ++k) sums[23 * row + k] += value * dense_entry(col, k);
  }
  mpi::all_reduce(std::span(sums), std::plus{}, grid.comm());
  const auto check = [&](auto&& b, auto&& c) {
    fill(b, dense_entry);
    fill(c, dense_entry);
    spmm(op, 2, a, b, beta, c, options);
    CAPTURE(options.algorithm, op, width, by_rows, beta, a.layout());
    CHECK(wrong_entries(c, [&](Index row, Index col) {
            return 2 * sums[23 * row + col % 23] + beta * dense_entry(row, col);
          }) == 0);
  };
  DistMatrix<double> b(grid, read);
  DistMatrix<double> c(grid, written);
  if (by_rows) {
    check(RowMajorView(grid, read, b.local().data(), width),
          RowMajorView(grid, written, c.local().data(), width));
  } else {
    check(b, c);
  }
}

}  // namespace

TEST_CASE("a mesh, which has an interior, is multiplied in either storage order", "[channels]") {
  Random random;
  const std::array both{grids().back(), with_channels()};
  for (const Partition partition : all_partitions) {
    for (const Grid& grid : both) {
      const auto a = stencil_matrix(grid, {7, 120}, partition);
      for (const SpmmAlgorithm algorithm : spmm_algorithms) {
        for (const Op op : {Op::Plain, Op::Transpose}) {
          const Index width = std::array{1, 6, 41}[random.below(3)];
          const bool by_rows = random.below(2) == 0;
          check_large(a, op, width, {algorithm, 100}, by_rows, random.below(3));
        }
      }
    }
  }
}

TEST_CASE("a plan works in strips if it must, and rows pass through many slots", "[channels]") {
  // In block rows, each rank touches nearly all 1,500 rows of B, which together have 13 MB.
  const Grid grid = with_channels();
  const bool by_rows = grid.size() % 2 == 0;
  const auto a = random_matrix(grid, {60, 1500}, 30'000);
  check_large(a, Op::Plain, 1'100, {SpmmAlgorithm::Planned}, by_rows, 3);
  check_large(a, Op::Transpose, 300, {SpmmAlgorithm::Planned}, !by_rows, 0);
  check_large(a, Op::Transpose, 300, {SpmmAlgorithm::InnerPanel}, by_rows, 1);
  // A row that is longer than a slot goes as a message.
  check_large(random_matrix(grid, {4, 4}, 20), Op::Plain, 33'000, {SpmmAlgorithm::Planned}, true,
              0);
}

TEST_CASE("a slab form's scratch memory follows the slab") {
  const Grid& grid = grids().back();
  constexpr Index side = 4096;
  constexpr Index width = 32;
  const auto a = random_matrix(grid, {side, side}, 8 * side, 1, Partition::Tiles);
  for (const auto& [algorithm, op] : {std::pair(SpmmAlgorithm::InnerPanel, Op::Plain),
                                      {SpmmAlgorithm::InnerPanel, Op::Transpose},
                                      {SpmmAlgorithm::OuterPanel, Op::Plain},
                                      {SpmmAlgorithm::OuterPanel, Op::Transpose}}) {
    const Layout rows(grid.shape(), {side, width}, {VC, STAR});
    const Layout everywhere(grid.shape(), {side, width}, {STAR, STAR});
    const auto [read, written] = working_layouts(algorithm, op, a.layout(), rows, everywhere);
    std::vector<double> b_storage(read.local_size(grid.rank()).elements());
    std::vector<double> c_storage(written.local_size(grid.rank()).elements());
    const RowMajorView b(grid, read, b_storage.data(), width);
    const RowMajorView c(grid, written, c_storage.data(), width);
    const SpmmOptions options{algorithm, 128};
    const Op which = op;
    const Index peak = peak_heap([&] { spmm(which, 1, a, b, 0, c, options); });
    CAPTURE(algorithm, op);
    // Two slabs of C are 64 KiB, and so are two indices for each row. All of C is 1 MiB.
    CHECK(peak < 150'000);
  }
}

}  // namespace cyclic::test
