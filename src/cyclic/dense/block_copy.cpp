#include "cyclic/dense/block_copy.hpp"

#include <array>
#include <cstring>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>

namespace cyclic {
namespace {

// Which of the two matrices, if either, is a buffer that holds just the tile.
enum class Packed { Neither, Source, Target };

// Rows, or columns, that are evenly spaced in both matrices. All but the count are in bytes.
struct Stretch {
  Index from, from_gap, to, to_gap, count;
};

// One axis of a tile: `count` of the shared indices, from number `first` on.
struct Side {
  const Overlap* shared;
  Index first, count;
  Index from_gap, to_gap;  // Bytes between neighbours on this axis, in each matrix.
  Packed packed;
};

template <class Visit>
void for_each_stretch(const Side& side, Visit visit) {
  Index done = 0;
  const auto in_bytes = [&](Run run, Index from_step, Index to_step) {
    if (side.packed == Packed::Source) std::tie(run.from, from_step) = std::pair(done, 1);
    if (side.packed == Packed::Target) std::tie(run.to, to_step) = std::pair(done, 1);
    visit(Stretch{run.from * side.from_gap, from_step * side.from_gap, run.to * side.to_gap,
                  to_step * side.to_gap, run.length});
    done += run.length;
  };
  const Overlap& shared = *side.shared;
  if (shared.per_period == 1) {
    const Run& run = shared.runs[0];
    in_bytes({run.from + side.first * shared.from_step, run.to + side.first * shared.to_step,
              side.count},
             shared.from_step, shared.to_step);
  } else {
    for_each_repeated_run(shared, side.first, side.first + side.count, [&](const Run& run) {
      if (run.length == 1)
        return in_bytes({run.from, run.to, run.repeats}, run.from_stride, run.to_stride);
      for (Index k = 0; k < run.repeats; ++k) {
        in_bytes({run.from + k * run.from_stride, run.to + k * run.to_stride, run.length}, 1, 1);
      }
    });
  }
}

// Where a row or column starts in each matrix, in bytes.
struct Offsets {
  Index from, to;
};

template <class Visit>
void for_each_offset(const Side& side, Visit visit) {
  for_each_stretch(side, [&](Stretch stretch) {
    for (Index k = 0; k < stretch.count; ++k) {
      visit(Offsets{stretch.from + k * stretch.from_gap, stretch.to + k * stretch.to_gap});
    }
  });
}

std::vector<Offsets> list_of(const Side& side) {
  std::vector<Offsets> list(side.count);
  for_each_offset(side, [next = list.begin()](Offsets offsets) mutable { *next++ = offsets; });
  return list;
}

// Column by column, and stretch by stretch: for long stretches in column-major matrices.
template <class ElementSize>
void copy_stretches(const std::byte* source, std::byte* target, const Side& rows, const Side& cols,
                    ElementSize size) {
  std::vector<Stretch> stretches;
  for_each_stretch(rows, [&](Stretch stretch) { stretches.push_back(stretch); });
  // [stretches]
  for_each_offset(cols, [=, &stretches](Offsets col) {
    for (const Stretch stretch : stretches) {
      const std::byte* from = source + col.from + stretch.from;
      std::byte* to = target + col.to + stretch.to;
      if (stretch.from_gap == size && stretch.to_gap == size) {
        std::memcpy(to, from, stretch.count * size);
        continue;
      }
#pragma GCC unroll 4
      for (Index k = 0; k < stretch.count; ++k) {
        std::memcpy(to + k * stretch.to_gap, from + k * stretch.from_gap, size);
      }
    }
  });
  // [/stretches]
}

// [listed]
// Element by element, from lists. A row's offsets are read once for `Width` columns.
template <std::size_t Width, class ElementSize>
void copy_listed(const std::byte* source, std::byte* target, std::span<const Offsets> rows,
                 std::span<const Offsets> cols, ElementSize size) {
  for (std::size_t first = 0; first < cols.size(); first += Width) {
    std::array<const std::byte*, Width> from{};
    std::array<std::byte*, Width> to{};
    for (std::size_t k = 0; k < Width; ++k) {
      const Offsets col = cols[std::min(first + k, cols.size() - 1)];  // The last may be repeated.
      from[k] = source + col.from;
      to[k] = target + col.to;
    }
    for (const Offsets row : rows) {
#pragma GCC unroll 8
      for (std::size_t k = 0; k < Width; ++k) std::memcpy(to[k] + row.to, from[k] + row.from, size);
    }
  }
}
// [/listed]

// Repeats of a single index do not count, since they form one strided copy.
bool has_short_runs(const Overlap& shared) {
  constexpr Index min_length = 16;
  const Run& typical = shared.runs[shared.runs.size() / 2];
  if (typical.repeats > 1) return 1 < typical.length && typical.length < min_length;
  return 1 < shared.per_period && shared.per_period < min_length * std::ssize(shared.runs);
}

template <class ElementSize>
void copy_sides(const std::byte* source, std::byte* target, const Side& rows, const Side& cols,
                ElementSize size) {
  const bool transposing = rows.from_gap != size || rows.to_gap != size;
  if (cols.count < 3 || !(transposing || has_short_runs(*rows.shared))) {
    return copy_stretches(source, target, rows, cols, size);
  }
  const std::vector<Offsets> row_list = list_of(rows);
  const std::vector<Offsets> col_list = list_of(cols);
  if (!transposing) return copy_listed<4>(source, target, row_list, col_list, size);
  // Each row has a cache line of its own. A band's lines stay cached until they are used up.
  constexpr Index band = 64;
  for (Index first = 0; first < rows.count; first += band) {
    const auto in_band = std::span(row_list).subspan(first, std::min(band, rows.count - first));
    copy_listed<8>(source, target, in_band, col_list, size);
  }
}

template <Index Bytes>
using Known = std::integral_constant<Index, Bytes>;

void copy_tile(const Transfer& transfer, Tile tile, RawSource source, RawTarget target,
               Packed packed) {
  const Index size = source.element_size;
  Side rows{&transfer.rows,           tile.first_row,           tile.size.rows,
            source.row_stride * size, target.row_stride * size, packed};
  Side cols{&transfer.cols,           tile.first_col,           tile.size.cols,
            source.col_stride * size, target.col_stride * size, packed};
  // The inner loops run along the target's storage, since scattered writes cost most.
  if (target.row_stride != 1 || tile.size.rows == 1) std::swap(rows, cols);

  // With a size that the compiler knows, an element's memcpy becomes one load and one store.
  switch (size) {
    case 4: copy_sides(source.data, target.data, rows, cols, Known<4>{}); break;
    case 8: copy_sides(source.data, target.data, rows, cols, Known<8>{}); break;
    case 16: copy_sides(source.data, target.data, rows, cols, Known<16>{}); break;
    default: copy_sides(source.data, target.data, rows, cols, size); break;
  }
}

template <class Byte>
Byte* gapless_tile(const Transfer& transfer, Tile tile, RawMatrix<Byte> matrix, End end) {
  const auto consecutive = [end](const Overlap& shared) {
    const Run& first = shared.runs[0];
    const bool repeats_adjoin = first.repeats == 1 || first.*end.stride == first.length;
    return shared.*end.step == shared.per_period ||
           (repeats_adjoin && first.length * first.repeats == shared.count);
  };
  const bool gapless = consecutive(transfer.rows) && consecutive(transfer.cols) &&
                       matrix.row_stride == 1 &&
                       (tile.size.cols == 1 || matrix.col_stride == tile.size.rows);
  if (!gapless) return nullptr;
  return matrix.at(transfer.rows.runs[0].*end.start + tile.first_row,
                   transfer.cols.runs[0].*end.start + tile.first_col);
}

}  // namespace

const std::byte* in_place(const Transfer& transfer, Tile tile, RawSource source) {
  return gapless_tile(transfer, tile, source, sending_end);
}

std::byte* in_place(const Transfer& transfer, Tile tile, RawTarget target) {
  return gapless_tile(transfer, tile, target, receiving_end);
}

void pack(const Transfer& transfer, Tile tile, RawSource source, std::byte* buffer) {
  copy_tile(transfer, tile, source, {buffer, source.element_size, 1, tile.size.rows},
            Packed::Target);
}

void unpack(const Transfer& transfer, Tile tile, const std::byte* buffer, RawTarget target) {
  copy_tile(transfer, tile, {buffer, target.element_size, 1, tile.size.rows}, target,
            Packed::Source);
}

void copy_directly(const Transfer& transfer, Tile tile, RawSource source, RawTarget target) {
  copy_tile(transfer, tile, source, target, Packed::Neither);
}

}  // namespace cyclic
