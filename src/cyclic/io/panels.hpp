#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "cyclic/dense/redistribute.hpp"
#include "cyclic/io/memory.hpp"

namespace cyclic::detail {

// Files hold a dense matrix column by column, and any layout is read and written through panels:
// stretches of the file that are a few whole columns, or a part of one. Calls visit(corner, size)
// for each in the file's order. A panel has at most `most` elements, which bounds scratch memory.
template <class Visit>
void for_each_panel(Size size, Index most, Visit visit) {
  if (size.empty()) return;
  const Index height = std::min(size.rows, most);
  const Index width = most / height;
  for (Index col = 0; col < size.cols; col += width) {
    for (Index row = 0; row < size.rows; row += height) {
      visit(GlobalIndex{row, col},
            Size{std::min(height, size.rows - row), std::min(width, size.cols - col)});
    }
  }
}

// About 2^18 elements for each rank.
inline Index panel_elements(const GridShape& grid) {
  return Index{std::min(grid.size(), 256)} << 18;
}

// Which axis of a panel is distributed in blocks while the ranks read or write it.
enum class PanelSplit { ByRows, ByColumns };

// One panel of a matrix, and a column-major buffer for the caller's block of it. The matrix may be
// stored in any order. `Byte` is const if the matrix is only read.
template <class Byte>
class Panel {
 public:
  // `local` is the caller's part of `matrix`. Collective: throws Error on every rank if one cannot
  // allocate its buffer.
  Panel(const Placement& matrix, RawMatrix<Byte> local, GlobalIndex corner, Size size,
        PanelSplit split)
      : corner_(corner),
        in_matrix_(matrix.grid(), sub_layout(matrix.layout(), corner, size)),
        in_blocks_(matrix.grid(),
                   {matrix.grid().shape(), size,
                    split == PanelSplit::ByRows ? Distribution{even_ranges(VC), STAR}
                                                : Distribution{STAR, even_ranges(VC)}}),
        submatrix_(local) {
    const Index byte_count = get_block_size().elements() * local.element_size;
    buffer_ = construct_together(matrix.grid().private_comm(), "the I/O buffer",
                                 [&] { return std::vector<std::byte>(byte_count); });
    if (in_matrix_.local_size().empty()) return;
    const int rank = matrix.grid().rank();
    submatrix_.data = local.at(matrix.layout().held_rows(rank).count_below(corner.row),
                               matrix.layout().held_cols(rank).count_below(corner.col));
  }

  // Both are collective: one redistribution.
  void copy_from_matrix() {
    redistribute_bytes(in_matrix_, submatrix_, in_blocks_, get_raw_block<std::byte>());
  }
  void copy_to_matrix() {
    redistribute_bytes(in_blocks_, get_raw_block<const std::byte>(), in_matrix_, submatrix_);
  }

  [[nodiscard]] std::span<std::byte> get_block() { return buffer_; }
  [[nodiscard]] Size get_block_size() const { return in_blocks_.local_size(); }

  // The index in the whole matrix of the first element of the block, which must not be empty.
  [[nodiscard]] GlobalIndex get_block_corner() const {
    const GlobalIndex first = in_blocks_.to_global({0, 0});
    return {corner_.row + first.row, corner_.col + first.col};
  }

 private:
  template <class BlockByte>
  RawMatrix<BlockByte> get_raw_block() {
    return {buffer_.data(), submatrix_.element_size, 1, std::max<Index>(1, get_block_size().rows)};
  }

  GlobalIndex corner_;
  Placement in_matrix_;
  Placement in_blocks_;
  RawMatrix<Byte> submatrix_;
  std::vector<std::byte> buffer_;
};

}  // namespace cyclic::detail
