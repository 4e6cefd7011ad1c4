#pragma once

#include <algorithm>
#include <cstddef>

#include "cyclic/dense/product_operand.hpp"
#include "cyclic/dense/redistribute.hpp"

// The panels of a dense product, and its steps that go element by element. Only the library's own
// products.cpp includes this.
namespace cyclic::detail {

// [beside]
// Where a matrix of `cols` columns must be, for each rank to have the whole of the rows that it
// holds of `model`: [MC,*] beside [MC,MR], with the same alignment, blocks or ranges.
inline Placement beside(const Placement& model, Index cols) {
  Distribution distribution = model.layout().distribution();
  if (distribution.cols.dist == MD) distribution.root = 0;
  distribution.cols = distribution.rows.dist == CIRC ? CIRC : STAR;
  const Size size{model.size().rows, cols};
  return {model.grid(), Layout(model.grid().shape(), size, distribution)};
}
// [/beside]

// Likewise for whole columns: [*,MR] above [MC,MR].
inline Placement above(const Placement& model, Index rows) {
  const Placement turned = beside({model.grid(), transposed(model.layout())}, rows);
  return {model.grid(), transposed(turned.layout())};
}

// Calls visit(row, col) for each element, in the order of storage.
template <class T, class Visit>
void for_each_element(LocalBlock<T> block, Visit visit) {
  const Size stored = block.by_rows ? block.transposed().size : block.size;
  for (Index outer = 0; outer < stored.cols; ++outer) {
    for (Index inner = 0; inner < stored.rows; ++inner) {
      block.by_rows ? visit(outer, inner) : visit(inner, outer);
    }
  }
}

template <class T>
void conjugate_block(LocalBlock<T> block) {
  if constexpr (Eigen::NumTraits<T>::IsComplex) {
    for_each_element(block, [&](Index i, Index j) { block(i, j) = std::conj(block(i, j)); });
  }
}

// [scale]
// Zero times NaN is NaN, so a beta of 0 must overwrite what is there, and not multiply it.
template <class T>
void scale_block(T beta, LocalBlock<T> block) {
  if (beta == T{0}) {
    for_each_element(block, [&](Index i, Index j) { block(i, j) = T{0}; });
  } else if (beta != T{1}) {
    for_each_element(block, [&](Index i, Index j) { block(i, j) *= beta; });
  }
}
// [/scale]

// Memory for one panel at a time. Each call ends the life of the last one's result.
template <class T>
class ProductPanel {
 public:
  // A matrix with no gaps, whose entries are unset. The memory continues for `extra_count` more
  // elements. Collective.
  ProductOperand<T> make(const Placement& where, Index extra_count = 0) {
    return make_operand(where, reserve(where, where.local_size().elements() + extra_count));
  }

  // The caller's part of `source` once it lies `where`, stored by columns and conjugated if need
  // be. Collective.
  LocalBlock<const T> fetch(const ProductOperand<const T>& source, const Placement& where) {
    Redistribution move(source.placement(), where);
    const LocalBlock<const T> here = source.local();
    const bool is_in_place = move.plan().sends.empty() && move.plan().receives.empty() &&
                             here.size == where.local_size() && !here.by_rows &&
                             !source.is_conjugated;
    T* data = reserve(where, is_in_place ? 0 : where.local_size().elements());
    if (is_in_place) return here;
    RawSource raw = raw_source(source.stored);
    if (source.is_transposed) std::swap(raw.row_stride, raw.col_stride);
    const ProductOperand<T> panel = make_operand(where, data);
    move.run_bytes(raw, raw_local(panel.stored));
    const LocalBlock<T> fetched = panel.local();
    if (source.is_conjugated) conjugate_block(fetched);
    return {fetched.data, fetched.size, fetched.stride};
  }

 private:
  static ProductOperand<T> make_operand(const Placement& where, T* data) {
    return {DistView<T>(where.grid(), where.layout(), data,
                        std::max<Index>(1, where.local_size().rows))};
  }

  // Collective. The ranks agree on the outcome only for a panel that is larger than those before.
  T* reserve(const Placement& where, Index local_count) {
    const Index bytes = local_count * Index{sizeof(T)};
    if (where.size().elements() > max_panel_size_) {
      max_panel_size_ = where.size().elements();
      where.grid().get_monitor().allocate(max_panel_size_, sizeof(T),
                                          [&] { memory_.reserve(bytes); });
    }
    return reinterpret_cast<T*>(memory_.reserve(bytes));
  }

  PackBuffer memory_;
  Index max_panel_size_ = 0;
};

}  // namespace cyclic::detail
