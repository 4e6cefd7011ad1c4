#include "cyclic/dense/gather_scatter.hpp"

#include <array>

#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/mpi_error.hpp"
#include "cyclic/mpi/wait.hpp"

namespace cyclic {
namespace {

Layout on_agreed_root(const Grid& grid, Size size, int root) {
  if (mpi::checked()) mpi::require_same(concat("root ", root), grid.private_comm());
  return grid.get_monitor().run_validation([&] { return on_one_rank(grid.shape(), size, root); });
}

}  // namespace

Layout layout_from_root(const Grid& grid, Size size_on_root, int root) {
  const Layout empty = on_agreed_root(grid, {}, root);
  std::array sides{size_on_root.rows, size_on_root.cols};
  MPI_Request request = MPI_REQUEST_NULL;
  check_mpi(MPI_Ibcast(sides.data(), 2, MPI_INT64_T, root, grid.private_comm(), &request));
  mpi::wait(request);
  require_dense_size({sides[0], sides[1]});
  return resized(empty, {sides[0], sides[1]});
}

Layout gathered_layout(const Placement& matrix, int root) {
  return on_agreed_root(matrix.grid(), matrix.size(), root);
}

}  // namespace cyclic
