#include <functional>
#include <numeric>
#include <span>

#include "cyclic/io/compression.hpp"
#include "cyclic/io/market_printer.hpp"
#include "cyclic/io/matrix_market.hpp"
#include "cyclic/io/panels.hpp"
#include "cyclic/io/posix_file.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/all_gather.hpp"
#include "cyclic/mpi/reduce.hpp"

namespace cyclic {
namespace {

namespace fs = std::filesystem;
using enum MarketHeader::Format;
using enum MarketHeader::Field;
using enum MarketHeader::Symmetry;

template <class T>
MarketHeader header_for(MarketHeader::Format format, Size size, const MarketStyle& style,
                        const Grid& grid) {
  auto natural = ComplexScalar<T> ? Complex : Real;
  if (std::integral<T>) natural = Integer;
  MarketHeader header{format, style.field.value_or(natural), style.symmetry, size};
  if (header.symmetry == Hermitian && header.field != Complex) header.symmetry = Symmetric;
  if (mpi::checked()) mpi::require_same(banner_and_size(header), grid.private_comm());
  require(header.field == Pattern || (header.field == Complex) == ComplexScalar<T>,
          "the field is complex for a complex matrix, and for no other");
  require(header.field != Pattern || (format == Coordinate && header.symmetry != SkewSymmetric),
          "only a sparse matrix can be written as a pattern, and not as a skew-symmetric one");
  require(header.symmetry == General || size.rows == size.cols, "a ", size,
          " matrix has no symmetry");
  return header;
}

// fail_together() for a step that allocates text.
void run_local_step(const Grid& grid, const std::function<void()>& step) {
  detail::construct_together(grid.private_comm(), "the text buffer", [&] {
    step();
    return true;
  });
}

// Appends one block of text from each rank to a file, by ascending VC rank.
class TextAppender {
 public:
  TextAppender(fs::path path, Grid grid) : path_(std::move(path)), grid_(std::move(grid)) {}

  // Reserves `byte_count` bytes for the caller, and runs `produce`, which must pass exactly that
  // much text to write_text(). Collective: one all-gather and one reduction.
  void append_blocks(Index byte_count, const std::function<void()>& produce) {
    const std::vector<Index> byte_counts =
        mpi::all_gather(std::vector{byte_count}, grid_.private_comm());
    const GridShape& shape = grid_.shape();
    offset_ = file_size_;
    for (int vc_rank = 0; vc_rank < shape.vc_rank(grid_.position()); ++vc_rank) {
      offset_ += byte_counts[shape.rank_at(shape.position_of_vc(vc_rank))];
    }
    file_size_ = std::reduce(byte_counts.begin(), byte_counts.end(), file_size_);
    run_local_step(grid_, produce);
  }

  // The same for text that is in memory.
  void append_blocks(std::string_view text) {
    append_blocks(std::ssize(text), [&] { write_text(text); });
  }

  void append_header(const MarketHeader& header) {
    append_blocks(grid_.rank() == 0 ? banner_and_size(header) : "");
  }

  // Local.
  void write_text(std::string_view text) {
    if (text.empty()) return;
    detail::PosixFile file = detail::open_shared_output(path_);
    file.write_at(offset_, std::as_bytes(std::span(text)));
    file.close();
    offset_ += std::ssize(text);
  }

