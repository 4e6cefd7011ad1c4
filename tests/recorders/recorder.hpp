#pragma once

// Writes the files that support/recording.hpp describes.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <vector>

#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/grid.hpp"
#include "launch/session.hpp"
#include "support/recording.hpp"

namespace cyclic::test {

/// One chapter's file, which collects on rank 0.
class Recording {
 public:
  /// `kinds` says, in comment lines, what the questions mean. Local.
  Recording(std::string chapter, const std::string& kinds)
      : chapter_(std::move(chapter)),
        text_(
            "# A peer's answers, written by tests/recorders. Each line is\n"
            "#   KIND GRID ARGUMENTS : rank 0's numbers | rank 1's numbers | ...\n"
            "# as tests/support/recording.hpp explains. The inputs are in "
            "src/launch/samples.hpp.\n" +
            kinds) {}

  /// Notes every rank's `answer`. Collective over `grid`.
  void add(const std::string& kind, const Grid& grid, const std::string& arguments,
           const std::vector<double>& answer) {
    add_line(concat(kind, ' ', spelled(grid.shape()), ' ', arguments), grid, answer);
  }

  /// Notes an answer that all ranks have, and that any other grid must give too. Collective.
  void add_for_any_grid(const std::string& kind, const Grid& grid, const std::string& arguments,
                        const std::vector<double>& answer) {
    add_line(concat(kind, " any ", arguments), grid, answer);
  }

  /// Writes FOLDER/CHAPTER/recorded/PEER.txt. Collective over all ranks; throws Error on all of
  /// them if it cannot.
  void write(const std::filesystem::path& folder, const std::string& peer) const {
    mpi::fail_together(MPI_COMM_WORLD, [&] {
      if (mpi::rank(MPI_COMM_WORLD) != 0) return;
      const auto path = folder / chapter_ / "recorded" / (peer + ".txt");
      std::filesystem::create_directories(path.parent_path());
      std::ofstream file(path, std::ios::binary);
      file << text_ << checksum_line(text_) << '\n' << std::flush;
      require(file.good(), "cannot write ", path);
    });
  }

 private:
  void add_line(const std::string& question, const Grid& grid, const std::vector<double>& answer) {
    std::string mine;
    for (const double number : answer) mine += fmt::format(" {}", number + 0.0);  // Never -0.
    std::vector<std::string> lists(grid.size());
    for (int rank = 0; rank < grid.size(); ++rank) {
      lists[rank] = mpi::broadcast_text(mine, rank, grid.comm());
    }
    if (std::ranges::count(lists, mine) == grid.size()) lists.resize(1);
    text_ += fmt::format("{} :{}\n", question, fmt::join(lists, " |"));
  }

  std::string chapter_;
  std::string text_;
};

/// Runs `work` on a grid of the first ranks, while the others wait. Collective over all ranks.
inline void on_first_ranks(const GridShape& shape, const std::function<void(const Grid&)>& work) {
  const int rank = mpi::rank(MPI_COMM_WORLD);
  const mpi::Comm comm = mpi::split(MPI_COMM_WORLD, rank < shape.size() ? 0 : 1, rank);
  if (rank < shape.size()) work(Grid(comm.get(), shape));
}

/// A recorder's `main`: starts MPI, and calls `record` with the folder that the command line names.
inline int run_recorder(int argc, char** argv, void (*record)(const std::filesystem::path&)) {
  const Session session(argc, argv);
  try {
    require(argc == 2 && mpi::size(MPI_COMM_WORLD) == 9, "usage: mpiexec -n 9 ", argv[0],
            " FOLDER");
    record(argv[1]);
  } catch (const Error& error) {
    if (mpi::rank(MPI_COMM_WORLD) == 0) fmt::print(stderr, "{}\n", error.what());
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}

}  // namespace cyclic::test
