#include "cyclic/io/binary.hpp"

#include <array>

#include "cyclic/dense/view.hpp"
#include "files.hpp"
#include "support/matrices.hpp"

namespace cyclic::test {
namespace {

// Every later release must read this file. Never make it anew.
const std::filesystem::path version_1 = FIXTURES "/version-1.cyc";

double in_version_1(Index row, Index col) {
  return std::array{1.0, 0.1, -2.5, 1e300, 5e-324, 6.0}[row + 3 * col];
}

template <class T>
void check_round_trip(const std::filesystem::path& path, const Grid& grid, Random& random,
                      Size size) {
  const Layout from = random.layout(grid.shape(), size);
  const Layout to = random.layout(grid.shape(), size);
  INFO(from << " to " << to);
  write_binary(path, numbered<T>(grid, from));
  CHECK(wrong_entries(read_binary<T>(path, grid, to.distribution()), entry<T>) == 0);
}

}  // namespace

TEST_CASE("a version 1 file reads on any number of ranks, and is what gets written") {
  const Scratch scratch;
  const auto matrix = read_binary<double>(version_1, grids().back());
  CHECK(matrix.size() == Size{3, 2});
  CHECK(wrong_entries(matrix, in_version_1) == 0);
  write_binary(scratch.folder / "a.cyc", matrix);
  CHECK(contents(scratch.folder / "a.cyc") == contents(version_1));
}

TEST_CASE("a binary file reads back from any layout into any other") {
  const Scratch scratch;
  Random random;
  const auto any_grid = [&] { return grids()[random.below(grids().size())]; };
  check_round_trip<double>(scratch.folder / "a.cyc", any_grid(), random, {13, 4});
  check_round_trip<double>(scratch.folder / "a.cyc", any_grid(), random, {0, 4});
  check_round_trip<int>(scratch.folder / "a.cyc", any_grid(), random, {1, 1});
  const auto odd_name = scratch.folder / "at 12:30.cyc";
  check_round_trip<std::complex<float>>(odd_name, any_grid(), random, {3, 11});
  CHECK(read_binary_header(odd_name, any_grid()).scalar == BinaryScalar::ComplexFloat);
}

TEST_CASE("a binary file from a view, large enough for several panels on one or two ranks") {
  const Scratch scratch;
  const Grid& grid = grids().back();
  for (const Size size : {Size{530'001, 2}, Size{700, 801}}) {
    const auto matrix = numbered<int>(grid, Layout(grid.shape(), size));
    write_binary(scratch.folder / "a.cyc", view(matrix, {1, 0}, {size.rows - 1, size.cols}));
    const auto back = read_binary<int>(scratch.folder / "a.cyc", grid, {VR, STAR});
    CHECK(wrong_entries(back, [](Index row, Index col) { return entry<int>(row + 1, col); }) == 0);
  }
}

TEST_CASE("every rank gets the same error for a bad binary file") {
  const Scratch scratch;
  const std::string sound = contents(version_1);
  const auto refuses = [&](const std::string& phrase, const std::string& bytes) {
    const auto path = scratch.file("a.cyc", bytes);
    check_refusal("a.cyc: " + phrase, [&] { return read_binary<double>(path, grids().back()); });
  };
  const auto with_byte = [&](int at, char byte) {
    return std::string(sound).replace(at, 1, 1, byte);
  };
  refuses("is not in Cyclic's binary format", "%%MatrixMarket matrix array real general\n0 0\n");
  refuses("is compressed with gzip", "\x1F\x8B\x08");
  refuses("is cut short within its header", sound.substr(0, 20));
  refuses("is cut short: a 3x2 double matrix takes 80 bytes, and the file has 79",
          sound.substr(0, 79));
  refuses("is too long", sound + '\n');
  refuses("has version 2", with_byte(8, 2));
  refuses("has the unknown element type 9", with_byte(12, 9));
  refuses("holds 64-bit integer elements, not double ones", with_byte(12, 6));
  refuses("has the impossible size", with_byte(23, 0x7F));
  refuses("has the impossible size", with_byte(31, '\xFF'));
}

}  // namespace cyclic::test
