#include "cyclic/dense/transpose.hpp"
#include "cyclic/io/binary.hpp"
#include "cyclic/io/matrix_market.hpp"
#include "files.hpp"
#include "support/matrices.hpp"

namespace cyclic::test {

TEST_CASE("transposed, row-major and nested views are written as their elements") {
  const Scratch scratch;
  const Grid& grid = grids().back();
  const auto check_writers = [&](const auto& source, const auto& expected) {
    write_market(scratch.folder / "a.mtx", source);
    write_binary(scratch.folder / "a.cyc", source);
    for (const auto& actual : {read_dense<double>(scratch.folder / "a.mtx", grid),
                               read_binary<double>(scratch.folder / "a.cyc", grid)}) {
      CHECK(actual.size() == source.size());
      CHECK(wrong_entries(actual, expected) == 0);
    }
  };
  Random random;
  const auto matrix = numbered(grid, random.layout(grid.shape(), {9, 13}));
  INFO(matrix.layout());
  check_writers(transposed_view(matrix), [](Index i, Index j) { return entry(j, i); });
  check_writers(view(view(transposed_view(matrix), {1, 2}, {11, 6}), {2, 1}, {8, 2}),
                [](Index i, Index j) { return entry(j + 3, i + 3); });

  const Index row_stride = matrix.local_size().cols + 3;
  std::vector<double> storage(matrix.local_size().rows * row_stride);
  RowMajorView row_major(grid, matrix.layout(), storage.data(), row_stride);
  fill(row_major, entry<double>);
  check_writers(row_major, entry<double>);
}

}  // namespace cyclic::test
