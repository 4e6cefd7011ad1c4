#pragma once

#include <array>
#include <ostream>
#include <string_view>

#include "cyclic/dense/op.hpp"
#include "cyclic/layout/layout.hpp"

// The ways to multiply a sparse matrix by a dense one, and where each wants the dense operands.
// Nothing here communicates.
namespace cyclic {

/// A way to compute C = alpha op(A) B + beta C. Each works for every Op, Partition and layout.
enum class SpmmAlgorithm {
  Auto,        ///< Whichever of the others is predicted to send the fewest bytes.
  InnerPanel,  ///< A stays, and the tiles' products are summed across the grid, slab by slab.
  OuterPanel,  ///< Slabs of A's rows travel: to C's owners, or with a transposed A to B's.
  Planned,     ///< A stays, and only the dense rows that a tile touches travel.
};

/// The algorithms that Auto chooses among. Of two that tie, the earlier has less to set up.
inline constexpr std::array spmm_algorithms{SpmmAlgorithm::InnerPanel, SpmmAlgorithm::Planned,
                                            SpmmAlgorithm::OuterPanel};

/// `auto`, `inner-panel`, `outer-panel` or `planned`.
std::string_view name_of(SpmmAlgorithm algorithm);

/// Prints name_of().
std::ostream& operator<<(std::ostream& out, SpmmAlgorithm algorithm);

/// The algorithm of that name, in any case, and with `_` or a space for `-`. Throws an Error that
/// lists the names for anything else.
SpmmAlgorithm parse_spmm_algorithm(std::string_view name);

/// A layout for B and one for C.
struct SpmmLayouts {
  Layout b;  ///< For the matrix that is read.
  Layout c;  ///< For the product.
};

/// The layouts of `width` columns that suit a sparse matrix in layout `a` best: ranges of whole
/// rows, each on a rank whose tile has those columns of op(A), for B, or those rows, for C. O(p).
SpmmLayouts matching_layouts(Op op, const Layout& a, Index width);

/// The layouts in which `algorithm`, which is not Auto, reads B and forms the product, given those
/// that the operands have. An operand that has another one is redistributed. O(p).
SpmmLayouts working_layouts(SpmmAlgorithm algorithm, Op op, const Layout& a, const Layout& b,
                            const Layout& c);

/// The layout of op(A), with every entry left where it is.
Layout op_layout(Op op, const Layout& a);

namespace detail {

// Who adds up which rows of C in the transposed outer panel.
Layout shares_of_rows(const GridShape& grid, Size size);

}  // namespace detail

}  // namespace cyclic
