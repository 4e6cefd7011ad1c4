// Running out of memory on one rank, or of communicators on all.
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

#include "cyclic/dense/gather_scatter.hpp"
#include "cyclic/dense/products.hpp"
#include "cyclic/dense/transpose.hpp"
#include "cyclic/mpi/all_gather.hpp"
#include "cyclic/mpi/exchange.hpp"
#include "cyclic/mpi/sparse_exchange.hpp"
#include "cyclic/sparse/generators.hpp"
#include "cyclic/sparse/spmm.hpp"
#include "support/matrices.hpp"

using namespace cyclic;
using namespace cyclic::test;

namespace {

// While it lives, rank 1 can map only 16 MiB more.
class MemoryLimit {
 public:
  MemoryLimit() {
    getrlimit(RLIMIT_AS, &original_);
    rlim_t page_count = 0;
    std::ifstream("/proc/self/statm") >> page_count;
    const rlimit lowered{page_count * getpagesize() + (16 << 20), original_.rlim_max};
    if (world_rank() == 1) setrlimit(RLIMIT_AS, &lowered);
  }
  MemoryLimit(const MemoryLimit&) = delete;
  MemoryLimit& operator=(const MemoryLimit&) = delete;
  ~MemoryLimit() { setrlimit(RLIMIT_AS, &original_); }

 private:
  rlimit original_{};
};

std::string run_with_little_memory(const std::function<void()>& work) {
  try {
    const MemoryLimit limit;
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace

TEST_CASE("a result that does not fit on one rank is the same error on every rank") {
#ifdef __SANITIZE_ADDRESS__
  skip("AddressSanitizer cannot run under a limit on the address space");
  return;
#endif
  mpi::set_checked(false);
  const Grid grid;
  // Nothing reads these matrices of 1 GiB, so they take no physical memory.
  const Size size{1 << 14, 1 << 13};
  const DistMatrix<double> a(grid, {grid.shape(), size}, ForOverwrite{});
  DistMatrix<double> b(grid, {grid.shape(), {size.cols, size.cols}}, ForOverwrite{});
  DistMatrix<double> c(grid, on_one_rank(grid.shape(), size, 0), ForOverwrite{});
  const auto sparse = random_matrix(grid, {size.rows, size.cols}, 100);
  std::vector<std::vector<char>> lists(world_size());
  if (world_rank() == 0) lists[1].resize(100 << 20);
  const std::map<int, std::vector<char>> sparse_lists{{1, lists[1]}};

  const std::map<std::string, std::function<void()>> calls{
      {"gather", [&] { gather(a, 1); }},
      {"all_gather", [&] { all_gather(a); }},
      {"scatter", [&] { scatter(c.local(), grid); }},
      {"redistribute", [&] { std::ignore = redistribute(a, {VC, STAR}); }},
      {"transpose", [&] { std::ignore = transpose(a); }},
      {"gemm", [&] { gemm(Op::Plain, Op::Plain, 1, a, b, 0, c); }},
      {"spmm", [&] { spmm(Op::Plain, 1, sparse, b, 0, c, {SpmmAlgorithm::OuterPanel}); }},
      {"random_matrix", [&] { random_matrix(grid, size, 1 << 26); }},
      {"mpi::all_gather", [&] { mpi::all_gather(lists[1], grid.comm()); }},
      {"exchange", [&] { mpi::exchange(lists, grid.comm()); }},
      {"NBX", [&] { mpi::sparse_exchange(sparse_lists, grid.comm()); }},
      {"reduce-scatter",
       [&] { mpi::sparse_exchange(sparse_lists, grid.comm(), mpi::Discovery::ReduceScatter); }}};
  for (const auto& [name, call] : calls) {
    CAPTURE(name);
    CHECK(run_with_little_memory(call) == "rank 1 is out of memory");
  }
  CHECK(all_gather(numbered(grid, {grid.shape(), {7, 5}})) == numbered({7, 5}));
}

TEST_CASE("hundreds of grids can be alive at once") {
  const std::vector<GridShape> shapes = all_grid_shapes(world_size());
  std::vector<Grid> many;
  for (std::size_t k = 0; k < 700; ++k)
    many.emplace_back(MPI_COMM_WORLD, shapes[k % shapes.size()]);
  CHECK(all_gather(numbered(many.back(), {many.back().shape(), {7, 5}})) == numbered({7, 5}));
}

TEST_CASE("a grid that only some ranks still hold is not reused") {
  std::optional<Grid> old_grid(std::in_place);
  if (world_rank() != 0) old_grid.reset();
  const Grid grid;
  CHECK(all_gather(numbered(grid, {grid.shape(), {7, 5}})) == numbered({7, 5}));
}

TEST_CASE("MPI's errors become Errors") {
  const mpi::Comm comm = mpi::duplicate(MPI_COMM_WORLD);
  MPI_Comm_set_errhandler(comm.get(), MPI_ERRORS_RETURN);
  CHECK_THROWS_WITH(mpi::send(nullptr, 0, MPI_INT, world_size(), 0, comm.get()),
                    contains("MPI reported an error"));
}

TEST_CASE("running out of communicators throws on every rank, and is not final") {
  std::vector<mpi::Comm> comms;
  try {
    while (comms.size() < 2100) comms.push_back(mpi::duplicate(MPI_COMM_SELF));
    skip("this MPI has more than 2,100 communicators");
    return;
  } catch (const Error& error) {
    CHECK_THAT(error.what(), contains("MPI reported an error"));
  }
  CHECK_THROWS_WITH(Grid(), contains("MPI reported an error"));
  comms.clear();
  CHECK(Grid().size() == world_size());
}
