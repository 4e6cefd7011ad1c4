// Times the steps from a plain sparse product to a fast one, or the slab forms at several slab
// sizes. Give each rank a core of its own.
#include <fmt/format.h>

#include <cstdlib>

#include "cyclic/dense/row_major_view.hpp"
#include "cyclic/sparse/generators.hpp"
#include "cyclic/sparse/scratch_panel.hpp"
#include "cyclic/sparse/spmm.hpp"
#include "cyclic/sparse/vector_loops.hpp"
#include "from_scratch.hpp"
#include "launch/session.hpp"
#include "launch/timing.hpp"

using namespace cyclic;

namespace {

constexpr Index n = 65536;
constexpr Index k = 64;

using Tile = CompressedRows<double>;
using Rivals = std::vector<std::function<void()>>;

// [by-columns]
// One matrix-vector product after another, for column-major b and c.
void by_columns(const Tile& a, const double* b, double* c) {
  for (Index col = 0; col < k; ++col) {
    for (std::size_t r = 0; r < a.rows.size(); ++r) {
      double sum = 0;
      for (Index at = a.starts[r]; at < a.starts[r + 1]; ++at)
        sum += a.values[at] * b[a.cols[at] + col * n];
      c[a.rows[r] + col * n] = sum;
    }
  }
}
// [/by-columns]

// The chapter's own kernel, without its index arithmetic.
void by_rows(const Tile& a, const double* b, double* c, Index width) {
  for (std::size_t r = 0; r < a.rows.size(); ++r) {
    auto c_row = Eigen::VectorXd::Map(c + a.rows[r] * width, width);
    c_row.setZero();
    for (Index at = a.starts[r]; at < a.starts[r + 1]; ++at) {
      c_row += a.values[at] * Eigen::VectorXd::Map(b + a.cols[at] * width, width);
    }
  }
}

// Names and times, in the order of the table.
using Steps = std::vector<std::pair<std::string, double>>;

Steps timed(const std::vector<std::pair<std::string, std::function<void()>>>& ways) {
  Rivals rivals;
  for (const auto& way : ways) rivals.push_back(way.second);
  const std::vector<double> seconds = median_seconds(rivals, 0.5, MPI_COMM_WORLD);
  Steps steps;
  for (const auto& way : ways) steps.emplace_back(way.first, seconds[steps.size()]);
  return steps;
}

// The caller's block of rows times a B that it has whole.
Steps time_kernels(const DistSparseMatrix<double>& matrix) {
  const Tile& a = matrix.local();
  const std::vector<double> in(n * k, 1);
  std::vector<double> out(n * k);
  const Panel<const double> b{in.data(), 0, n, k, k};
  const Panel<double> c{out.data(), 0, n, k, k};
  const auto entries = [&](Index ahead) {
    return detail::Entries<double>{
        std::ssize(a.rows), a.rows.data(), a.starts.data(), &a.starts[1], a.cols.data(),
        a.values.data(),    ahead};
  };
  const auto baseline = detail::baseline_loops<double>().multiply;
  const auto best = detail::best_loops<double>().multiply;
  PackBuffer memory;
  const auto in_strips = [&] {
    const Panel<double> strip = detail::scratch_panel<double>(memory, 0, n, 16);
    for (Index col = 0; col < k; col += 16) {
      update_panel(b.columns(col, 16), 0.0, strip);
      best(1, entries(16), strip, 0, c.columns(col, 16));
    }
  };
  return timed({{"column by column", [&] { by_columns(a, in.data(), out.data()); }},
                {"row by row", [&] { by_rows(a, in.data(), out.data(), c.width); }},
                {"sums in registers", [&] { baseline(1, entries(0), b, 0, c); }},
                {"the widest vectors", [&] { best(1, entries(0), b, 0, c); }},
                {"prefetching", [&] { best(1, entries(16), b, 0, c); }},
                {"B copied in strips", in_strips}});
}

Steps time_products(const DistSparseMatrix<double>& a) {
  using from_scratch::Rows;
  const Grid& grid = a.grid();
  const Layout ranges = matching_layouts(Op::Plain, a.layout(), k).c;
  const Layout cyclic(grid.shape(), {n, k}, {VC, STAR});
  const Layout like_c(grid.shape(), {n, n}, {VC, STAR});
  const Holding mine = ranges.held_rows(grid.rank());
  const Rows whole = Rows::Ones(n, k);
  Rows in_range = Rows::Zero(mine.size(), k);
  Rows dealt = Rows::Zero(cyclic.local_size(grid.rank()).rows, k);
  const RowMajorView b_whole(grid, {grid.shape(), {n, k}, {STAR, STAR}}, whole.data(), k);
  const RowMajorView c_dealt(grid, cyclic, dealt.data(), k);
  const RowMajorView b_rows(grid, ranges, whole.data(), k);
  const RowMajorView c_rows(grid, ranges, in_range.data(), k);
  DistMatrix<double> b(grid, ranges);
  DistMatrix<double> c(grid, ranges);
  const Rows b_range = whole.topRows(mine.size());
  const auto fetch = from_scratch::plan_fetch(a.local(), ranges, grid);
  PlannedSpmm plan(Op::Plain, a, b, c);
  return timed({{"outer panel: our listing",
                 [&] {
                   from_scratch::outer_panel(1, a.local(), whole, 0, dealt, like_c, default_slab,
                                             grid);
                 }},
                {"outer panel: the library",
                 [&] { spmm(Op::Plain, 1, a, b_whole, 0, c_dealt, {SpmmAlgorithm::OuterPanel}); }},
                {"kept plan: our listing",
                 [&] { from_scratch::planned(1, fetch, b_range, 0, in_range, mine, grid); }},
                {"kept plan: the library", [&] { plan.run(1, b_rows, 0, c_rows); }},
                {"  on column-major operands", [&] { plan.run(1, b, 0, c); }},
                {"  and planned at each call",
                 [&] { spmm(Op::Plain, 1, a, b, 0, c, {SpmmAlgorithm::Planned}); }},
                {"  or by the inner panel",
                 [&] { spmm(Op::Plain, 1, a, b, 0, c, {SpmmAlgorithm::InnerPanel}); }}});
}

void print_steps(Steps (*time)(const DistSparseMatrix<double>&)) {
  const Grid grid(MPI_COMM_WORLD);
  const Steps stencil = time(stencil_matrix(grid, {256, 256}));
  const Steps uniform = time(random_matrix(grid, {n, n}, 16 * n));
  const Steps rmat = time(rmat_matrix(grid, 16, 16 * n));
  if (grid.rank() != 0) return;
  fmt::print("{:<32}{:>9}{:>9}{:>9}\n", "ms, for n = 65,536 and k = 64", "stencil", "uniform",
             "R-MAT");
  for (std::size_t s = 0; s < stencil.size(); ++s) {
    fmt::print("{:<32}{:>9.1f}{:>9.1f}{:>9.1f}\n", stencil[s].first, 1e3 * stencil[s].second,
               1e3 * uniform[s].second, 1e3 * rmat[s].second);
  }
}

void print_slabs() {
  int ranks = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const Grid grid(MPI_COMM_WORLD, {1, ranks});  // One grid row, so that there is a sum to form.
  const auto a = random_matrix(grid, {n, n}, 16 * n, 1, Partition::Tiles);
  DistMatrix<double> b(grid, {n, 32}, {VC, STAR});
  DistMatrix<double> c = b;
  b.local().setOnes();
  const std::vector<Index> slabs{16, 128, 1024, 8192, n};
  Rivals rivals;
  for (const Index slab : slabs) {
    rivals.emplace_back(
        [&, slab] { spmm(Op::Plain, 1, a, b, 0, c, {SpmmAlgorithm::OuterPanel, slab}); });
    rivals.emplace_back(
        [&, slab] { spmm(Op::Transpose, 1, a, b, 0, c, {SpmmAlgorithm::OuterPanel, slab}); });
    rivals.emplace_back(
        [&, slab] { spmm(Op::Plain, 1, a, b, 0, c, {SpmmAlgorithm::InnerPanel, slab}); });
  }
  const std::vector<double> seconds = median_seconds(rivals, 2, grid.comm());
  if (grid.rank() != 0) return;
  fmt::print("{:>6}{:>12}{:>17}{:>12}\n", "slab", "outer, ms", "transposed, ms", "inner, ms");
  for (std::size_t s = 0; s < slabs.size(); ++s) {
    fmt::print("{:>6}{:>12.1f}{:>17.1f}{:>12.1f}\n", slabs[s], 1e3 * seconds[3 * s],
               1e3 * seconds[3 * s + 1], 1e3 * seconds[3 * s + 2]);
  }
}

}  // namespace

int main(int argc, char** argv) {
  const Session session(argc, argv);
  const std::string name = argc == 2 ? argv[1] : "";
  if (name == "kernels") {
    print_steps(time_kernels);
  } else if (name == "products") {
    print_steps(time_products);
  } else if (name == "slabs") {
    print_slabs();
  } else {
    fmt::print(stderr, "usage: timing_optimised kernels|products|slabs\n");
    return EXIT_FAILURE;
  }
}
