#include "cyclic/io/matrix_market.hpp"

#include <sys/resource.h>

#include <csignal>
#include <cstdlib>

#include "cyclic/io/binary.hpp"
#include "cyclic/mpi/reduce.hpp"
#include "files.hpp"
#include "support/matrices.hpp"

namespace cyclic::test {
namespace {

namespace fs = std::filesystem;
using Complex = std::complex<double>;
using Field = MarketHeader::Field;
using enum MarketHeader::Symmetry;

const std::string coordinate = "%%MatrixMarket matrix coordinate real general\n";

// Finite doubles of every magnitude, with all 53 bits in use.
double awkward(Index row, Index col) {
  if (row == 0 && col < 2) return col == 0 ? -0.0 : 5e-324;
  return std::ldexp(std::sin(1.0 + row + 0.37 * col),
                    static_cast<int>((97 * row + 389 * col) % 2000) - 1000);
}

Complex with_symmetry(MarketHeader::Symmetry symmetry, Index row, Index col) {
  const Complex below(awkward(1 + std::max(row, col), std::min(row, col)), 0.1 * (1 + row + col));
  if (symmetry == General) return {awkward(row, col), below.imag()};
  if (symmetry == Symmetric || row > col) return below;
  if (symmetry == Hermitian) return row == col ? below.real() : std::conj(below);
  return row == col ? 0 : -below;
}

// A limit on the size of files stands in for a disk that fills up.
class FullDisk {
 public:
  explicit FullDisk(bool here) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &usual_);
    const rlimit small{1000, usual_.rlim_max};
    if (here) setrlimit(RLIMIT_FSIZE, &small);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &usual_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit usual_{};
};

}  // namespace

TEST_CASE("an array reads back exactly, from any layout into any other") {
  const Scratch scratch;
  Random random;
  for (const Grid& grid : grids()) {
    const Size size = random.size();
    DistMatrix<double> matrix(grid, random.layout(grid.shape(), size));
    const Layout other = random.layout(grid.shape(), size);
    INFO(matrix.layout() << " to " << other);
    fill(matrix, awkward);
    write_market(scratch.folder / "a.mtx", matrix);
    const auto back = read_dense<double>(scratch.folder / "a.mtx", grid, other.distribution());
    CHECK(back.layout() == other);
    CHECK(wrong_entries(back, awkward) == 0);
    if (size.elements() > 0 && back.holds({0, 0})) CHECK(std::signbit(back.local()(0, 0)));
  }
}

TEST_CASE("the text of an array is as the format prescribes") {
  const Scratch scratch;
  const Grid& grid = grids().back();
  DistMatrix<Index> matrix(grid, {3, 3});
  fill(matrix, [](Index row, Index col) { return (Index{1} << 53) * (row - 1) + col; });
  write_market(scratch.folder / "a.mtx", view(matrix, {1, 0}, {2, 2}));
  CHECK(contents(scratch.folder / "a.mtx") ==
        "%%MatrixMarket matrix array integer general\n2 "
        "2\n0\n9007199254740992\n1\n9007199254740993\n");
  CHECK(read_dense<Index>(scratch.folder / "a.mtx", grid, {STAR, STAR}).local()(1, 1) ==
        9007199254740993);
}

