// Compressed files through the programs' MatrixInput and write_output(). tests/cli/archives.sh has
// archives, and the files of other tools.
#include <format>

#include "course/matrix_archive/compressed_output.hpp"
#include "course/matrix_archive/matrix_input.hpp"
#include "cyclic/io/replace_file.hpp"
#include "files.hpp"
#include "support/matrices.hpp"

namespace cyclic::test {
namespace {

namespace fs = std::filesystem;

// `text` as write_output() compresses it for `suffix`.
std::string compress_text(const Scratch& scratch, const std::string& text, const char* suffix) {
  const fs::path path = scratch.folder / (std::string("compressed") + suffix);
  write_output(path, MPI_COMM_WORLD, [&](const fs::path& plain_path) {
    replace_file(plain_path, MPI_COMM_WORLD, [&](const fs::path& temporary_path) {
      if (world_rank() == 0) std::ofstream(temporary_path) << text;
    });
  });
  return contents(path);
}

std::string expand_bytes(const Scratch& scratch, const std::string& bytes,
                         ExpansionLimit limit = {}) {
  return contents(MatrixInput(scratch.file("input", bytes), grids().back(), limit).get_file().path);
}

}  // namespace

TEST_CASE("a matrix reads back from each compression format", "[compressed]") {
  const Scratch scratch;
  const Grid& grid = grids().back();
  const auto matrix = numbered(grid, Layout(grid.shape(), {150, 100}));
  for (const char* name : {"a.mtx.gz", "a.mtx.bz2", "a.mtx.xz", "a.mtx.zst"}) {
    const fs::path path = scratch.folder / name;
    write_output(path, grid.comm(), [&](const fs::path& file) { write_market(file, matrix); });
    check_refusal(std::format("{}:1: the file is compressed", name),
                  [&] { return read_dense<double>(path, grid); });
    const MatrixInput input(path, grid);
    CHECK(input.get_file().name == path);
    const auto actual = read_dense<double>(input.get_file(), grid);
    CHECK(actual.size() == matrix.size());
    CHECK(wrong_entries(actual, entry<double>) == 0);
  }
  CHECK(count_entries(scratch.folder) == 4);
}

TEST_CASE("a failed compressed write names the output, and leaves the old file", "[compressed]") {
  const Scratch scratch;
  const Grid& grid = grids().back();
  const fs::path path = scratch.file("a.mtx.gz", "old");
  check_refusal("a.mtx.gz: cannot be written: only a sparse matrix", [&] {
    write_output(path, grid.comm(), [&](const fs::path& file) {
      write_market(file, DistMatrix<double>(grid, {2, 2}), {MarketHeader::Field::Pattern});
    });
  });
  CHECK(contents(path) == "old");
  CHECK(count_entries(scratch.folder) == 1);
}

TEST_CASE("gzip members may be concatenated and padded, and each is verified", "[compressed]") {
  const Scratch scratch;
  const std::string long_text(100'000, 'a');
  const std::string first = compress_text(scratch, long_text, ".gz");
  const std::string second = compress_text(scratch, "bc", ".gz");
  const std::string empty = compress_text(scratch, "", ".gz");
  CHECK(expand_bytes(scratch, first + second + empty + first + std::string(100, '\0')) ==
        long_text + "bc" + long_text);
  std::string corrupted = second;
  corrupted[corrupted.size() - 8] ^= 1;  // The first byte of its CRC-32.
  for (const std::string& bytes : {corrupted + first, first + corrupted}) {
    check_refusal("input: the compressed data is corrupt", [&] { expand_bytes(scratch, bytes); });
  }
}

TEST_CASE("a truncated or corrupted file never expands to wrong data", "[compressed]") {
  const Scratch scratch;
  const std::string text = "%%MatrixMarket matrix array real general\n2 1\n0.123456789\n42\n";
  for (const char* suffix : {".gz", ".bz2", ".xz"}) {
    const std::string bytes = compress_text(scratch, text, suffix);
    const std::size_t stride = world_size() == 1 ? 1 : 40;
    for (std::size_t offset = 10; offset < bytes.size(); offset += stride) {
      INFO(suffix << " at byte " << offset);
      check_refusal("input: ", [&] { expand_bytes(scratch, bytes.substr(0, offset)); });
      std::string corrupted = bytes;
      corrupted[offset] ^= 4;
      try {
        const std::string actual = expand_bytes(scratch, corrupted);
        CHECK(actual == text);  // The bit was padding.
      } catch (const Error& error) {
        CHECK_THAT(error.what(), contains("input: the compressed data is"));
      }
    }
  }
}

TEST_CASE("expansion stops at the limit on bytes, and on layers", "[compressed]") {
  const Scratch scratch;
  const std::string text(1 << 20, '\n');
  const ExpansionLimit limit{.byte_count = text.size(), .ratio = 2};
  CHECK(expand_bytes(scratch, compress_text(scratch, text, ".zst"), limit).size() == text.size());
  const std::string too_long = compress_text(scratch, text + '\n', ".zst");
  check_refusal("expands past the limit of 1 MiB", [&] { expand_bytes(scratch, too_long, limit); });

  std::string nested = "text";
  for (int layer = 0; layer < 4; ++layer) nested = compress_text(scratch, nested, ".gz");
  CHECK(expand_bytes(scratch, nested) == "text");
  nested = compress_text(scratch, nested, ".gz");
  check_refusal("more than 4 layers", [&] { expand_bytes(scratch, nested); });
}

}  // namespace cyclic::test
