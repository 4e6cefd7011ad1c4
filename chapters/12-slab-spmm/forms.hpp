#pragma once

// This chapter's four routines on one sample product, to compare with the peers' answers.
#include "cyclic/dense/redistribute.hpp"
#include "cyclic/sparse/spmm.hpp"
#include "from_scratch.hpp"
#include "launch/samples.hpp"

namespace cyclic::from_scratch {

/// Which routine multiplies. Only OuterTransposed uses the transpose of A.
enum class Form { Outer, OuterTransposed, Inner, Planned };

/// Prints `outer panel` and so on.
inline std::ostream& operator<<(std::ostream& out, Form form) {
  constexpr std::array names{"outer panel", "transposed outer panel", "inner panel", "planned"};
  return out << names.at(static_cast<std::size_t>(form));
}

/// C = alpha op(A) B + beta C, where A is sample::sparse() and all entries come from `entry`.
struct SampleProduct {
  Form form;            ///< How.
  Size size;            ///< Of A.
  Index width;          ///< Of B and C.
  sample::Entry entry;  ///< For all three.
  double alpha;         ///< The product's factor.
  double beta;          ///< C's factor.
  Index slab = 4;       ///< The rows in a slab.

  /// What is done to A. Local.
  [[nodiscard]] Op op() const { return form == Form::OuterTransposed ? Op::Transpose : Op::Plain; }
  /// The size of B. Local.
  [[nodiscard]] Size b_size() const { return {op() == Op::Plain ? size.cols : size.rows, width}; }
  /// The size of C. Local.
  [[nodiscard]] Size c_size() const { return {op() == Op::Plain ? size.rows : size.cols, width}; }
  /// How far two right answers may differ, if no entry is larger than 1. Local.
  [[nodiscard]] double bound() const { return sample::rounding_bound(b_size().rows, alpha, beta); }

  /// The caller's share of A's entries. Local.
  [[nodiscard]] Triplets triplets(const Grid& grid) const {
    return sample::sparse(size, entry, grid.rank(), grid.size());
  }

  /// The caller's part of the new C under `wanted`: first by this chapter's routine, and then by
  /// the library. Collective.
  [[nodiscard]] std::vector<Matrix<double>> results(const Grid& grid,
                                                    const Distribution& wanted) const {
    const Partition partition = form == Form::Planned ? Partition::BlockRows : Partition::Tiles;
    const DistSparseMatrix<double> a(grid, size, triplets(grid), partition);
    const SpmmLayouts layouts = layouts_for(a.layout());
    DistMatrix<double> b(grid, layouts.b);
    DistMatrix<double> c(grid, layouts.c);
    fill(b, entry);
    fill(c, entry);

    DistMatrix<double> direct = c;
    direct.local() = multiply(a, b, c);
    SpmmAlgorithm algorithm = SpmmAlgorithm::OuterPanel;
    if (form == Form::Inner) algorithm = SpmmAlgorithm::InnerPanel;
    if (form == Form::Planned) algorithm = SpmmAlgorithm::Planned;
    spmm(op(), alpha, a, b, beta, c, {algorithm, slab});
    return {cyclic::redistribute(direct, wanted).local(), cyclic::redistribute(c, wanted).local()};
  }

 private:
  [[nodiscard]] SpmmLayouts layouts_for(const Layout& a) const {
    const GridShape& grid = a.grid();
    if (form == Form::Outer) return {{grid, b_size(), {STAR, STAR}}, {grid, c_size(), {VC, STAR}}};
    if (op() != Op::Plain) return {{grid, b_size(), {VC, STAR}}, {grid, c_size(), {STAR, STAR}}};
    SpmmLayouts layouts = matching_layouts(Op::Plain, a, width);
    if (form == Form::Inner) layouts.b = Layout(grid, b_size(), {even_ranges(MR), STAR});
    return layouts;
  }

  [[nodiscard]] Rows multiply(const DistSparseMatrix<double>& a, const DistMatrix<double>& b,
                              const DistMatrix<double>& old_c) const {
    const Grid& grid = a.grid();
    const Layout whole_rows(grid.shape(), size, {VC, STAR});
    Rows c = old_c.local();
    if (form == Form::Outer) {
      outer_panel(alpha, a.local(), b.local(), beta, c, whole_rows, slab, grid);
    } else if (form == Form::OuterTransposed) {
      outer_panel_transposed(alpha, a.local(), b.local(), beta, c, whole_rows, slab, grid);
    } else if (form == Form::Inner) {
      inner_panel(alpha, a.local(), a.layout(), b.local(), beta, c, old_c.layout(), slab, grid);
    } else {
      planned(alpha, plan_fetch(a.local(), b.layout(), grid), b.local(), beta, c,
              old_c.layout().held_rows(grid.rank()), grid);
    }
    return c;
  }
};

}  // namespace cyclic::from_scratch
