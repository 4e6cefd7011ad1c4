#include "cyclic/sparse/spmm_layouts.hpp"

#include <cctype>
#include <string>

#include "cyclic/layout/derived.hpp"
#include "cyclic/layout/error.hpp"

namespace cyclic {
namespace {

// Cuts each range of the rows of `tiles` evenly among the ranks that share it. The ranks of a grid
// row are neighbours in VR order, and those of a grid column in VC order.
Axis shared_out(const Layout& tiles) {
  const DealtAxis& rows = tiles.rows();
  if (rows.axis().dist == STAR && tiles.size().rows == tiles.size().cols) {
    return tiles.cols().axis();  // Keeps a square matrix's diagonal local, and lets C serve as B.
  }
  const int sharers = tiles.grid().size() / rows.parts();
  std::vector<Index> bounds{0};
  for (int part = 0; part < rows.parts(); ++part) {
    const Index length = rows.holding(part).size();
    for (int k = 0; k < sharers; ++k) {
      bounds.push_back(bounds.back() + length / sharers + (k < length % sharers ? 1 : 0));
    }
  }
  return ranges(rows.axis().dist == MC ? VR : VC, std::move(bounds));
}

// `layout` if it deals whole rows out to all ranks of the grid of `otherwise`.
Layout keep_if_rows_are_dealt(const Layout& layout, const Layout& otherwise) {
  const GridShape& grid = otherwise.grid();
  return layout.grid() == grid && layout.rows().parts() == grid.size() ? layout : otherwise;
}

}  // namespace

std::string_view name_of(SpmmAlgorithm algorithm) {
  switch (algorithm) {
    case SpmmAlgorithm::InnerPanel: return "inner-panel";
    case SpmmAlgorithm::OuterPanel: return "outer-panel";
    case SpmmAlgorithm::Planned: return "planned";
    case SpmmAlgorithm::Auto: break;
  }
  return "auto";
}

std::ostream& operator<<(std::ostream& out, SpmmAlgorithm algorithm) {
  return out << name_of(algorithm);
}

SpmmAlgorithm parse_spmm_algorithm(std::string_view name) {
  std::string plain;
  for (const unsigned char letter : name) {
    plain += letter == '_' || letter == ' ' ? '-' : static_cast<char>(std::tolower(letter));
  }
  for (const SpmmAlgorithm algorithm : spmm_algorithms) {
    if (plain == name_of(algorithm)) return algorithm;
  }
  require(plain == "auto", "there is no algorithm \"", name,
          "\"; choose auto, inner-panel, outer-panel or planned");
  return SpmmAlgorithm::Auto;
}

Layout detail::shares_of_rows(const GridShape& grid, Size size) {
  return {grid, size, {even_ranges(VC), STAR}};
}

Layout op_layout(Op op, const Layout& a) { return op == Op::Plain ? a : transposed(a); }

SpmmLayouts matching_layouts(Op op, const Layout& a, Index width) {
  const Layout tiles = op_layout(op, a);
  return {{a.grid(), {tiles.size().cols, width}, {shared_out(transposed(tiles)), STAR}},
          {a.grid(), {tiles.size().rows, width}, {shared_out(tiles), STAR}}};
}

SpmmLayouts working_layouts(SpmmAlgorithm algorithm, Op op, const Layout& a, const Layout& b,
                            const Layout& c) {
  require(algorithm != SpmmAlgorithm::Auto, "only a chosen algorithm has working layouts");
  const GridShape& grid = a.grid();
  const SpmmLayouts matching = matching_layouts(op, a, b.size().cols);
  if (algorithm == SpmmAlgorithm::InnerPanel) {
    return {{grid, b.size(), {op_layout(op, a).cols().axis(), STAR}}, matching.c};
  }
  if (algorithm == SpmmAlgorithm::Planned) {
    const bool has_copies_of_rows = b.grid() == grid && b.cols().parts() == 1 && b.copy_count() > 1;
    return {has_copies_of_rows ? b : keep_if_rows_are_dealt(b, matching.b),
            keep_if_rows_are_dealt(c, matching.c)};
  }
  // Cyclic rows give every rank a share of every slab.
  if (op == Op::Plain) {
    return {{grid, b.size(), {STAR, STAR}},
            keep_if_rows_are_dealt(c, {grid, c.size(), {VC, STAR}})};
  }
  const bool c_is_everywhere = c.grid() == grid && c.copy_count() == grid.size();
  return {keep_if_rows_are_dealt(b, {grid, b.size(), {VC, STAR}}),
          c_is_everywhere ? c : detail::shares_of_rows(grid, c.size())};
}

}  // namespace cyclic
