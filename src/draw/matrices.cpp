#include "draw/matrices.hpp"

#include <algorithm>

#include "cyclic/layout/error.hpp"

namespace cyclic::draw {
namespace {

std::vector<std::string> labels(Index count, const Holding& indices) {
  std::vector<std::string> result;
  for (Index k = 0; k < std::min(count, most_shown); ++k) {
    result.push_back(std::to_string(indices.to_global(k)));
  }
  if (count > most_shown) result.emplace_back("..");
  return result;
}

}  // namespace

Panel table(const std::string& title, Size size, const std::function<Cell(Index, Index)>& cell) {
  if (size.empty()) return {.title = title, .cells = {{{concat("empty, ", size)}}}};
  Panel panel{.title = title,
              .row_labels = labels(size.rows, {.end = size.rows}),
              .col_labels = labels(size.cols, {.end = size.cols})};
  for (Index row = 0; row < std::min(size.rows, most_shown); ++row) {
    std::vector<Cell>& cells = panel.cells.emplace_back();
    for (Index col = 0; col < std::min(size.cols, most_shown); ++col)
      cells.push_back(cell(row, col));
  }
  if (size.rows > most_shown) panel.cells.emplace_back();
  return panel;
}

Panel grid_panel(const GridShape& grid) {
  return table("the grid's ranks", {grid.rows(), grid.cols()}, [&](Index row, Index col) {
    const int rank = grid.rank_at({static_cast<int>(row), static_cast<int>(col)});
    return Cell{std::to_string(rank), rank};
  });
}

Panel owners_panel(const Layout& layout) {
  const int copies = layout.copy_count();
  const std::string title = copies == 1
                                ? concat("owners under ", layout.pair())
                                : concat("owners under ", layout.pair(), ", first of ", copies);
  return table(title, layout.size(), [&](Index row, Index col) {
    const int owner = layout.owner({row, col});
    return Cell{std::to_string(owner), owner};
  });
}

Panel local_panel(const Layout& layout, int rank,
                  const std::function<std::string(LocalIndex)>& text) {
  const Size size = layout.local_size(rank);
  Panel panel = table(concat("rank ", rank), size,
                      [&](Index row, Index col) { return Cell{text({row, col}), rank}; });
  if (!size.empty()) {
    panel.row_labels = labels(size.rows, layout.held_rows(rank));
    panel.col_labels = labels(size.cols, layout.held_cols(rank));
  }
  return panel;
}

Picture layout_picture(const Layout& layout) {
  Band locals;
  const int ranks = layout.grid().size();
  for (int rank = 0; rank < std::min<Index>(ranks, most_shown); ++rank) {
    Panel panel = local_panel(layout, rank, [&](LocalIndex local) {
      const GlobalIndex global = layout.to_global(rank, local);
      return concat(global.row, ',', global.col);
    });
    // The cells already spell out their indices.
    if (!panel.col_labels.empty() && panel.col_labels.back() == "..") panel.title += ", cropped";
    if (!panel.row_labels.empty() && panel.row_labels.back() == "..") panel.cells.back() = {{".."}};
    panel.row_labels.clear();
    panel.col_labels.clear();
    locals.push_back(panel);
  }
  return {
      .title = concat(layout),
      .bands = {{grid_panel(layout.grid()), owners_panel(layout)}, locals},
      .note = ranks > most_shown ? concat("The first ", most_shown, " of ", ranks, " ranks.") : ""};
}

}  // namespace cyclic::draw
