// Follows chapter 12's three slab products entry by entry, with the library's layouts saying who
// holds what. One process plays every rank.
#include <array>

#include "cyclic/layout/error.hpp"
#include "cyclic/sparse/compressed_rows.hpp"
#include "cyclic/sparse/spmm_layouts.hpp"
#include "explorer_tables/tables.hpp"

namespace cyclic::explorers {
namespace {

constexpr Index side = 8;
constexpr Size dense{side, 2};
constexpr Index entry_bytes = sizeof(Triplet<double>);
constexpr Index row_bytes = dense.cols * sizeof(double);

const std::vector<GridShape> grids{{3, 1}, {2, 2}, {1, 5}, {2, 3}, {3, 2}, {2, 4}};
constexpr std::array<Index, 5> thicknesses{1, 2, 3, 4, 8};

// Row by row, with a dot for a zero.
const std::map<std::string, std::string> matrices{
    {"band", "21...... 131..... .141.... ..151... ...161.. ....171. .....181 ......19"},
    {"scattered", "41.2..3. 25..1... ..6..... ........ 7....... ........ ...8..1. .9......"},
    {"wedge", "31213121 42.1.2.. 1.5..... 2..1.... 3....... 1....... ........ 2......."}};

using Row = std::array<Index, dense.cols>;
using Rows = std::map<Index, Row>;  // Some rows of a dense matrix.

Row row_of_b(Index row) { return {1, row}; }

void add(Index factor, const Row& row, Row& to) {
  for (Index col = 0; col < dense.cols; ++col) to[col] += factor * row[col];
}

CompressedRows<double> parse_matrix(const std::string& picture) {
  std::vector<Triplet<double>> entries;
  for (Index row = 0; row < side; ++row) {
    for (Index col = 0; col < side; ++col) {
      const char digit = picture[row * (side + 1) + col];
      if (digit != '.') entries.push_back({row, col, static_cast<double>(digit - '0')});
    }
  }
  return compress(entries);
}

enum class Form { Outer, Transposed, Inner };

// One of the products on one grid.
struct Product {
  Form form;
  Layout a, b, c;

  // In the inner panel each grid row cuts its own range of rows into slabs.
  [[nodiscard]] Index slab_of(Index row, Index thickness) const {
    if (form != Form::Inner) return row / thickness;
    return a.to_local({row, 0}).row / thickness;
  }

