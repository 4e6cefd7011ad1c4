#include "cyclic/sparse/slab_products.hpp"

#include <algorithm>
#include <numeric>

#include "cyclic/sparse/deliver_rows.hpp"
#include "cyclic/sparse/row_traffic.hpp"

namespace cyclic::detail {
namespace {

// The ranks whose tiles have the same rows as that of `rank`.
std::vector<int> sharing_rows(const Layout& tiles, int rank) {
  std::vector<int> team;
  for (int peer = 0; peer < tiles.grid().size(); ++peer) {
    if (tiles.piece_of(peer)->row_part == tiles.piece_of(rank)->row_part) team.push_back(peer);
  }
  return team;
}

// A reduce-scatter that holds two slabs at a time. Every rank of `team` has a term of the sum for
// all of the team's rows, and `term(first, end)` produces a part of it.
// Adds the other ranks' terms to `mine`, the caller's range of `layout`.
template <class T, class Term>
void add_others_terms(const std::vector<int>& team, const Layout& layout, const Grid& grid,
                      Index slab, const Term& term, Panel<T> mine) {
  const Index ranks = std::ssize(team);
  const Index me = std::ranges::find(team, grid.rank()) - team.begin();
  std::vector<PackBuffer> buffers;
  RowTraffic<T> traffic(grid, buffers);
  for (Index step = 1; step < ranks; ++step) {
    const int to = team[(me + step) % ranks];
    const int from = team[mod(me - step, ranks)];
    const Holding theirs = layout.held_rows(to);
    for (Index sent = theirs.begin, got = mine.first; sent < theirs.end || got < mine.end;) {
      const Index got_end = got + std::min(slab, mine.end - got);
      const Index sent_end = sent + std::min(slab, theirs.end - sent);
      traffic.receive_and_add(from, mine.rows(got, got_end));
      traffic.send(to, term(sent, sent_end));
      traffic.finish();
      got = got_end;
      sent = sent_end;
    }
  }
}

// An all-gather in place: each rank has its rows of `shares` in `whole`, and gets the others.
template <class T>
void complete_rows(const Layout& shares, const Grid& grid, Panel<T> whole) {
  const auto share_of = [&](int rank) {
    const Holding rows = shares.held_rows(rank);
    return whole.rows(rows.begin, rows.end);
  };
  std::vector<PackBuffer> buffers;
  RowTraffic<T> traffic(grid, buffers);
  for (int step = 1; step < grid.size(); ++step) {
    const int peer = (grid.rank() + step) % grid.size();
    traffic.receive(peer, share_of(peer));
    traffic.send(peer, share_of(grid.rank()));
  }
  traffic.finish();
}

}  // namespace

template <SparseScalar T>
void SlabProduct<T>::outer_panel(Panel<const T> b, T beta, Panel<T> c) const {
  PackBuffer memory;
  deliver_rows<T>(a, layouts.c, slab, [&](Index first, Index end, auto pieces) {
    const Panel<T> sum =
        c.by_rows() ? c.rows(first, end) : scratch_panel<T>(memory, first, end, c.width);
    T factor = c.by_rows() ? beta : T{0};
    for (const auto& [entries, offset] : pieces) {
      multiply_panel(alpha, *entries, b, factor, sum.numbered_from(first + offset));
      factor = T{1};
    }
    scale_panel(factor, sum);  // In case nothing came.
    if (!c.by_rows()) update_panel<T>(sum, beta, c);
  });
}

template <SparseScalar T>
void SlabProduct<T>::outer_panel_transposed(Panel<const T> b, T beta, Panel<T> c) const {
  const Grid& grid = a.grid();
  const Index height = layouts.c.size().rows;
  const Layout shares = shares_of_rows(grid.shape(), layouts.c.size());
  const Holding share = shares.held_rows(grid.rank());
  const bool in_c = layouts.c.copy_count() == grid.size();
  PackBuffer memory;
  Panel<T> sum = c;
  if (!in_c) {
    grid.get_monitor().allocate(height * c.width, sizeof(T),
                                [&] { sum = scratch_panel<T>(memory, 0, height, c.width); });
  }
  const Panel<T> mine = sum.rows(share.begin, share.end);
  scale_panel(T{0}, sum.rows(0, share.begin));
  scale_panel(in_c ? beta : T{0}, mine);
  scale_panel(T{0}, sum.rows(share.end, height));

  deliver_rows<T>(a, layouts.b, slab, [&](Index first, Index end, auto pieces) {
    for (const auto& [entries, offset] : pieces) {
      add_transposed_product(alpha, *entries, op == Op::Adjoint,
                             b.rows(first, end).numbered_from(first + offset), sum);
    }
  });

  std::vector<int> everyone(grid.size());
  std::ranges::iota(everyone, 0);
  const auto term = [&](Index first, Index end) { return sum.rows(first, end); };
  add_others_terms(everyone, shares, grid, slab, term, mine);
  if (in_c) return complete_rows(shares, grid, c);
  update_panel<T>(mine.numbered_from(0), beta, c);
}

template <SparseScalar T>
void SlabProduct<T>::inner_panel(Panel<const T> b, T beta, Panel<T> c) const {
  const Grid& grid = a.grid();
  const std::vector<int> team = sharing_rows(op_layout(op, a.layout()), grid.rank());
  b = b.numbered_from(layouts.b.held_rows(grid.rank()).begin);
  c = c.numbered_from(layouts.c.held_rows(grid.rank()).begin);

  ColumnSweep<T> sweep(a.local());
  const auto multiply = [&](T factor, Panel<T> rows) {
    if (op == Op::Plain) return multiply_panel(alpha, a.local(), b, factor, rows);
    scale_panel(factor, rows);
    if (team.size() > 1) return sweep.add_product(alpha, op == Op::Adjoint, b, rows);
    add_transposed_product(alpha, a.local(), op == Op::Adjoint, b, rows);
  };
  // A sweep visits every row of the tile for each slab. That must cost less than the slab itself.
  const Index thinnest = op == Op::Plain ? 1 : tallest_tile(a.layout()) / c.width;

  multiply(beta, c);
  PackBuffer memory;
  const auto term = [&](Index first, Index end) {
    const Panel<T> rows = scratch_panel<T>(memory, first, end, c.width);
    multiply(T{0}, rows);
    return rows;
  };
  add_others_terms(team, layouts.c, grid, std::max(slab, thinnest), term, c);
}

#define CYCLIC_COMPILE(T) template struct SlabProduct<T>;
CYCLIC_FOR_SPARSE_SCALARS(CYCLIC_COMPILE)

}  // namespace cyclic::detail
