#include "cyclic/sparse/planned_spmm.hpp"

#include <algorithm>
#include <array>

#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/reduce.hpp"
#include "cyclic/sparse/kernel.hpp"
#include "cyclic/sparse/row_traffic.hpp"

namespace cyclic {
namespace {

using detail::scratch_panel;

bool on_ranks_of(const Grid& grid, const Placement& operand) {
  return mpi::same_ranks(grid.private_comm(), operand.grid().private_comm());
}

template <class T>
SpmmLayouts agreed_layouts(Op op, const DistSparseMatrix<T>& a, const Placement& b,
                           const Placement& c) {
  detail::require_product(op, a.grid(), a.layout(), b, c,
                          [] { return concat("a plan for ", sizeof(T), "-byte scalars"); });
  return working_layouts(SpmmAlgorithm::Planned, op, a.layout(), b.layout(), c.layout());
}

// So many columns that the rows which any rank gathers stay in a last-level cache, in whole pairs
// of cache lines. Collective. The same reduction compares the ranks' fingerprints, before any row
// that another rank asked for is read.
template <class T>
Index agreed_strip(Index my_rows, detail::Fingerprint fingerprint, const Grid& grid) {
  constexpr Index cache_bytes = Index{8} << 20;
  constexpr Index pair_bytes = 128;
  const auto hash = static_cast<Index>(fingerprint);
  std::array maxima{std::max<Index>(1, my_rows), hash, ~hash};
  mpi::all_reduce(std::span(maxima), mpi::Max{}, grid.private_comm());
  const auto [rows, max_hash, max_complement] = maxima;
  if (max_hash != ~max_complement) mpi::detail::throw_disagreement();
  return std::max<Index>(1, cache_bytes / pair_bytes / rows) * pair_bytes / Index{sizeof(T)};
}

// The last strip may be half as wide again, so that no sliver is left.
Index next_strip(Index strip, Index left) { return left < strip + strip / 2 ? left : strip; }

}  // namespace

void detail::require_product(Op op, const Grid& grid, const Layout& a, const Placement& b,
                             const Placement& c, const std::function<std::string()>& how) {
  const char* name = "A";
  if (op != Op::Plain) name = op == Op::Transpose ? "A^T" : "A^H";
  if (mpi::checked()) {
    mpi::require_same(
        concat(how(), ": ", name, " B for A ", a, ", B ", b.layout(), " and C ", c.layout()),
        grid.private_comm());
  }
  const Size size = op_layout(op, a).size();
  require(size.cols == b.size().rows, "cannot multiply: ", name, " is ", size, ", so B must have ",
          size.cols, " rows, but it is ", b.size());
  require(c.size() == Size{size.rows, b.size().cols}, "cannot multiply: ", name, " B is ",
          Size{size.rows, b.size().cols}, ", but C is ", c.size());
  require(on_ranks_of(grid, b) && on_ranks_of(grid, c),
          "cannot multiply: A, B and C must be on grids of the same ranks in the same order");
}

template <SparseScalar T>
PlannedSpmm<T>::PlannedSpmm(Op op, const DistSparseMatrix<T>& a, const Placement& b,
                            const Placement& c)
    : b_(b),
      c_(c),
      layouts_(agreed_layouts(op, a, b, c)),
      operands_(b, {a.grid(), layouts_.b}, {a.grid(), layouts_.c}, c, detail::ByRows::Neither),
      grid_(a.grid()),
      fingerprint_(detail::hash_product(op, a, b, c)) {
  if (c.size().cols == 0) return;
  split_ = detail::split_tile(op, a, layouts_);
  strip_ = agreed_strip<T>(split_.b_halo.end - split_.first_gathered(), fingerprint_, grid_);
}

template <SparseScalar T>
void PlannedSpmm<T>::multiply_interior(T alpha, Panel<const T> b, T beta, Panel<T> c) {
  if (split_.interior.empty()) return;
  b = b.numbered_from(layouts_.b.held_rows(grid_.rank()).begin);
  const Index offset = layouts_.c.held_rows(grid_.rank()).begin;
  // Columns are turned into rows one cache line at a time, so that the copy stays in the cache.
  for (Index col = 0, width = 0; col < c.width; col += width) {
    width = b.by_rows() ? c.width : next_strip(64 / sizeof(T), c.width - col);
    Panel<const T> strip = b.columns(col, width);
    if (!b.by_rows()) {
      const Panel<T> turned = scratch_panel<T>(b_turned_, b.first, b.end, width);
      update_panel(strip, T{0}, turned);
      strip = turned;
    }
    for (const auto& [first, end] : split_.interior) {
      multiply_panel(alpha, *split_.tile, strip, beta,
                     c.columns(col, width).rows(first, end).numbered_from(offset + first));
    }
  }
}

// [multiply]
template <SparseScalar T>
void PlannedSpmm<T>::multiply(T alpha, Panel<const T> b, T beta, Panel<T> c) {
  detail::RowTraffic<T> traffic(grid_, message_buffers_);
  const Halo& in = split_.b_halo;
  const Halo& out = split_.c_halo;
  for (Index col = 0, width = 0; col < c.width; col += width) {
    width = next_strip(strip_, c.width - col);
    const auto gathered = scratch_panel<T>(gathered_, split_.first_gathered(), in.end, width);
    const auto c_ghosts = scratch_panel<T>(c_ghosts_, out.held, out.end, width);
    const Panel<const T> b_strip = b.columns(col, width);
    const Panel<T> c_strip = c.columns(col, width);

    for (auto [owner, first, end] : in.ghosts) traffic.receive(owner, gathered.rows(first, end));
    for (const auto& [user, rows] : in.shared) traffic.send(user, b_strip, rows);
    pick_rows(b_strip, split_.copied, gathered.rows(gathered.first, in.held));
    // The interior needs no message, and fills the first wait that this rank has.
    if (col == 0 && !in.ghosts.empty()) multiply_interior(alpha, b, beta, c);
    traffic.finish();

    multiply_panel<T>(alpha, split_.rest, gathered, T{0}, c_ghosts);
    for (const auto& [user, rows] : out.shared) traffic.receive_and_add(user, c_strip, rows);
    for (auto [owner, first, end] : out.ghosts) traffic.send(owner, c_ghosts.rows(first, end));
    if (col == 0 && in.ghosts.empty()) multiply_interior(alpha, b, beta, c);
    for (const auto [first, end] : split_.border) {
      multiply_panel<T>(alpha, split_.rest, gathered, beta, c_strip.rows(first, end));
    }
    traffic.finish();
  }
}
// [/multiply]

template <SparseScalar T>
void PlannedSpmm<T>::run(T alpha, const Operand<const T>& b, T beta, const Operand<T>& c) {
  const bool same_layouts =
      b.placement.layout() == b_.layout() && c.placement.layout() == c_.layout();
  const auto check = [&] {
    require(same_layouts, "the product was planned for B ", b_.layout(), " and C ", c_.layout(),
            ", and was given ", b.placement.layout(), " and ", c.placement.layout());
    require(on_ranks_of(grid_, b.placement) && on_ranks_of(grid_, c.placement),
            "the product was planned for other ranks, or for the same ranks in another order");
  };
  if (mpi::checked()) mpi::fail_together(grid_.private_comm(), check);
  grid_.get_monitor().begin_call(same_layouts ? fingerprint_ : 0);
  check();
  operands_.apply([&](auto... panels_and_beta) { multiply(alpha, panels_and_beta...); }, b, beta,
                  c);
}

#define CYCLIC_COMPILE(T) template class PlannedSpmm<T>;
CYCLIC_FOR_SPARSE_SCALARS(CYCLIC_COMPILE)

}  // namespace cyclic
