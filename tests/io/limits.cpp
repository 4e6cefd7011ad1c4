// Sizes near the limits of 64 bits, and the memory that reading and writing take.
#include <sys/resource.h>

#include <format>

#include "cyclic/io/binary.hpp"
#include "cyclic/io/matrix_market.hpp"
#include "files.hpp"
#include "sparse/support.hpp"
#include "support/matrices.hpp"

namespace cyclic::test {
namespace {

namespace fs = std::filesystem;

const std::string banner = "%%MatrixMarket matrix coordinate real general\n";

// Calls `work` while the last rank may map only 32 MiB more than it has.
[[maybe_unused]] void run_with_memory_limit(const std::function<void()>& work) {
  rlimit original{};
  getrlimit(RLIMIT_AS, &original);
  const std::unique_ptr<rlimit, void (*)(rlimit*)> restore(
      &original, [](rlimit* limit) { setrlimit(RLIMIT_AS, limit); });
  rlim_t page_count = 0;
  std::ifstream("/proc/self/statm") >> page_count;
  const rlimit reduced{page_count * sysconf(_SC_PAGESIZE) + (32 << 20), original.rlim_max};
  if (world_rank() == world_size() - 1) setrlimit(RLIMIT_AS, &reduced);
  work();
}

}  // namespace

TEST_CASE("a coordinate file of up to 2^60 x 2^60 is read and written back") {
  const Scratch scratch;
  const Grid& grid = grids().back();
  for (const Index side : {Index{1} << 32, (Index{1} << 56) + 1, Index{1} << 60}) {
    const std::string text = banner + std::format("{0} {0} 1\n{0} {1} 2.5\n", side, side - 1);
    const fs::path path = scratch.file("a.mtx", text);
    for (const Partition partition : {Partition::BlockRows, Partition::Tiles}) {
      write_market(scratch.folder / "b.mtx", read_sparse<double>(path, grid, partition));
      CHECK(contents(scratch.folder / "b.mtx") == text);
    }
    check_refusal(std::format("a.mtx:2: the matrix is {0}x{0}", side),
                  [&] { return read_dense<double>(path, grid); });
  }
}

TEST_CASE("integer overflow in a sum of repeated entries or in a mirror image is an error") {
  const Scratch scratch;
  const Grid& grid = grids().back();
  const fs::path path = scratch.file("a.mtx", banner + "2 2 2\n2 1 9223372036854775807\n2 1 1\n");
  check_refusal("a.mtx:2: the sum of the entries at row 2, column 1 is too large",
                [&] { return read_dense<Index>(path, grid); });

  DistMatrix<Index> matrix(grid, {2, 2});
  fill(matrix, [](Index i, Index j) { return i == j ? 0 : std::numeric_limits<Index>::min(); });
  check_refusal("the mirror image of -9223372036854775808", [&] {
    write_market(path, matrix, {.symmetry = MarketHeader::Symmetry::SkewSymmetric});
  });
}

TEST_CASE("a rank that runs out of memory gives every rank the same error") {
#ifdef __SANITIZE_ADDRESS__
  skip("AddressSanitizer aborts when an allocation fails");
#else
  if (!fs::exists("/proc/self/statm")) {
    skip("the size of the address space is unknown");
    return;
  }
  const Scratch scratch;
  const Grid grid;
  const Size size{1 << 24, 1};
  const Distribution on_last_rank = on_one_rank(grid.shape(), size, grid.size() - 1).distribution();
  const std::string expected =
      std::format(": the matrix cannot be allocated: rank {} is out of memory", grid.size() - 1);

  const fs::path text_path = scratch.file("a.mtx", banner + "16777216 1 0\n");
  check_refusal("a.mtx:2" + expected, [&] {
    run_with_memory_limit([&] { return read_dense<double>(text_path, grid, on_last_rank); });
  });

  std::string header = contents(FIXTURES "/version-1.cyc").substr(0, 16);
  header.append(reinterpret_cast<const char*>(&size), sizeof size);
  const fs::path binary_path = scratch.file("a.cyc", header);
  if (world_rank() == 0) fs::resize_file(binary_path, header.size() + size.rows * sizeof(double));
  meet();
  check_refusal("a.cyc" + expected, [&] {
    run_with_memory_limit([&] { return read_binary<double>(binary_path, grid, on_last_rank); });
  });
#endif
}

TEST_CASE("writing a sparse matrix takes about 1 MiB of scratch memory") {
  const Scratch scratch;
  const Grid& grid = grids().back();
  // The long indices give a rank 2.5 MB of text on up to two ranks.
  const Index first = Index{1} << 59;
  std::vector<Triplet<double>> triplets(grid.size() <= 2 ? 50'000 : 1000);
  for (Index index = 0; auto& triplet : triplets) {
    ++index;
    triplet = {first + grid.rank(), first + index, 1.0 / index};
  }
  const DistSparseMatrix<double> matrix(grid, {2 * first, 2 * first}, triplets);
  CHECK(peak_heap([&] { write_market(scratch.folder / "a.mtx", matrix); }) < 1'200'000);
  CHECK(read_sparse<double>(scratch.folder / "a.mtx", grid).local().triplets() ==
        matrix.local().triplets());
}

TEST_CASE("the scratch memory of the dense writers does not grow with the matrix") {
  if (world_size() > 2) {
    skip("one and two ranks suffice for matrices of several panels");
    return;
  }
  const Scratch scratch;
  const Grid& grid = grids().back();
  const auto measure_scratch = [&](Index panel_count) {
    DistMatrix<double> matrix(grid, {512, panel_count * 512 * grid.size()});
    const auto source = view(matrix, {}, matrix.size());
    return std::array{peak_heap([&] { write_market(scratch.folder / "a.mtx", source); }),
                      peak_heap([&] { write_binary(scratch.folder / "a.cyc", source); })};
  };
  const auto small = measure_scratch(2);
  const auto large = measure_scratch(6);
  for (const int writer : {0, 1}) {
    CHECK(small[writer] >= 1 << 21);  // The panel itself is counted.
    CHECK(large[writer] < small[writer] * 1.1);
  }
}

}  // namespace cyclic::test