 private:
  fs::path path_;
  Grid grid_;
  Index file_size_ = 0;
  Index offset_ = 0;
};

// Formats the entries of `tile`, and passes their text to `consume` in chunks of at most 1 MiB.
template <class T>
void print_in_chunks(const CompressedRows<T>& tile, detail::MarketPrinter<T>& printer,
                     const std::function<void(std::string_view)>& consume) {
  constexpr std::size_t chunk_bytes = std::size_t{1} << 20;
  constexpr std::size_t max_line_bytes = 128;  // Two indices and two parts.
  printer.text.reserve(std::min(chunk_bytes, tile.values.size() * max_line_bytes));
  const auto flush_text = [&] {
    consume(printer.text);
    printer.text.clear();
  };
  for (Index row = 0; row < std::ssize(tile.rows); ++row) {
    for (Index entry = tile.starts[row]; entry < tile.starts[row + 1]; ++entry) {
      if (printer.text.size() + max_line_bytes > chunk_bytes) flush_text();
      printer.add(tile.rows[row], tile.cols[entry], tile.values[entry]);
    }
  }
  flush_text();
}

// Replaces the printer's text by that of the caller's block of `panel`.
template <class T>
void print_block(detail::Panel<const std::byte>& panel, detail::MarketPrinter<T>& printer) {
  printer.text.clear();
  if (panel.get_block().empty()) return;
  const GlobalIndex corner = panel.get_block_corner();
  const auto [row_count, col_count] = panel.get_block_size();
  const auto* element = reinterpret_cast<const T*>(panel.get_block().data());
  for (Index col = 0; col < col_count; ++col) {
    for (Index row = 0; row < row_count; ++row) {
      printer.add(corner.row + row, corner.col + col, *element++);
    }
  }
}

template <class Number>
Number total(Number mine, const Grid& grid) {
  return mpi::all_reduce(mine, std::plus{}, grid.private_comm());
}

void require_symmetry(std::uint64_t asymmetry, const Grid& grid) {
  require(total(asymmetry, grid) == 0, "the matrix does not have the symmetry that was asked for");
}

}  // namespace

template <SparseScalar T>
void write_market(const fs::path& path, const DistSparseMatrix<T>& matrix,
                  const MarketStyle& style) {
  const Grid& grid = matrix.grid();
  detail::replace_uncompressed_file(path, grid.private_comm(), [&](const fs::path& temporary_path) {
    MarketHeader header = header_for<T>(Coordinate, matrix.size(), style, grid);
    detail::MarketPrinter<T> printer(header);
    // A rank's offset depends on the length of the others' text, so a first pass only measures it.
    Index byte_count = 0;
    run_local_step(grid, [&] {
      print_in_chunks(matrix.local(), printer,
                      [&](std::string_view text) { byte_count += std::ssize(text); });
    });
    require_symmetry(printer.asymmetry, grid);
    header.entries = total(printer.lines, grid);

    TextAppender appender(temporary_path, grid);
    appender.append_header(header);
    appender.append_blocks(byte_count, [&] {
      print_in_chunks(matrix.local(), printer,
                      [&](std::string_view text) { appender.write_text(text); });
    });
  });
}

template <MarketScalar T>
void detail::write_array(const fs::path& path, const Placement& matrix, RawSource local,
                         const MarketStyle& style) {
  const Grid& grid = matrix.grid();
  replace_uncompressed_file(path, grid.private_comm(), [&](const fs::path& temporary_path) {
    const MarketHeader header = header_for<T>(Array, matrix.size(), style, grid);
    MarketPrinter<T> printer(header);
    TextAppender appender(temporary_path, grid);
    appender.append_header(header);
    // A panel of a few long columns would keep only a few ranks busy, so those go one by one.
    const Index rows = matrix.size().rows;
    const Index max_elements = rows > 1 << 15 ? std::min(rows, panel_elements(grid.shape()))
                                              : panel_elements(grid.shape());
    for_each_panel(matrix.size(), max_elements, [&](GlobalIndex corner, Size size) {
      // Either way a rank's block is one contiguous range of the file.
      Panel panel(matrix, local, corner, size,
                  size.cols == 1 ? PanelSplit::ByRows : PanelSplit::ByColumns);
      panel.copy_from_matrix();
      run_local_step(grid, [&] { print_block(panel, printer); });
      appender.append_blocks(printer.text);
    });
    require_symmetry(printer.asymmetry, grid);
  });
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define CYCLIC_COMPILE(T)                                                            \
  template void detail::write_array<T>(const fs::path&, const Placement&, RawSource, \
                                       const MarketStyle&);
#define CYCLIC_COMPILE_SPARSE(T) \
  template void write_market(const fs::path&, const DistSparseMatrix<T>&, const MarketStyle&);
// NOLINTEND(bugprone-macro-parentheses)
CYCLIC_FOR_MARKET_SCALARS(CYCLIC_COMPILE)
CYCLIC_FOR_SPARSE_SCALARS(CYCLIC_COMPILE_SPARSE)

}  // namespace cyclic
