// The way through shared memory. CMakeLists.txt also runs these on several nodes, with it turned
// off, and in a small /dev/shm.
#include <sys/resource.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <thread>

#include "cyclic/dense/redistribute.hpp"
#include "cyclic/dense/run_pipelined.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"
#include "support/matrices.hpp"

using namespace cyclic;
using namespace cyclic::test;

namespace {

constexpr Index mebibyte = 1 << 20;

std::string setting() {
  const char* value = std::getenv("CYCLIC_SHARED_MEMORY");
  return value == nullptr ? "1" : value;
}

std::filesystem::space_info shared_space() {
  std::error_code absent;
  return std::filesystem::space("/dev/shm", absent);
}

// The lines of the caller's memory map that belong to channels.
std::vector<std::string> mappings() {
  std::ifstream map("/proc/self/maps");
  std::vector<std::string> found;
  for (std::string line; std::getline(map, line);) {
    if (line.contains("/dev/shm/cyclic-")) found.push_back(line);
  }
  return found;
}

void check_rows_to_columns(const Grid& grid, Size size) {
  const DistMatrix rows = numbered(grid, {grid.shape(), size, {VC, STAR}});
  CHECK(wrong_entries(redistribute(rows, {STAR, VR}), entry<double>) == 0);
}

}  // namespace

TEST_CASE("channels join the ranks of a node that want them, and no others", "[channels]") {
  MPI_Comm node = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  int first_on_node = world_rank();
  MPI_Bcast(&first_on_node, 1, MPI_INT, 0, node);
  MPI_Comm_free(&node);
  const std::string before = setting();
  if (world_rank() == 2) setenv("CYCLIC_SHARED_MEMORY", "0", 1);
  const int mine = setting() == "0" ? -1 - world_rank() : first_on_node;
  std::vector<int> teams(world_size());
  MPI_Allgather(&mine, 1, MPI_INT, teams.data(), 1, MPI_INT, MPI_COMM_WORLD);

  const Grid grid;
  setenv("CYCLIC_SHARED_MEMORY", before.c_str(), 1);
  const bool roomy = shared_space().available > shared_space().capacity / 4 * 3;
  for (int peer = 0; peer < grid.size(); ++peer) {
    CAPTURE(peer);
    const bool may = peer != grid.rank() && teams[peer] == mine;
    if (roomy || !may) CHECK(grid.channels().with(peer).has_value() == may);
  }
  check_rows_to_columns(grid, {900, 401});
}

TEST_CASE("ranks run ahead, fall behind and sit out", "[channels]") {
  Random random;
  Random mine(world_rank() + 1);
  mpi::set_checked(false);  // Its reductions would keep the ranks in step.
  const Grid grid;
  for (int trial = 0; trial < 60; ++trial) {
    const Size size = trial % 10 == 0 ? Size{500, 301} : random.size(30);
    const DistMatrix source = numbered(grid, random.layout(grid.shape(), size));
    DistMatrix<double> target(grid, random.layout(grid.shape(), size));
    CAPTURE(source.layout(), target.layout());
    Redistribution planned(source, target);
    const Plan& plan = planned.plan();
    if (plan.sends.empty() && plan.receives.empty() && !plan.kept) continue;
    if (mine.below(8) == 0) std::this_thread::sleep_for(std::chrono::milliseconds(2));
    for (int again = 0; again < 3; ++again)
      planned.run_bytes(raw_source(source), raw_local(target));
    CHECK(wrong_entries(target, entry<double>) == 0);
  }
  mpi::set_checked(true);
}

TEST_CASE("the caller's long message moves on while a rank waits for a slot", "[channels]") {
  if (world_size() == 1) {
    skip("needs two ranks");
    return;
  }
  const Grid grid;
  const DistMatrix source = numbered(grid, on_one_rank(grid.shape(), {5, 5}, 1));
  DistMatrix<double> target(grid, on_one_rank(grid.shape(), {5, 5}, 0));
  std::vector<char> message(4 * mebibyte);
  const int count = static_cast<int>(message.size());
  MPI_Request request = MPI_REQUEST_NULL;
  mpi::set_checked(false);
  if (grid.rank() == 0) MPI_Irecv(message.data(), count, MPI_CHAR, 1, 0, grid.comm(), &request);
  if (grid.rank() == 1) MPI_Ssend(message.data(), count, MPI_CHAR, 0, 0, grid.comm());
  redistribute(source, target);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  mpi::set_checked(true);
  CHECK(wrong_entries(target, entry<double>) == 0);
}

TEST_CASE("an element that is larger than a slot goes as a message", "[channels]") {
  const Grid grid;
  const Index bytes = 300001;
  const Layout from(grid.shape(), {grid.size(), 1}, {VC, STAR});
  const Layout to(grid.shape(), from.size(), {STAR, STAR});
  const std::vector mine(bytes, static_cast<std::byte>(grid.rank() + 1));
  std::vector<std::byte> all(bytes * grid.size());
  PackBuffer memory;
  run_pipelined(make_plan(from, to, grid.rank()), {mine.data(), bytes}, {all.data(), bytes},
                grid.private_comm(), memory, grid.channels());
  for (int rank = 0; rank < grid.size(); ++rank) {
    CHECK(all[(rank + 1) * bytes - 1] == static_cast<std::byte>(rank + 1));
  }
}

TEST_CASE("many grids leave room in /dev/shm, and leave nothing behind", "[channels]") {
  const std::size_t before = mappings().size();
  {
    std::vector<Grid> many;
    const bool small = shared_space().capacity <= 64 * mebibyte;
    // Each has the ranks in another order, or else they would share their channels.
    for (int shift = 0; shift < (small ? 12 : 2); ++shift) {
      const int key = (world_rank() + shift) % world_size();
      const std::vector<GridShape> shapes = all_grid_shapes(world_size());
      many.emplace_back(mpi::split(MPI_COMM_WORLD, 0, key).get(),
                        shapes[shift / world_size() % shapes.size()]);
    }
    for (const Grid& grid : many) check_rows_to_columns(grid, {300, 200});
    if (small) CHECK(shared_space().available > shared_space().capacity / 4);
    for (const std::string& line : mappings()) CHECK(line.ends_with("(deleted)"));
  }
  CHECK(mappings().size() == before);
}

// The peak counts from the program's start, so this needs a run of its own.
TEST_CASE("a large matrix moves in under 32 MB of extra memory", "[.memory]") {
  const auto peak = [] {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return Index{usage.ru_maxrss} * 1024;
  };
  const Grid grid;
  const Size size{4001, 4999};
  const DistMatrix<double> source(grid, size, {blocked(VC, 3), STAR});
  DistMatrix<double> target(grid, size, {STAR, VR});
  const Index before = peak();
  for (const Transport way : {Transport::SharedMemory, Transport::Pipelined}) {
    Redistribution(source, target, way).run(source, target);
  }
  CHECK(peak() - before < 32'000'000);
  // The plain way does not, which shows that the peak can tell.
  Redistribution(source, target, Transport::Alltoallv).run(source, target);
  CHECK(peak() - before > 32'000'000);
}
