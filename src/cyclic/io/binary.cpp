#include "cyclic/io/binary.hpp"

#include <fcntl.h>

#include <array>
#include <bit>
#include <format>

#include "cyclic/io/compression.hpp"
#include "cyclic/io/lines.hpp"
#include "cyclic/io/panels.hpp"
#include "cyclic/io/posix_file.hpp"
#include "cyclic/io/replace_file.hpp"
#include "cyclic/mpi/agree.hpp"

namespace cyclic {
namespace {

namespace fs = std::filesystem;

// [stored]
struct StoredHeader {
  std::array<char, 8> magic{'C', 'Y', 'C', 'L', 'I', 'C', 'D', 'M'};
  std::uint32_t version = 1;
  std::uint32_t scalar = 0;
  Index rows = 0;
  Index cols = 0;
};
// [/stored]
constexpr Index header_bytes = sizeof(StoredHeader);
static_assert(header_bytes == 32);

struct ScalarFacts {
  const char* name;
  Index bytes;
};
constexpr std::array<ScalarFacts, 6> scalars{{{"float", 4},
                                              {"double", 8},
                                              {"complex float", 8},
                                              {"complex double", 16},
                                              {"32-bit integer", 4},
                                              {"64-bit integer", 8}}};

ScalarFacts facts_of(BinaryScalar scalar) {
  require(std::endian::native == std::endian::little, "binary files need a little-endian machine");
  return scalars.at(static_cast<std::size_t>(scalar) - 1);
}

BinaryHeader parse_header(const fs::path& path) {
  const std::string name = path.string();
  std::ifstream in = open_input(path);
  const std::string start = read_start(in);
  StoredHeader stored;
  if (!start.starts_with(std::string_view(stored.magic))) {
    const auto compression = detail::find_compression(start);
    throw Error(std::format("{}: is {}", name,
                            compression
                                ? compression->description
                                : "not in Cyclic's binary format, which starts with CYCLICDM"));
  }
  require(std::ssize(start) >= header_bytes, name, ": is cut short within its header");
  std::ranges::copy_n(start.data(), header_bytes, reinterpret_cast<char*>(&stored));
  require(stored.version == 1, name, ": has version ", stored.version,
          " of the binary format, but this release of Cyclic reads only version 1");
  require(stored.scalar >= 1 && stored.scalar <= scalars.size(), name,
          ": has the unknown element type ", stored.scalar);

  const BinaryHeader header{static_cast<BinaryScalar>(stored.scalar), {stored.rows, stored.cols}};
  const auto [type, bytes] = facts_of(header.scalar);
  const Index most = max_length / bytes;
  require(std::min(stored.rows, stored.cols) >= 0 && stored.cols <= max_length &&
              stored.rows <= (stored.cols == 0 ? max_length : most / stored.cols),
          name, ": has the impossible size ", header.size);
  const Index expected = header_bytes + header.size.elements() * bytes;
  const auto actual = static_cast<Index>(fs::file_size(path));
  require(actual == expected, name, actual < expected ? ": is cut short" : ": is too long", ": a ",
          header.size, ' ', type, " matrix takes ", expected, " bytes, and the file has ", actual);
  return header;
}

// Whole columns are one contiguous range of the file, but too few of them would leave ranks idle.
detail::PanelSplit choose_split(Size panel_size, const Grid& grid) {
  using enum detail::PanelSplit;
  return panel_size.cols >= grid.size() ? ByColumns : ByRows;
}

// Calls transfer(file_offset, bytes) for each contiguous range of the file in the caller's block.
template <class Byte, class Transfer>
void for_each_file_range(detail::Panel<Byte>& panel, Index matrix_height, Index element_size,
                         const Transfer& transfer) {
  const std::span block = panel.get_block();
  if (block.empty()) return;
  const auto [first_row, first_col] = panel.get_block_corner();
  const auto [row_count, col_count] = panel.get_block_size();
  const Index range_count = row_count == matrix_height ? 1 : col_count;
  const Index range_bytes = std::ssize(block) / range_count;
  for (Index range = 0; range < range_count; ++range) {
    transfer(header_bytes + (first_row + (first_col + range) * matrix_height) * element_size,
             block.subspan(range * range_bytes, range_bytes));
  }
}

}  // namespace

BinaryHeader read_binary_header(const fs::path& path, const Grid& grid) {
  BinaryHeader header;
  mpi::fail_together(grid.private_comm(), [&] { header = parse_header(path); });
  mpi::require_same(
      concat(path.string(), " (", header.size, ' ', facts_of(header.scalar).name, ')'),
      grid.private_comm());
  return header;
}

Layout detail::layout_to_read(const fs::path& path, const Grid& grid,
                              const Distribution& distribution, BinaryScalar scalar) {
  const BinaryHeader header = read_binary_header(path, grid);
  mpi::fail_together(grid.private_comm(), [&] {
    require(header.scalar == scalar, path.string(), ": holds ", facts_of(header.scalar).name,
            " elements, not ", facts_of(scalar).name, " ones");
  });
  require_room(grid, header.size, distribution, facts_of(scalar).bytes,
               path.string() + ": the matrix");
  return {grid.shape(), header.size, distribution};
}

void detail::read_elements(const fs::path& path, const Placement& matrix, RawTarget local) {
  const Grid& grid = matrix.grid();
  try {
    std::optional<PosixFile> file;
    mpi::fail_together(grid.private_comm(), [&] { file.emplace(path, O_RDONLY); });
    for_each_panel(matrix.size(), panel_elements(grid.shape()), [&](GlobalIndex corner, Size size) {
      Panel panel(matrix, local, corner, size, choose_split(size, grid));
      mpi::fail_together(grid.private_comm(), [&] {
        for_each_file_range(panel, matrix.size().rows, local.element_size,
                            [&](Index offset, auto bytes) { file->read_at(offset, bytes); });
      });
      panel.copy_to_matrix();
    });
  } catch (const Error& error) {
    throw Error(std::format("{}: cannot be read: {}", path.string(), error.what()));
  }
}

void detail::write_elements(const fs::path& path, const Placement& matrix, RawSource local,
                            BinaryScalar scalar) {
  const Grid& grid = matrix.grid();
  const Size whole = matrix.size();
  if (mpi::checked()) mpi::require_same(concat("writing ", matrix.layout()), grid.private_comm());
  const Index element_size = facts_of(scalar).bytes;
  replace_uncompressed_file(path, grid.private_comm(), [&](const fs::path& temporary_path) {
    const auto write_to_file = [&](const auto& write) {
      mpi::fail_together(grid.private_comm(), [&] {
        PosixFile file = open_shared_output(temporary_path);
        write(file);
        file.close();
      });
    };
    const StoredHeader stored{
        .scalar = static_cast<std::uint32_t>(scalar), .rows = whole.rows, .cols = whole.cols};
    write_to_file([&](const PosixFile& file) {
      if (grid.rank() == 0) file.write_at(0, std::as_bytes(std::span(&stored, 1)));
    });
    for_each_panel(whole, panel_elements(grid.shape()), [&](GlobalIndex corner, Size size) {
      Panel panel(matrix, local, corner, size, choose_split(size, grid));
      panel.copy_from_matrix();
      write_to_file([&](const PosixFile& file) {
        for_each_file_range(panel, whole.rows, element_size,
                            [&](Index offset, auto bytes) { file.write_at(offset, bytes); });
      });
    });
  });
}

}  // namespace cyclic
