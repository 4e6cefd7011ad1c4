#include "cyclic/sparse/operands.hpp"

#include <utility>

#include "cyclic/sparse/scratch_panel.hpp"

namespace cyclic::detail {
namespace {

// A redistribution packs by columns, and one end of ours is always stored by rows. So it is the
// transposes that travel, and that end is only copied.
template <class T>
auto raw(Panel<T> panel) {
  using Byte = std::conditional_t<std::is_const_v<T>, const std::byte, std::byte>;
  return RawMatrix<Byte>{reinterpret_cast<Byte*>(panel.data), sizeof(T), panel.step, panel.stride};
}

template <class T>
Panel<T> as_panel(const Operand<T>& operand) {
  const Size size = operand.placement.local_size();
  return {operand.data, 0, size.rows, size.cols, operand.row_stride, operand.col_stride};
}

// None if the caller has the same elements before and after. It then has no share in the
// redistribution, and may skip it whatever the other ranks do.
std::optional<Redistribution> way_between(const Placement& from, const Placement& to) {
  if (from.layout() == to.layout()) return {};
  Redistribution way({from.grid(), transposed(from.layout())},
                     {to.grid(), transposed(to.layout())});
  const Plan& plan = way.plan();
  if (plan.sends.empty() && plan.receives.empty() && from.local_size() == to.local_size())
    return {};
  return way;
}

template <class T>
bool overlap(Panel<const T> first, Panel<const T> second) {
  if (first.end * first.width == 0 || second.end * second.width == 0) return false;
  const auto last = [](Panel<const T> panel) {
    return panel.row(panel.end - 1) + (panel.width - 1) * panel.step;
  };
  const std::less_equal<> not_after;
  return not_after(first.data, last(second)) && not_after(second.data, last(first));
}

}  // namespace

template <SparseScalar T>
Operands<T>::Operands(const Placement& b, Placement read, Placement written, const Placement& c,
                      ByRows by_rows)
    : read_(std::move(read)),
      written_(std::move(written)),
      by_rows_(by_rows),
      inward_(way_between(b, read_)),
      outward_(way_between(written_, c)) {}

template <SparseScalar T>
void Operands<T>::apply(const Product& product, const Operand<const T>& b, T beta,
                        const Operand<T>& c) {
  const Index width = written_.size().cols;
  if (width == 0) return;
  const Panel<T> c_given = as_panel(c);
  const bool in_place = !outward_ && (by_rows_ != ByRows::Both || c_given.by_rows());

  const Panel<const T> b_given = as_panel(b);
  const bool copies_b = inward_ || (by_rows_ != ByRows::Neither && !b_given.by_rows()) ||
                        (in_place && overlap<T>(b_given, c_given));

  Panel<T> b_copy;
  Panel<T> c_rows = c_given;
  Panel<T> arrived;
  const auto allocate = [&] {
    if (copies_b) b_copy = scratch_panel<T>(b_panel_, 0, read_.local_size().rows, width);
    if (!in_place) c_rows = scratch_panel<T>(c_panel_, 0, written_.local_size().rows, width);
    if (outward_ && beta != T{0})
      arrived = scratch_panel<T>(arrived_, 0, c_given.end, c_given.width);
  };
  mpi::detail::CallMonitor& monitor = read_.grid().get_monitor();
  // Later calls reuse the panels, and so need no reduction.
  if (std::exchange(is_first_call_, false)) {
    monitor.allocate(std::max(read_.size().elements(), written_.size().elements()), sizeof(T),
                     allocate);
  }
  monitor.run_guarded([&] {
    allocate();
    if (inward_) {
      inward_->run_bytes(raw(b_given), raw(b_copy));
    } else if (copies_b) {
      update_panel(b_given, T{0}, b_copy);
    }
    product(copies_b ? Panel<const T>(b_copy) : b_given, in_place ? beta : T{0}, c_rows);
    if (in_place) return;
    if (!outward_) return update_panel<T>(c_rows, beta, c_given);
    if (beta == T{0}) return outward_->run_bytes(raw<const T>(c_rows), raw(c_given));
    outward_->run_bytes(raw<const T>(c_rows), raw(arrived));
    update_panel<T>(arrived, beta, c_given);
  });
}

#define CYCLIC_COMPILE(T) template class Operands<T>;
CYCLIC_FOR_SPARSE_SCALARS(CYCLIC_COMPILE)

}  // namespace cyclic::detail