  // The rank that multiplies by the entry.
  [[nodiscard]] int worker(GlobalIndex entry) const {
    if (form == Form::Inner) return a.owner(entry);
    return (form == Form::Outer ? c : b).owner({entry.row, 0});
  }
};

Product product_on(const GridShape& grid, Form form, Dist dealt) {
  const Layout tiles(grid, {side, side}, {even_ranges(MC), even_ranges(MR)});
  const Layout cyclic(grid, dense, {dealt, STAR});
  const Layout everywhere(grid, dense, {STAR, STAR});
  if (form == Form::Outer) return {form, tiles, everywhere, cyclic};
  if (form == Form::Transposed) return {form, tiles, cyclic, everywhere};
  const auto [b, c] = working_layouts(SpmmAlgorithm::InnerPanel, Op::Plain, tiles, cyclic, cyclic);
  return {form, tiles, b, c};
}

// Where A's positions and the rows of B and C lie, and where each position of A is used.
Json places_of(const Product& product) {
  Json table;
  for (Index row = 0; row < side; ++row) {
    table["b"][row] = product.b.owners({row, 0});
    table["c"][row] = product.c.owners({row, 0});
    for (Index col = 0; col < side; ++col) {
      table["tiles"][row][col] = product.a.owner({row, col});
      table["workers"][row][col] = product.worker({row, col});
    }
  }
  return table;
}

// What the ranks have worked out so far.
struct Progress {
  std::vector<Rows> terms;  // By rank.
  Rows c;
  Index moved = 0;  // Entries of A, in this slab.
  Index bytes = 0;
};

void multiply_row(const Product& product, const CompressedRows<double>& a, Index row,
                  Progress& now) {
  const bool transposed = product.form == Form::Transposed;
  if (!transposed) {  // Whoever might have an entry of the row has a term for it, if only zeros.
    for (Index col = 0; col < side; ++col) now.terms[product.worker({row, col})][row] = {};
  }
  for (const Triplet<double>& entry : a.triplets(row, row + 1)) {
    const int worker = product.worker({row, entry.col});
    if (worker != product.a.owner({row, entry.col})) ++now.moved;
    add(static_cast<Index>(entry.value), row_of_b(transposed ? row : entry.col),
        now.terms[worker][transposed ? entry.col : row]);
  }
}

// Adds the terms up into C. Returns how many of their rows were not on an owner of that row of C.
Index add_terms(const Product& product, Progress& now) {
  Index sent = 0;
  for (int rank = 0; rank < std::ssize(now.terms); ++rank) {
    for (const auto& [row, term] : now.terms[rank]) {
      add(1, term, now.c[row]);
      if (!product.c.holds(rank, {row, 0})) ++sent;
    }
  }
  return sent;
}

Json run(const Product& product, const CompressedRows<double>& a, Index thickness,
         Pool<Rows>& pool) {
  std::map<Index, std::vector<Index>> slabs;
  for (Index row = 0; row < side; ++row) slabs[product.slab_of(row, thickness)].push_back(row);
  const int ranks = product.a.grid().size();
  const bool sums_last = product.form == Form::Transposed;
  Rows zeros;
  for (Index row = 0; row < side; ++row) zeros[row] = {};

  Json table;
  Progress now{.terms = std::vector<Rows>(ranks, zeros)};
  for (const auto& [number, rows] : slabs) {
    if (!sums_last) now.terms.assign(ranks, {});
    now.moved = 0;
    for (const Index row : rows) multiply_row(product, a, row, now);
    const Index summed = sums_last ? 0 : add_terms(product, now);
    now.bytes += now.moved * entry_bytes + summed * row_bytes;
    std::vector<int> terms;
    for (const Rows& term : now.terms) terms.push_back(pool.number_of(term));
    table["slabs"].push_back({{"rows", rows},
                              {"sent", now.moved + summed},
                              {"bytes", now.bytes},
                              {"terms", terms},
                              {"c", pool.number_of(now.c)}});
  }
  if (sums_last) {  // A reduce-scatter and an all-gather.
    add_terms(product, now);
    now.bytes += 2 * (ranks - 1) * side * row_bytes;
  }
  table["c"] = pool.number_of(now.c);
  table["bytes"] = now.bytes;
  return table;
}

}  // namespace

Json slab_tables() {
  Json tables{{"thicknesses", thicknesses}, {"entry_bytes", entry_bytes}, {"row_bytes", row_bytes}};
  for (Index row = 0; row < side; ++row) tables["b"][row] = row_of_b(row);
  for (const auto& [name, picture] : matrices) {
    const CompressedRows<double> a = parse_matrix(picture);
    for (Index row = 0; row < side; ++row) {
      for (Index col = 0; col < side; ++col) tables["matrices"][name][row][col] = a.at({row, col});
    }
  }

  Pool<Rows> pool;
  const auto add_product = [&](const GridShape& grid, Form form, const char* name, Dist dealt) {
    const Product product = product_on(grid, form, dealt);
    Json table = places_of(product);
    for (const auto& [matrix, picture] : matrices) {
      for (const Index thickness : thicknesses) {
        table["runs"][matrix][concat(thickness)] =
            run(product, parse_matrix(picture), thickness, pool);
      }
    }
    tables["grids"][name_of(grid)]["forms"][name][concat(DistPair{dealt, STAR})] = table;
  };
  for (const GridShape& grid : grids) {
    tables["grids"][name_of(grid)]["ranks"] = grid_table(grid)["ranks"];
    for (const Dist dealt : {VC, VR}) {
      add_product(grid, Form::Outer, "outer", dealt);
      add_product(grid, Form::Transposed, "transposed", dealt);
    }
    add_product(grid, Form::Inner, "inner", VR);
  }
  tables["rows"] = pool.values();
  return tables;
}

}  // namespace cyclic::explorers
