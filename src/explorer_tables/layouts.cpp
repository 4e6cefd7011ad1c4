// A layout is a grid's table and two axes' tables, so a few of each describe very many layouts.
#include "cyclic/layout/error.hpp"
#include "explorer_tables/tables.hpp"

namespace cyclic::explorers {
namespace {

constexpr Index longest = 12;
constexpr Index largest_block = 3;

std::string rule_of(const Axis& axis) { return axis.contiguous ? "ranges" : concat(axis.block); }

// Each rank's row part and column part, or null if the root leaves the rank out.
Json pieces_of(const Layout& layout) {
  Json pieces;
  for (int rank = 0; rank < layout.grid().size(); ++rank) {
    const std::optional<Piece> piece = layout.piece_of(rank);
    pieces.push_back(piece ? Json{piece->row_part, piece->col_part} : Json());
  }
  return pieces;
}

std::vector<Axis> rules_for(int parts) {
  std::vector<Axis> rules;
  for (Index block = 1; block <= largest_block; ++block) {
    for (int align = 0; align < parts; ++align) rules.push_back(blocked(VC, block, align));
  }
  rules.push_back(even_ranges(VC));
  return rules;
}

// By a local matrix's height, and an element's local row and column.
Json offsets() {
  Json table;
  for (Index height = 1; height <= longest; ++height) {
    for (Index row = 0; row < height; ++row) {
      for (Index col = 0; col < longest; ++col) {
        table[height][row][col] = offset_of({row, col}, height);
      }
    }
  }
  return table;
}

}  // namespace

std::string name_of(const GridShape& grid) { return concat(grid.rows(), 'x', grid.cols()); }

std::string name_of(Order order) { return order == Order::ColumnMajor ? "col" : "row"; }

Json grid_table(const GridShape& grid) {
  Json table{{"rows", grid.rows()}, {"cols", grid.cols()}};
  for (int rank = 0; rank < grid.size(); ++rank) {
    const GridPosition place = grid.position_of(rank);
    table["ranks"][place.row][place.col] = rank;
    table["places"][rank] = {place.row, place.col};
  }
  for (const DistPair pair : all_pairs) {
    Json& entry = table["pairs"][concat(pair)];
    entry["dists"] = Json::array({concat(pair.rows), concat(pair.cols)});
    entry["parts"] = {part_count(pair.rows, grid), part_count(pair.cols, grid)};
    for (int root = 0; root < root_count(pair, grid); ++root) {
      entry["roots"][root] = pieces_of({grid, {}, {pair.rows, pair.cols, root}});
    }
  }
  return table;
}

std::string key_of(const DealtAxis& axis) {
  return concat(axis.parts(), ' ', rule_of(axis.axis()), ' ', axis.axis().align, ' ',
                axis.length());
}

Json axis_table(const DealtAxis& axis) {
  Json table;
  for (Index index = 0; index < axis.length(); ++index) {
    const int part = axis.part_of(index);
    table["part"][index] = part;
    table["local"][index] = axis.holding(part).count_below(index);
  }
  for (int part = 0; part < axis.parts(); ++part) {
    const Holding holding = axis.holding(part);
    Json held = Json::array();
    for (Index local = 0; local < holding.size(); ++local) held.push_back(holding.to_global(local));
    table["held"][part] = held;
    table["start"][part] = holding.to_global(0);
    if (axis.axis().contiguous) table["end"][part] = holding.end;
  }
  return table;
}

Json layout_tables() {
  Json tables{{"offsets", offsets()}};
  for (Index length = 1; length <= longest; ++length) tables["lengths"].push_back(length);
  for (int ranks = 1; ranks <= most_ranks; ++ranks) {
    for (const GridShape& grid : all_grid_shapes(ranks)) {
      tables["grids"][name_of(grid)][name_of(grid.order())] = grid_table(grid);
    }
    // Only the number of parts matters to an axis, so VC stands for every Dist.
    for (const Axis& rule : rules_for(ranks)) {
      tables["alignments"][ranks][rule_of(rule)].push_back(rule.align);
      for (Index length = 1; length <= longest; ++length) {
        const DealtAxis axis(rule, length, {ranks, 1}, "row");
        tables["axes"][key_of(axis)] = axis_table(axis);
      }
    }
  }
  return tables;
}

}  // namespace cyclic::explorers