TEST_CASE("a tall array is written in several panels, and no rank reads all of it") {
  const Scratch scratch;
  const Grid& grid = grids().back();
  const Size size{33'000, 2};
  write_market(scratch.folder / "a.mtx", numbered(grid, Layout(grid.shape(), size)));
  const auto triplets = read_entries<double>(scratch.folder / "a.mtx", grid).triplets;
  CHECK(std::ssize(triplets) < 1.3 * size.elements() / grid.size());
  CHECK(mpi::all_reduce(std::ssize(triplets), std::plus{}, grid.comm()) == size.elements());
  CHECK(std::ranges::all_of(triplets, [](auto at) { return at.value == entry(at.row, at.col); }));
}

TEST_CASE("every symmetry is written as one triangle, and reads back whole") {
  const Scratch scratch;
  const fs::path path = scratch.folder / "a.mtx";
  const Grid& grid = grids()[grids().size() / 2];
  for (const auto symmetry : {General, Symmetric, SkewSymmetric, Hermitian}) {
    const auto value = [&](Index row, Index col) { return with_symmetry(symmetry, row, col); };
    const Index triangle = symmetry == SkewSymmetric ? 10 : 15;
    const Index stored = symmetry == General ? 25 : triangle;
    DistMatrix<Complex> dense(grid, {5, 5});
    fill(dense, value);
    write_market(path, dense, {.symmetry = symmetry});
    CHECK(read_market_header(path, grid).entries == stored);

    write_market(path, read_sparse<Complex>(path, grid, Partition::Tiles), {.symmetry = symmetry});
    CHECK(read_market_header(path, grid).entries == stored);
    CHECK(wrong_entries(read_dense<Complex>(path, grid), value) == 0);
  }
}

TEST_CASE("repeats are summed, and a sparse matrix may be written as integers or a pattern") {
  const Scratch scratch;
  const Grid& grid = grids().back();
  const fs::path path = scratch.file("a.mtx", coordinate + "3 2 3\n3 1 4e9\n1 2 -1\n3 1 2\n");
  CHECK(read_dense<double>(path, grid, {STAR, STAR}).local()(2, 0) == 4e9 + 2);
  const auto sparse = read_sparse<double>(path, grid);
  write_market(path, sparse, {Field::Integer});
  CHECK(contents(path) ==
        "%%MatrixMarket matrix coordinate integer general\n3 2 2\n1 2 -1\n3 1 4000000002\n");
  write_market(path, sparse, {Field::Pattern});
  CHECK(contents(path) == "%%MatrixMarket matrix coordinate pattern general\n3 2 2\n1 2\n3 1\n");
}

TEST_CASE("every rank gets the same error for a bad file") {
  const Scratch scratch;
  const Grid& grid = grids().back();
  const auto refuses = [&](const std::string& phrase, const fs::path& path) {
    check_refusal(phrase, [&] { return read_dense<double>(path, grid); });
  };
  std::string lines;
  for (int line = 0; line < 99; ++line) lines += "1 1 5\n";
  refuses("a.mtx:2: this line promises 2", scratch.file("a.mtx", coordinate + "2 2 2\n1 1 5\n"));
  refuses("a.mtx:102: the value '2,5'",
          scratch.file("a.mtx", coordinate + "2 2 199\n" + lines + "1 1 2,5\n" + lines));
  refuses("a.mtx:1: the values are complex",
          scratch.file("a.mtx", "%%MatrixMarket matrix array complex general\n0 0\n"));
  refuses("absent.mtx: cannot be read: No such file", scratch.folder / "absent.mtx");
  refuses("is a directory", scratch.folder);
  refuses("a.mtx:2: the matrix is 90000000x90000000, and as a dense matrix would take",
          scratch.file("a.mtx", coordinate + "90000000 90000000 1\n1 1 5\n"));
  CHECK(read_sparse<double>(scratch.folder / "a.mtx", grid).nonzeros() == 1);
}

TEST_CASE("a failed write leaves the old file and no temporary file") {
  const Scratch scratch;
  const Grid& grid = grids().back();
  const fs::path path = scratch.file("old.mtx", "precious");
  DistMatrix<double> matrix(grid, {40, 40});
  fill(matrix, awkward);
  check_refusal("does not have the symmetry",
                [&] { write_market(path, matrix, {.symmetry = Symmetric}); });
  check_refusal("is not a 64-bit integer", [&] { write_market(path, matrix, {Field::Integer}); });
  check_refusal("only a sparse matrix", [&] { write_market(path, matrix, {Field::Pattern}); });
  check_refusal("there is no directory",
                [&] { write_market(scratch.folder / "no/a.mtx", matrix); });
  check_refusal("is a directory", [&] { write_binary(scratch.folder, matrix); });

  // The observer's log is a file too, and must go on growing.
  if (std::getenv("CYCLIC_OBSERVER_FOLDER") == nullptr) {
    check_refusal("old.mtx: cannot be written: File too large", [&] {
      const FullDisk full(grid.rank() == grid.size() - 1);
      write_market(path, matrix);
    });
    check_refusal("old.mtx: cannot be written: File too large", [&] {
      const FullDisk full(grid.rank() == grid.size() - 1);
      write_binary(path, matrix);
    });
  }
  CHECK(contents(path) == "precious");
  CHECK(count_entries(scratch.folder) == 1);
}

TEST_CASE("writing keeps a file's permissions, and follows a link") {
  const Scratch scratch;
  const fs::path path = scratch.file("a.mtx", "old");
  const fs::perms only_mine = fs::perms::owner_read | fs::perms::owner_write;
  if (world_rank() == 0) {
    fs::permissions(path, only_mine);
    fs::create_symlink(path, scratch.folder / "link");
  }
  write_market(scratch.folder / "link", DistMatrix<double>(grids().front(), {0, 4}));
  CHECK(contents(path) == "%%MatrixMarket matrix array real general\n0 4\n");
  CHECK(fs::status(path).permissions() == only_mine);
}

}  // namespace cyclic::test
