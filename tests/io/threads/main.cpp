// Two threads on each rank write and read files at the same time, each on a grid of its own.
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <format>
#include <print>
#include <thread>

#include "cyclic/io/binary.hpp"
#include "cyclic/io/matrix_market.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/reduce.hpp"
#include "launch/session.hpp"

namespace {

using namespace cyclic;
namespace fs = std::filesystem;

constexpr int skip_status = 77;

// Returns the number of matrices that did not read back as they were written.
int count_mismatches(const Grid& grid, const fs::path& path, int thread_index) {
  constexpr int round_count = 5;
  int mismatch_count = 0;
  for (int round = 0; round < round_count; ++round) {
    DistMatrix<double> matrix(grid, {30 + thread_index, 20});
    fill(matrix,
         [&](Index row, Index col) { return row + 100 * col + 0.5 * thread_index + round; });
    write_binary(path, matrix);
    mismatch_count += read_binary<double>(path, grid).local() != matrix.local();
    write_market(path, matrix);
    write_market(path, read_sparse<double>(path, grid));
    mismatch_count += read_dense<double>(path, grid).local() != matrix.local();
  }
  return mismatch_count;
}

int run_threads() {
  const fs::path directory = mpi::broadcast_text(
      fs::temp_directory_path() / std::format("cyclic-threads-{}", getpid()), 0, MPI_COMM_WORLD);
  const bool is_root = mpi::rank(MPI_COMM_WORLD) == 0;
  if (is_root) fs::create_directories(directory);

  const std::array grids{Grid(), Grid()};
  std::array<int, 2> mismatch_counts{};
  {
    const auto run_thread = [&](int index) {
      mismatch_counts[index] =
          count_mismatches(grids[index], directory / std::to_string(index), index);
    };
    const std::jthread first(run_thread, 0);
    const std::jthread second(run_thread, 1);
  }
  const int mismatch_count =
      mpi::all_reduce(mismatch_counts[0] + mismatch_counts[1], std::plus{}, MPI_COMM_WORLD);
  if (is_root) {
    fs::remove_all(directory);
    std::println("{} matrices read back wrongly", mismatch_count);
  }
  return mismatch_count == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace

int main(int argc, char** argv) {
  yield_while_waiting();
  int provided_level = MPI_THREAD_SINGLE;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided_level);
  int status = skip_status;
  if (provided_level == MPI_THREAD_MULTIPLE) {
    status = run_threads();
  } else {
    std::println("skipped: this MPI does not provide MPI_THREAD_MULTIPLE");
  }
  MPI_Finalize();
  return status;
}
