#pragma once

// This chapter's formulas for every element of a matrix, to compare with Elemental's answers.
#include <vector>

#include "from_scratch.hpp"

namespace cyclic::from_scratch {

/// Whether the chapter works out the owners under `pair`. Local.
inline bool is_worked_out(DistPair pair) {
  const Dist dealt = pair.rows == STAR ? pair.cols : pair.rows;
  return pair == DistPair{MC, MR} || dealt == VC || dealt == VR;
}

/// The owner of `element` under such a pair. Local.
inline int owner_of(const Layout& layout, GlobalIndex element) {
  const auto [rows, cols, root] = layout.distribution();
  if (rows.dist == MC) return mc_mr_owner(layout.grid(), element, rows.align, cols.align);
  const Axis& dealt = rows.dist == STAR ? cols : rows;
  const Index index = rows.dist == STAR ? element.col : element.row;
  return (dealt.dist == VC ? vc_owner : vr_owner)(layout.grid(), index, dealt.align);
}

/// Each element's owner, column by column. Local.
inline std::vector<double> owner_table(const Layout& layout) {
  std::vector<double> table;
  for (Index col = 0; col < layout.size().cols; ++col) {
    for (Index row = 0; row < layout.size().rows; ++row)
      table.push_back(owner_of(layout, {row, col}));
  }
  return table;
}

}  // namespace cyclic::from_scratch
