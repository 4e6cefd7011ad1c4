#include "cyclic/sparse/spmm.hpp"

#include <algorithm>

#include "cyclic/layout/derived.hpp"
#include "cyclic/mpi/reduce.hpp"
#include "cyclic/sparse/deliver_rows.hpp"
#include "cyclic/sparse/slab_products.hpp"

namespace cyclic {
namespace {

template <class T>
void require_arguments(Op op, const DistSparseMatrix<T>& a, const Placement& b, const Placement& c,
                       SpmmOptions options) {
  detail::require_product(op, a.grid(), a.layout(), b, c, [&] {
    return concat(options.algorithm, " with slab ", options.slab, " for ", sizeof(T),
                  "-byte scalars");
  });
  require(options.slab >= 1, "a slab must have at least one row, not ", options.slab);
}

Index elements_sent(const Layout& from, const Layout& to, int rank) {
  if (from == to) return 0;
  Index elements = 0;
  // As the operands travel: transposed.
  const Plan plan = make_plan(transposed(from), transposed(to), rank);
  for (const Transfer& sent : plan.sends) elements += sent.size().elements();
  return elements;
}

// The sum of `weight(first, end)` over the stretches of `rows`, which rise, that are not held.
template <class Weight>
Index sum_not_held(const std::vector<Index>& rows, const Holding& held, Weight weight) {
  if (held.period == 1) {
    return weight(0, std::ranges::lower_bound(rows, held.begin) - rows.begin()) +
           weight(std::ranges::lower_bound(rows, held.end) - rows.begin(), std::ssize(rows));
  }
  Index sum = 0;
  for (Index r = 0; r < std::ssize(rows); ++r) sum += held.contains(rows[r]) ? 0 : weight(r, r + 1);
  return sum;
}

Index count_not_held(const std::vector<Index>& rows, const Holding& held) {
  return sum_not_held(rows, held, [](Index first, Index end) { return end - first; });
}

// A row travels with its index and its start, and an entry with its column.
template <class T>
Index bytes_not_held(const CompressedRows<T>& tile, const Holding& held) {
  return sum_not_held(tile.rows, held, [&](Index first, Index end) {
    return (end - first) * Index{2 * sizeof(Index)} +
           (tile.starts[end] - tile.starts[first]) * Index{sizeof(Index) + sizeof(T)};
  });
}

// The caller's share of an algorithm's traffic.
template <class T>
SpmmTraffic my_traffic(SpmmAlgorithm algorithm, Op op, const DistSparseMatrix<T>& a,
                       const Layout& b, const Layout& c, Index slab) {
  if (c.size().cols == 0) return {algorithm};
  const int rank = a.grid().rank();
  const auto [read, written] = working_layouts(algorithm, op, a.layout(), b, c);
  const Holding b_rows = read.held_rows(rank);
  const Holding c_rows = written.held_rows(rank);
  const Index row_bytes = c.size().cols * sizeof(T);
  const Index counts_bytes = (a.grid().size() - 1) * sizeof(Index);  // A number to each other rank.
  SpmmTraffic traffic{.algorithm = algorithm,
                      .b_bytes = elements_sent(b, read, rank) * Index{sizeof(T)},
                      .c_bytes = elements_sent(written, c, rank) * Index{sizeof(T)}};

  if (algorithm == SpmmAlgorithm::InnerPanel) {
    traffic.c_bytes +=
        (op_layout(op, a.layout()).local_size(rank).rows - c_rows.size()) * row_bytes;
  } else if (algorithm == SpmmAlgorithm::OuterPanel) {
    traffic.a_bytes = bytes_not_held(a.local(), op == Op::Plain ? c_rows : b_rows);
    traffic.setup_bytes = ceil_div(detail::tallest_tile(a.layout()), slab) * (a.grid().size() - 1) *
                          Index{sizeof(detail::ParcelHeader)};
    if (op != Op::Plain) {
      const Index share = detail::shares_of_rows(written.grid(), c.size()).local_size(rank).rows;
      traffic.c_bytes += (c.size().rows - share + (written.copy_count() - 1) * share) * row_bytes;
    }
  } else {
    const std::vector<Index>& rows = a.local().rows;
    const Index fetched = count_not_held(op == Op::Plain ? a.local_columns() : rows, b_rows);
    const Index returned = count_not_held(op == Op::Plain ? rows : a.local_columns(), c_rows);
    traffic.b_bytes += fetched * row_bytes;
    traffic.c_bytes += returned * row_bytes;
    // One count for each of the two halos, and three numbers in the closing reduction.
    traffic.setup_bytes = 5 * counts_bytes + (fetched + returned) * Index{sizeof(Index)};
  }
  return traffic;
}

}  // namespace

template <SparseScalar T>
SpmmTraffic predict_spmm(Op op, const DistSparseMatrix<T>& a, const Placement& b,
                         const Placement& c, SpmmOptions options) {
  require_arguments(op, a, b, c, options);
  std::vector<SpmmTraffic> candidates;
  std::vector<Index> sums;
  for (const SpmmAlgorithm algorithm : spmm_algorithms) {
    if (options.algorithm != SpmmAlgorithm::Auto && options.algorithm != algorithm) continue;
    const SpmmTraffic mine = my_traffic(algorithm, op, a, b.layout(), c.layout(), options.slab);
    candidates.push_back(mine);
    sums.insert(sums.end(), {mine.a_bytes, mine.b_bytes, mine.c_bytes, mine.setup_bytes});
  }
  mpi::all_reduce(std::span(sums), std::plus{}, a.grid().private_comm());
  const Index* sum = sums.data();
  for (SpmmTraffic& traffic : candidates) {
    traffic = {traffic.algorithm, sum[0], sum[1], sum[2], sum[3]};
    sum += 4;
  }
  return std::ranges::min(candidates, {}, &SpmmTraffic::bytes);
}

template <SparseScalar T>
SpmmAlgorithm spmm(Op op, std::type_identity_t<T> alpha, const DistSparseMatrix<T>& a,
                   const std::type_identity_t<Operand<const T>>& b, std::type_identity_t<T> beta,
                   const std::type_identity_t<Operand<T>>& c, SpmmOptions options) {
  require_arguments(op, a, b.placement, c.placement, options);
  SpmmAlgorithm algorithm = options.algorithm;
  if (algorithm == SpmmAlgorithm::Auto) {
    algorithm = predict_spmm(op, a, b.placement, c.placement, options).algorithm;
  }
  if (algorithm == SpmmAlgorithm::Planned) {
    PlannedSpmm<T>(op, a, b.placement, c.placement).run(alpha, b, beta, c);
    return algorithm;
  }

  a.grid().get_monitor().begin_call(detail::hash_values(
      detail::hash_product(op, a, b.placement, c.placement), algorithm, options.slab));
  const SpmmLayouts layouts =
      working_layouts(algorithm, op, a.layout(), b.placement.layout(), c.placement.layout());
  const detail::SlabProduct<T> slabs{op, alpha, a, layouts, options.slab};
  const auto product = [&](Panel<const T> b_rows, T c_factor, Panel<T> c_rows) {
    if (algorithm == SpmmAlgorithm::InnerPanel) return slabs.inner_panel(b_rows, c_factor, c_rows);
    if (op == Op::Plain) return slabs.outer_panel(b_rows, c_factor, c_rows);
    slabs.outer_panel_transposed(b_rows, c_factor, c_rows);
  };
  detail::Operands<T>(b.placement, {a.grid(), layouts.b}, {a.grid(), layouts.c}, c.placement,
                      op == Op::Plain ? detail::ByRows::B : detail::ByRows::Both)
      .apply(product, b, beta, c);
  return algorithm;
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define CYCLIC_COMPILE(T)                                                                       \
  template SpmmTraffic predict_spmm(Op, const DistSparseMatrix<T>&, const Placement&,           \
                                    const Placement&, SpmmOptions);                             \
  template SpmmAlgorithm spmm<T>(Op, T, const DistSparseMatrix<T>&, const Operand<const T>&, T, \
                                 const Operand<T>&, SpmmOptions);
// NOLINTEND(bugprone-macro-parentheses)
CYCLIC_FOR_SPARSE_SCALARS(CYCLIC_COMPILE)

}  // namespace cyclic
