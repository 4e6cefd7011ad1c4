#include "cyclic/dense/ranges.hpp"

#include <vector>

#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/mpi_error.hpp"
#include "cyclic/mpi/wait.hpp"

namespace cyclic {

// [range-layout]
Layout range_layout(const Grid& grid, Index local_length) {
  std::vector<Index> bounds(grid.size() + 1);
  MPI_Request request = MPI_REQUEST_NULL;
  check_mpi(MPI_Iallgather(&local_length, 1, MPI_INT64_T, &bounds[1], 1, MPI_INT64_T,
                           grid.private_comm(), &request));
  mpi::wait(request);
  for (int rank = 0; rank < grid.size(); ++rank) {
    const Index length = bounds[rank + 1];
    require(0 <= length && length <= max_length - bounds[rank], "rank ", rank,
            " cannot hold a range of ", length, " entries");
    bounds[rank + 1] = bounds[rank] + length;
  }
  // The ranges follow the communicator's ranks, which are VC ranks only on a column-major grid.
  const Dist by_rank = grid.shape().order() == Order::ColumnMajor ? VC : VR;
  return {grid.shape(), {bounds.back(), 1}, {ranges(by_rank, bounds), STAR}};
}
// [/range-layout]

namespace detail {

Placement ranges_to_fill(const Grid& grid, Index local_length, Size size) {
  Placement target(grid, range_layout(grid, local_length));
  if (mpi::checked())
    mpi::require_same(concat("ranges of a ", size, " matrix"), grid.private_comm());
  require(target.size() == size, "the ranges make up one column of ", target.size().rows,
          " entries, but the matrix is ", size);
  return target;
}

void require_pairs(const Grid& grid, std::size_t reals) {
  mpi::fail_together(grid.private_comm(), [&] {
    require(reals % 2 == 0, "rank ", grid.rank(), " has ", reals,
            " reals, which are not whole pairs of a real and an imaginary part");
  });
}

}  // namespace detail
}  // namespace cyclic
