#pragma once

#include <cstddef>
#include <memory>

#include "cyclic/dense/huge_pages.hpp"
#include "cyclic/layout/plan.hpp"

// Local copies for a redistribution. They know an element only by its size, so they are compiled
// once and serve every type.
namespace cyclic {

/// A local matrix as bytes. `Byte` is `std::byte`, const for one that is only read. With two
/// strides it may be stored by columns or by rows.
template <class Byte>
struct RawMatrix {
  Byte* data = nullptr;    ///< Local element (0,0).
  Index element_size = 1;  ///< In bytes.
  Index row_stride = 1;    ///< From one row to the next, in elements.
  Index col_stride = 1;    ///< From one column to the next, in elements.

  /// The first byte of an element.
  [[nodiscard]] Byte* at(Index row, Index col) const {
    return data + (row * row_stride + col * col_stride) * element_size;
  }
};

/// The local matrix that is read.
using RawSource = RawMatrix<const std::byte>;
/// The local matrix that is written.
using RawTarget = RawMatrix<std::byte>;

/// A rectangle of the packed block of a Transfer.
struct Tile {
  Index first_row = 0;  ///< Counted over the transfer's rows.
  Index first_col = 0;  ///< Counted over its columns.
  Size size;            ///< Its height and width.
};

/// Memory for packed tiles that is kept from one use to the next. Fresh memory is slow: the first
/// write to each of its pages is a fault that the kernel must serve.
class PackBuffer {
 public:
  /// At least `bytes` bytes, with no particular contents. Ends the life of earlier results. Local.
  std::byte* reserve(Index bytes) {
    if (bytes > capacity_ || !bytes_) {
      bytes_ = std::make_unique_for_overwrite<std::byte[]>(bytes);
      capacity_ = bytes;
      prefer_huge_pages(bytes_.get(), bytes);
    }
    return bytes_.get();
  }

 private:
  std::unique_ptr<std::byte[]> bytes_;
  Index capacity_ = 0;
};

/// Copies a tile from the sender's matrix into `buffer`, column by column with no gaps. Local.
void pack(const Transfer& transfer, Tile tile, RawSource source, std::byte* buffer);

/// Copies a tile that pack() made from `buffer` into the receiver's matrix. Local.
void unpack(const Transfer& transfer, Tile tile, const std::byte* buffer, RawTarget target);

/// The tile in the sender's matrix, if it lies there just as pack() would leave it. Otherwise null.
/// Local.
const std::byte* in_place(const Transfer& transfer, Tile tile, RawSource source);

/// The same in the receiver's matrix, where such a tile needs no unpack(). Local.
std::byte* in_place(const Transfer& transfer, Tile tile, RawTarget target);

/// Copies a tile straight from one matrix to the other, for what a rank keeps. Local.
void copy_directly(const Transfer& transfer, Tile tile, RawSource source, RawTarget target);

}  // namespace cyclic
