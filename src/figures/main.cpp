// Prints one of the site's own pictures as SVG: figures idea, figures grid, or figures MC,MR.
#include <fmt/format.h>

#include <cstdlib>

#include "cyclic/layout/error.hpp"
#include "draw/canvas.hpp"
#include "draw/matrices.hpp"

using namespace cyclic;
using namespace cyclic::draw;

namespace {

constexpr int line = Canvas::line_height;

GridShape six_ranks() { return {2, 3}; }

std::string name_of(GlobalIndex index) { return concat(index.row, index.col); }

// Every rank's local matrix, each in its place of the grid.
Canvas local_matrices(const Layout& layout) {
  Canvas all;
  for (int col = 0; col < layout.grid().cols(); ++col) {
    Canvas column;
    for (int row = 0; row < layout.grid().rows(); ++row) {
      const int rank = layout.grid().rank_at({row, col});
      const Panel local = local_panel(
          layout, rank, [&](LocalIndex index) { return name_of(layout.to_global(rank, index)); });
      column.place(Canvas({.title = local.title, .cells = local.cells}), 0,
                   row == 0 ? 0 : column.height() + 8);
    }
    all.place(column, col == 0 ? 0 : all.width() + 22, 0);
  }
  return all;
}

// The course in one picture: a matrix, and what each rank keeps of it.
std::string idea() {
  const Layout layout(six_ranks(), {7, 8}, {MC, MR});
  const Panel whole = table("", layout.size(), [&](Index row, Index col) {
    return Cell{name_of({row, col}), layout.owner({row, col})};
  });
  const Canvas matrix({.title = "one matrix", .cells = whole.cells});
  const Canvas dealt = local_matrices(layout);

  constexpr int between = 124;
  const int middle = (line + dealt.height()) / 2;
  const int centre = matrix.width() + between / 2;
  Canvas page;
  page.place(matrix, 0, (dealt.height() - matrix.height()) / 2);
  page.write(centre, middle - line - 6, "dealt out", Type::Plain, Anchor::Middle);
  page.arrow(centre - 42, centre + 42, middle);
  page.write(centre, middle + 6, concat(layout.pair()), Type::Faint, Anchor::Middle);
  page.place(dealt, matrix.width() + between, 0);
  return page.svg("A matrix dealt out over six ranks", 18);
}

// The sheet of layouts has 6 x 6 elements in each picture.
constexpr int side = 6;
constexpr Box element{.width = 36, .height = 24};

// One element, cut into a patch for each rank that holds it.
Canvas holders(const std::vector<int>& ranks) {
  const int count = static_cast<int>(ranks.size());
  const int down = count > 3 ? 2 : 1;
  const int width = element.width * down / count;
  const int height = element.height / down;
  constexpr int seam = 2;  // What a cell leaves free round itself. Patches should touch.
  Canvas patches;
  for (int k = 0; k < count; ++k) {
    patches.fill({k / down * width, k % down * height, width + seam, height + seam},
                 {concat(ranks[k]), ranks[k]}, down == 1 ? 13 : 10);
  }
  return patches;
}

std::string pair_card(DistPair pair) {
  const Layout layout(six_ranks(), {side, side}, {pair.rows, pair.cols});
  constexpr int gap = 5;
  Canvas card;
  card.write(0, 0, concat(pair), Type::Bold);
  for (int row = 0; row < side; ++row) {
    for (int col = 0; col < side; ++col) {
      card.place(holders(layout.owners({row, col})), col * (element.width + gap),
                 line + row * (element.height + gap));
    }
  }
  if (layout.copy_count() > 1)
    card.write(card.width(), 0, concat(layout.copy_count(), " copies"), Type::Faint, Anchor::End);
  return card.svg(concat(pair), 4);
}

// The key to those cards: each place's rank, and its number in the other ways of counting.
std::string grid_card() {
  const GridShape grid = six_ranks();
  constexpr int width = 82;
  constexpr int height = 88;
  Canvas card;
  card.write(0, 0, "the grid", Type::Bold);
  for (int rank = 0; rank < grid.size(); ++rank) {
    const GridPosition place = grid.position_of(rank);
    Canvas tile;
    tile.fill({0, 0, width - 2, line}, {concat("rank ", rank), rank});
    tile.fill({0, line, width - 2, 19}, {concat("VC ", grid.vc_rank(place))});
    tile.fill({0, line + 19, width - 2, 19}, {concat("VR ", grid.vr_rank(place))});
    tile.fill({0, line + 38, width - 2, 19}, {concat("MD ", grid.md_rank(place))});
    card.place(tile, place.col * width, line + place.row * height);
  }
  return card.svg("The grid", 4);
}

std::string figure(const std::string& name) {
  if (name == "idea") return idea();
  if (name == "grid") return grid_card();
  return pair_card(parse_pair(name));
}

}  // namespace

int main(int argc, char** argv) {
  try {
    require(argc == 2, "name one figure: idea, grid, or a pair such as MC,MR");
    fmt::print("{}", figure(argv[1]));
    return EXIT_SUCCESS;
  } catch (const Error& error) {
    fmt::print(stderr, "figures: {}\n", error.what());
    return EXIT_FAILURE;
  }
}
