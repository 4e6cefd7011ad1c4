#include "cyclic/sparse/split_tile.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "cyclic/sparse/numbering.hpp"

namespace cyclic::detail {
namespace {

// The long runs of the caller's rows of C that read only its own rows of B. A short run is not
// worth a call, and a small interior not worth a second pass over B.
template <class T>
std::vector<RowRange> find_interior(const CompressedRows<T>& tile, const Holding& b,
                                    const Holding& c) {
  constexpr Index shortest = 32;
  if (b.period != 1 || c.period != 1) return {};
  std::vector<RowRange> runs;
  Index entries = 0;
  Index start = c.begin;
  const auto end_run = [&](Index end) {
    if (end - start >= shortest) {
      runs.push_back({start - c.begin, end - c.begin});
      entries += tile.starts[tile.rows_below(end)] - tile.starts[tile.rows_below(start)];
    }
    start = end + 1;
  };
  for (Index r = tile.rows_below(c.begin), last = tile.rows_below(c.end); r < last; ++r) {
    if (tile.cols[tile.starts[r]] < b.begin || tile.cols[tile.starts[r + 1] - 1] >= b.end) {
      end_run(tile.rows[r]);
    }
  }
  end_run(c.end);
  if (2 * entries < tile.nonzeros()) runs.clear();
  return runs;
}

// What `ranges` leave of the numbers from 0 up to `end`.
std::vector<RowRange> gaps_between(const std::vector<RowRange>& ranges, Index end) {
  std::vector<RowRange> gaps;
  Index done = 0;
  for (const RowRange& range : ranges) {
    if (done < range.first) gaps.push_back({done, range.first});
    done = range.end;
  }
  if (done < end) gaps.push_back({done, end});
  return gaps;
}

// The places in tile.rows of the rows outside the interior, whose numbers start from `offset`.
template <class T>
std::vector<Index> places_outside(const CompressedRows<T>& tile, std::vector<RowRange> interior,
                                  Index offset) {
  for (auto& [first, end] : interior) {
    first = tile.rows_below(offset + first);
    end = tile.rows_below(offset + end);
  }
  std::vector<Index> places;
  for (const auto& [first, end] : gaps_between(interior, std::ssize(tile.rows))) {
    for (Index r = first; r < end; ++r) places.push_back(r);
  }
  return places;
}

// A copy of the rows at `places`, with the new `numbers` and in the order of those.
template <class T>
CompressedRows<T> renumbered_rows(const CompressedRows<T>& tile, const std::vector<Index>& places,
                                  const std::vector<Index>& numbers) {
  if (places.size() == tile.rows.size() && std::ranges::is_sorted(numbers)) {
    return {numbers, tile.starts, tile.cols, tile.values};
  }
  const Numbering order(numbers);
  std::vector<Index> sorted(places.size());
  Index entries = 0;
  for (std::size_t k = 0; k < places.size(); ++k) {
    sorted[order.number_of(numbers[k])] = places[k];
    entries += tile.starts[places[k] + 1] - tile.starts[places[k]];
  }
  CompressedRows<T> copy;
  copy.cols.reserve(entries);
  copy.values.reserve(entries);
  for (std::size_t k = 0; k < sorted.size(); ++k) copy.append(order.distinct()[k], tile, sorted[k]);
  return copy;
}

}  // namespace

template <SparseScalar T>
SplitTile<T> split_tile(Op op, const DistSparseMatrix<T>& a, const SpmmLayouts& layouts) {
  const Grid& grid = a.grid();
  const Holding my_c = layouts.c.held_rows(grid.rank());
  // Each local step is followed by a collective, so none may fail on one rank alone.
  const auto run_local_step = [&](const auto& step) {
    grid.get_monitor().allocate(a.nonzeros(), sizeof(Triplet<T>), step);
  };
  SplitTile<T> split;
  std::vector<Index> places;
  std::vector<Index> c_rows;
  run_local_step([&] {
    split.tile =
        op == Op::Plain
            ? a.shared_local()
            : std::make_shared<CompressedRows<T>>(transposed(a.local(), op == Op::Adjoint));
    const CompressedRows<T>& tile = *split.tile;
    split.interior = find_interior(tile, layouts.b.held_rows(grid.rank()), my_c);
    split.border = gaps_between(split.interior, my_c.size());
    places = places_outside(tile, split.interior, my_c.begin);
    c_rows.resize(places.size());
    std::ranges::transform(places, c_rows.begin(), [&](Index r) { return tile.rows[r]; });
  });
  split.c_halo = make_halo(c_rows, layouts.c, grid);

  std::optional<Numbering> columns;
  std::vector<Index> b_rows;
  run_local_step([&] {
    split.rest = renumbered_rows(*split.tile, places, c_rows);
    const std::vector<Index>& all_columns = op == Op::Plain ? a.local_columns() : a.local().rows;
    b_rows = columns.emplace(split.interior.empty() ? all_columns : split.rest.cols).distinct();
    split.copied.reserve(b_rows.size());
  });
  split.b_halo = make_halo(b_rows, layouts.b, grid);

  const auto is_own = [&](Index row) { return row < split.b_halo.held; };
  std::ranges::copy_if(b_rows, std::back_inserter(split.copied), is_own);
  Index next = split.first_gathered();
  for (Index& row : b_rows) row = is_own(row) ? next++ : row;
  for (Index& col : split.rest.cols) col = b_rows[columns->number_of(col)];

  if (split.interior.empty()) split.tile.reset();
  return split;
}

#define CYCLIC_COMPILE(T) \
  template SplitTile<T> split_tile(Op, const DistSparseMatrix<T>&, const SpmmLayouts&);
CYCLIC_FOR_SPARSE_SCALARS(CYCLIC_COMPILE)

}  // namespace cyclic::detail
