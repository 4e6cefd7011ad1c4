#include <unistd.h>

#include <filesystem>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/decode.hpp"
#include "cyclic/mpi/extent.hpp"
#include "cyclic/mpi/matrix_types.hpp"
#include "cyclic/mpi/struct_type.hpp"
#include "from_scratch.hpp"
#include "harness/harness.hpp"

namespace cyclic::test {
namespace {

using from_scratch::Sample;

std::vector<TypeRun> runs_of(const mpi::Datatype& type) { return mpi::type_map(type.get()).runs; }

// The elements that `keep` selects, column by column.
std::vector<double> entries(Size size, const std::function<bool(GlobalIndex)>& keep) {
  std::vector<double> values;
  for (Index k = 0; k < size.elements(); ++k) {
    const GlobalIndex at{k % size.rows, k / size.rows};
    if (keep(at)) values.push_back(entry(at.row, at.col));
  }
  return values;
}

template <class Scatter>
void check_scatter(const Grid& grid, const Layout& layout, int root, Scatter scatter) {
  CAPTURE(layout, root);
  const std::vector<double> whole =
      entries(layout.size(), [&](GlobalIndex /*at*/) { return grid.rank() == root; });
  CHECK(scatter(whole.data(), layout, root, grid.comm()) ==
        entries(layout.size(), [&](GlobalIndex at) { return layout.holds(grid.rank(), at); }));
}

TEST_CASE("a padded struct has extent 16 as built and 24 once resized") {
  const mpi::Datatype as_built(from_scratch::members_type());
  const mpi::Datatype resized(from_scratch::sample_type());
  CHECK(mpi::bounds_of(as_built.get()) == TypeBounds{12, 0, 16, 0, 12});
  CHECK(mpi::bounds_of(resized.get()) == TypeBounds{12, 0, 24, 0, 12});
  CHECK(runs_of(resized) == runs_of(mpi::struct_type<Sample>(&Sample::value, &Sample::id)));

  Sample samples[3]{};
  for (int k = 0; world_rank() == 0 && k < 3; ++k) samples[k] = {k + 0.5, k + 1, {}};
  MPI_Bcast(samples, 3, resized.get(), 0, MPI_COMM_WORLD);
  for (int k = 0; k < 3; ++k) CHECK((samples[k].value == k + 0.5 && samples[k].id == k + 1));
}

TEST_CASE("submatrix and transposing types are the library's") {
  Random random(world_rank());
  for (int trial = 0; trial < 30; ++trial) {
    const int rows = random.below(6);
    const int cols = random.below(6);
    const int leading = std::max(1, rows + random.below(3));
    CAPTURE(rows, cols, leading);
    CHECK(runs_of(mpi::Datatype(from_scratch::submatrix_type(rows, cols, leading))) ==
          runs_of(mpi::submatrix_type({rows, cols}, leading, MPI_DOUBLE)));
    CHECK(runs_of(mpi::Datatype(from_scratch::transposing_type(rows, cols, leading))) ==
          runs_of(mpi::transposing_type({rows, cols}, leading, MPI_DOUBLE)));
  }
}

TEST_CASE("a typed copy transposes") {
  const std::vector<double> matrix{0, 10, 20, 1, 11, 21};
  std::vector<double> transposed(6);
  const mpi::Datatype type(from_scratch::transposing_type(3, 2, 3));
  from_scratch::typed_copy(matrix.data(), type.get(), transposed.data(), 6, MPI_DOUBLE);
  CHECK(transposed == std::vector<double>{0, 1, 10, 11, 20, 21});
}

TEST_CASE("a scatter by types serves every pair, alignment and root") {
  Random random;
  for (const Grid& grid : grids()) {
    for (const DistPair pair : all_pairs) {
      const Size size = random.size();
      const Layout layout(grid.shape(), size, random.element_cyclic(pair, grid.shape()));
      check_scatter(grid, layout, random.below(grid.size()), from_scratch::scatter_by_types);
    }
    const Size even{2 * grid.shape().rows(), 3 * grid.shape().cols()};
    const Layout layout(grid.shape(), even, random.element_cyclic({MC, MR}, grid.shape()));
    check_scatter(grid, layout, random.below(grid.size()), from_scratch::scatter_evenly);
  }
}

TEST_CASE("place (0,1) of a 2x2 grid gets 1, 3, 9 and 11 of a row-major 4x4 matrix") {
  // Row-major storage is the column-major storage of the transpose, which is [MR,MC].
  const Layout layout({2, 2}, {4, 4}, {MR, MC});
  const int rank = layout.grid().rank_at({0, 1});
  const std::vector<double> expected{1, 3, 9, 11};
  std::vector<double> whole(16);
  std::ranges::iota(whole, 0);
  std::vector<double> local(4);
  from_scratch::typed_copy(whole.data(), mpi::cyclic_type(layout, rank, 4, MPI_DOUBLE).get(),
                           local.data(), 4, MPI_DOUBLE);
  CHECK(local == expected);
  if (world_size() != 4) return;
  local = from_scratch::scatter_evenly(whole.data(), layout, 0, MPI_COMM_WORLD);
  if (world_rank() == rank) CHECK(local == expected);
}

TEST_CASE("MPI's darray is the library's cyclic type, in either grid order") {
  for (const GridShape& grid : all_grid_shapes(world_size())) {
    for (const int rows : {1, 5, 8}) {
      const Layout layout(grid, {rows, 7});
      CAPTURE(layout);
      CHECK(runs_of(mpi::Datatype(from_scratch::darray_type(grid, rows, 7, world_rank()))) ==
            runs_of(mpi::cyclic_type(layout, world_rank(), rows, MPI_DOUBLE)));
    }
  }
}

TEST_CASE("handles go to Fortran and back") {
  const MPI_Fint rows = 2;
  const MPI_Fint cols = 3;
  const MPI_Fint leading = 5;
  const MPI_Fint element = MPI_Type_c2f(MPI_FLOAT);
  MPI_Fint result = 0;
  from_scratch::submatrix_for_fortran(&rows, &cols, &leading, &element, &result);
  CHECK(runs_of(mpi::Datatype(MPI_Type_f2c(result))) ==
        runs_of(mpi::submatrix_type({2, 3}, 5, MPI_FLOAT)));
}

TEST_CASE("fixed-width types have the standard's extents in a portable file") {
  if (world_rank() != 0) return;
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / concat("cyclic-extents-", getpid());
  CHECK(from_scratch::extent_in_external32(MPI_INT32_T, path.c_str()) == 4);
  CHECK(from_scratch::extent_in_external32(MPI_DOUBLE, path.c_str()) == 8);
  CHECK(!std::filesystem::exists(path));
}

}  // namespace
}  // namespace cyclic::test
