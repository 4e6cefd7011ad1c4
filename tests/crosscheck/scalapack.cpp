#include "crosscheck/scalapack.hpp"

#include <complex>

#include "support/matrices.hpp"

namespace cyclic::test {
namespace {

using crosscheck::BlacsContext;
using crosscheck::Descriptor;
using crosscheck::descriptor_of;
using crosscheck::view_of_scalapack;

constexpr int one = 1;

Distribution in_blocks(Random& random, DistPair pair, const GridShape& grid) {
  Distribution distribution = random.element_cyclic(pair, grid);
  distribution.rows.block = 1 + random.below(4);
  distribution.cols.block = 1 + random.below(4);
  return distribution;
}

// ScaLAPACK copies from one of our layouts to `[MC,MR]`, so it must read both as we do.
template <class T, class Routine>
void check_copy(Routine gemr2d, const Grid& grid, const Distribution& distribution, int context,
                int whole_grid, Random& random) {
  const Layout from(grid.shape(), random.size(), distribution);
  const auto source = numbered<T>(grid, from);
  DistMatrix<T> target(grid, from.size(), in_blocks(random, {MC, MR}, grid.shape()));
  CAPTURE(from, target.layout());
  const Descriptor described = descriptor_of(source, context);
  gemr2d(&described[2], &described[3], source.local().data(), &one, &one, described.data(),
         target.local().data(), &one, &one, descriptor_of(target, whole_grid).data(), &whole_grid);
  CHECK(wrong_entries(target, entry<T>) == 0);

  const auto back = view_of_scalapack(source.local().data(), described, grid, distribution);
  CHECK(back.layout() == from);
  CHECK(back.local().data() == source.local().data());
}

}  // namespace

TEST_CASE("ScaLAPACK reads every pair that keeps one copy, with any blocks, alignments and root") {
  Random random;
  const Grid row_major(MPI_COMM_WORLD, default_grid_shape(world_size(), Order::RowMajor));
  for (const Grid& grid : {row_major, grids().back()}) {
    const BlacsContext whole_grid(grid);
    for (const DistPair pair : all_pairs) {
      const Distribution distribution = in_blocks(random, pair, grid.shape());
      if (Layout(grid.shape(), {}, distribution).copy_count() > 1) {
        CHECK_THROWS_WITH(BlacsContext(grid, distribution), contains("each element once"));
        continue;
      }
      const BlacsContext context(grid, distribution);
      check_copy<double>(pdgemr2d_, grid, distribution, context.get(), whole_grid.get(), random);
    }
  }
}

TEST_CASE("the other four scalar types") {
  Random random(1);
  const Grid& grid = grids().back();
  const BlacsContext context(grid);
  const Distribution blocks = in_blocks(random, {MC, MR}, grid.shape());
  check_copy<float>(psgemr2d_, grid, blocks, context.get(), context.get(), random);
  check_copy<int>(pigemr2d_, grid, blocks, context.get(), context.get(), random);
  check_copy<std::complex<float>>(pcgemr2d_, grid, blocks, context.get(), context.get(), random);
  check_copy<std::complex<double>>(pzgemr2d_, grid, blocks, context.get(), context.get(), random);
}

TEST_CASE("pdgemm and pdgemv work in place on matrices and views") {
  Random random(2);
  for (const Grid& grid : grids()) {
    const BlacsContext context(grid);
    const auto make = [&](Size size) {
      return numbered(grid, {grid.shape(), size, in_blocks(random, {MC, MR}, grid.shape())});
    };
    const int m = 1 + random.below(9);
    const int n = 1 + random.below(9);
    const int k = 1 + random.below(9);
    const auto larger = make({m + 12, k + 12});  // Every block size divides 12.
    const auto a = view(larger, {12, 12}, {m, k});
    const auto b = make({k, n});
    auto c = make({m, n});
    auto y = make({m, 1});
    CAPTURE(a.layout(), b.layout(), c.layout(), y.layout());
    const Descriptor of_a = descriptor_of(a, context.get());
    const Descriptor of_b = descriptor_of(b, context.get());
    const double alpha = 2;
    const double beta = -3;
    pdgemm_("N", "N", &m, &n, &k, &alpha, a.local().data(), &one, &one, of_a.data(),
            b.local().data(), &one, &one, of_b.data(), &beta, c.local().data(), &one, &one,
            descriptor_of(c, context.get()).data());
    pdgemv_("N", &m, &k, &alpha, a.local().data(), &one, &one, of_a.data(), b.local().data(), &one,
            &one, of_b.data(), &one, &beta, y.local().data(), &one, &one,
            descriptor_of(y, context.get()).data(), &one);

    const auto expected = [&](Index row, Index col) {  // Small integers, so every sum is exact.
      double sum = beta * entry(row, col);
      for (Index j = 0; j < k; ++j) sum += alpha * entry(12 + row, 12 + j) * entry(j, col);
      return sum;
    };
    CHECK(wrong_entries(c, expected) == 0);
    CHECK(wrong_entries(y, expected) == 0);
  }
}

TEST_CASE("a matrix that ScaLAPACK's own routines lay out becomes a view") {
  for (const Order order : {Order::ColumnMajor, Order::RowMajor}) {
    const Grid grid(MPI_COMM_WORLD, default_grid_shape(world_size(), order));
    int r = grid.shape().rows();
    int c = grid.shape().cols();
    int context = Csys2blacs_handle(MPI_COMM_WORLD);
    Cblacs_gridinit(&context, order == Order::RowMajor ? "Row" : "Col", r, c);
    GridPosition me;
    Cblacs_gridinfo(context, &r, &c, &me.row, &me.col);

    const int m = 7;
    const int n = 3;
    const int block = 2;
    const int first_row = r - 1;
    const int first_col = c / 2;
    const int rows = numroc_(&m, &block, &me.row, &first_row, &r);
    const int cols = numroc_(&n, &block, &me.col, &first_col, &c);
    const int stride = rows + 2;
    std::vector<double> data(stride * cols);
    for (int j = 1; j <= cols; ++j) {
      for (int i = 1; i <= rows; ++i) {
        data[i - 1 + (j - 1) * stride] = entry(indxl2g_(&i, &block, &me.row, &first_row, &r) - 1,
                                               indxl2g_(&j, &block, &me.col, &first_col, &c) - 1);
      }
    }
    Descriptor theirs{};
    int info = 0;
    descinit_(theirs.data(), &m, &n, &block, &block, &first_row, &first_col, &context, &stride,
              &info);
    const auto ours = view_of_scalapack(data.data(), theirs, grid);
    CHECK(ours.local_size() == Size{rows, cols});
    CHECK(wrong_entries(ours, entry<double>) == 0);
    CHECK(descriptor_of(ours, context) == theirs);
    Cblacs_gridexit(context);
  }
}

TEST_CASE("what ScaLAPACK cannot describe is refused on every rank") {
  const Grid& grid = grids().back();
  const BlacsContext context(grid);
  const auto describe = [&](Size size, const Distribution& distribution, Index stride) {
    const Layout layout(grid.shape(), size, distribution);
    return descriptor_of(DistView<double>(grid, layout, nullptr, stride), context.get());
  };
  const Index huge = Index{1} << 31;
  CHECK_THROWS_WITH(describe({4, 4}, {even_ranges(MC), MR}, 4), contains("no ranges"));
  CHECK_THROWS_WITH(describe({0, huge}, {}, 1), contains("the width is 2147483648"));
  CHECK_THROWS_WITH(describe({1, 12}, {}, huge / 2), contains("a rank's storage"));
  CHECK_THROWS_WITH(describe({4, 1}, {}, grid.rank() == 0 ? huge : 4), contains("32-bit"));
  const DistMatrix<double> blocks(grid, {5, 5}, {blocked(MC, 2), MR});
  CHECK_THROWS_WITH(descriptor_of(view(blocks, {1, 0}, {2, 2}), context.get()),
                    contains("within a block"));
  CHECK_THROWS_WITH(descriptor_of(blocks, -1), contains("nowhere"));

  const auto spoil = [&](int field, int value) {
    Descriptor descriptor = descriptor_of(blocks, context.get());
    if (grid.rank() == 0) descriptor[field] = value;
    return view_of_scalapack(blocks.local().data(), descriptor, grid);
  };
  CHECK_THROWS_WITH(spoil(0, 501), contains("type 1, not 501"));
  CHECK_THROWS_WITH(spoil(4, 0), contains("block size 0"));
  CHECK_THROWS_WITH(spoil(6, -1), contains("alignment -1"));
  CHECK_THROWS_WITH(spoil(8, 0), contains("leading dimension 0"));
  if (world_size() == 1) return;
  CHECK_THROWS_WITH(spoil(3, 4), contains("disagree"));
  CHECK_THROWS_WITH(describe({4, 4}, {STAR, VC}, 4), contains("does not suit"));
}

TEST_CASE("a context is freed once, when its last owner dies or MPI ends") {
  const auto rows_of = [](int context) {
    std::array<int, 4> info{};
    Cblacs_gridinfo(context, info.data(), &info[1], &info[2], &info[3]);
    return info[0];
  };
  std::optional<BlacsContext> first(grids().back());
  const int context = first->get();
  std::optional<BlacsContext> second(std::move(first));
  first.reset();
  CHECK(rows_of(context) == grids().back().shape().rows());
  second.reset();
  CHECK(rows_of(context) == -1);
  static const BlacsContext outlives_mpi(grids().back());
}

}  // namespace cyclic::test
