#pragma once

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <functional>
#include <sstream>
#include <string>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/agree.hpp"
#include "harness/harness.hpp"

namespace cyclic::test {

/// Returns once every rank has called it.
inline void meet() {
  mpi::fail_together(MPI_COMM_WORLD, [] {});
}

/// A folder that all ranks share for the length of one test. Every member is collective.
class Scratch {
 public:
  Scratch() {
    const auto name = std::filesystem::temp_directory_path() / concat("cyclic-io-", getpid());
    if (world_rank() == 0) std::filesystem::create_directories(name);
    folder = mpi::broadcast_text(name.string(), 0, MPI_COMM_WORLD);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    meet();
    if (world_rank() == 0) std::filesystem::remove_all(folder);
  }

  /// Makes a file with these contents.
  [[nodiscard]] std::filesystem::path file(const std::string& name,
                                           const std::string& bytes) const {
    meet();
    if (world_rank() == 0) std::ofstream(folder / name, std::ios::binary) << bytes;
    meet();
    return folder / name;
  }

  std::filesystem::path folder;  ///< Where it is.
};

/// All bytes of a file.
inline std::string contents(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

/// The number of entries in `directory`, hidden ones included.
inline auto count_entries(const std::filesystem::path& directory) {
  return std::distance(std::filesystem::directory_iterator(directory), {});
}

/// Checks that `work` throws the same Error on every rank, and that its text holds `phrase`.
inline void check_refusal(const std::string& phrase, const std::function<void()>& work) {
  std::string text = "nothing was thrown";
  try {
    work();
  } catch (const Error& error) {
    text = error.what();
  }
  INFO(text << "\nshould say: " << phrase);
  CHECK(text.contains(phrase));
  CHECK(text == mpi::broadcast_text(text, 0, MPI_COMM_WORLD));
}

}  // namespace cyclic::test
