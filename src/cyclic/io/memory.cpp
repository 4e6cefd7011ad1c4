#include "cyclic/io/memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <format>
#include <fstream>
#include <vector>

#include "cyclic/dense/redistribute.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/all_gather.hpp"
#include "cyclic/mpi/mpi_error.hpp"

namespace cyclic {
namespace {

// A number that is the same for the ranks on one machine.
std::size_t this_machine() {
  std::array<char, MPI_MAX_PROCESSOR_NAME> name{};
  int length = 0;
  check_mpi(MPI_Get_processor_name(name.data(), &length));
  return std::hash<std::string>{}(name.data());
}

// The physical memory in bytes, or on Linux the lowest limit of the caller's cgroup and its
// ancestors.
double get_memory_limit() {
  double limit = 1.0 * sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  std::ifstream cgroups("/proc/self/cgroup");
  for (std::string line; std::getline(cgroups, line);) {
    const bool is_version_2 = line.starts_with("0::/");
    if (!is_version_2 && !line.contains(":memory:/")) continue;
    const std::filesystem::path cgroup =
        (is_version_2 ? "cgroup" : "cgroup/memory") + line.substr(line.find('/'));
    const char* limit_file = is_version_2 ? "memory.max" : "memory.limit_in_bytes";
    std::filesystem::path directory = "/sys/fs";
    for (const std::filesystem::path& component : cgroup) {
      directory /= component;
      // Without a limit, memory.max holds "max".
      if (double bytes = 0; std::ifstream(directory / limit_file) >> bytes) {
        limit = std::min(limit, bytes);
      }
    }
  }
  return limit;
}

}  // namespace

void detail::throw_out_of_memory(std::string_view what, int rank) {
  throw Error(std::format("{} cannot be allocated: rank {} is out of memory", what, rank));
}

void require_room(const Grid& grid, Size size, const Distribution& distribution, Index element_size,
                  const std::string& what) {
  const auto bytes_of = [&](Size part) { return 1.0 * part.rows * part.cols * element_size; };
  require(bytes_of(size) < 0x1p62, what, " is ", size, ", and as a dense matrix fits no machine");
  const Layout layout = agreed_layout(grid, size, distribution);
  if (bytes_of(size) < 0x1p26) return;

  const std::vector<std::size_t> machines =
      mpi::all_gather(std::vector{this_machine()}, grid.private_comm());
  double needed = 0;
  for (int rank = 0; rank < grid.size(); ++rank) {
    if (machines[rank] == machines[grid.rank()]) needed += bytes_of(layout.local_size(rank));
  }
  mpi::fail_together(grid.private_comm(), [&] {
    const double limit = get_memory_limit();
    require(
        needed <= limit, what, " is ", size,
        std::format(", and as a dense matrix would take {:.1f} GB on a machine that has {:.1f} GB",
                    needed / 1e9, limit / 1e9));
  });
}

}  // namespace cyclic
