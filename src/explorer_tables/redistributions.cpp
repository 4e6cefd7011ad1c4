// Which elements two ranks share is tabled axis by axis. Counts and displacements are not, but
// most plans have the same ones as some other plan, and pools keep each list once.
#include <algorithm>
#include <numeric>

#include "cyclic/layout/error.hpp"
#include "cyclic/layout/overlap.hpp"
#include "draw/traffic.hpp"
#include "explorer_tables/tables.hpp"

namespace cyclic::explorers {
namespace {

const std::vector<GridShape> grids{{1, 3}, {2, 2}, {5, 1}, {2, 3}, {2, 3, Order::RowMajor},
                                   {3, 2}, {2, 4}};
const std::vector<Size> sizes{{2, 2}, {8, 1}, {7, 5}, {6, 6}};
constexpr int most_choices = 2;  // Of an alignment or a root. The plans grow with its square.

using Numbers = std::vector<Index>;

std::vector<Distribution> distributions_on(const GridShape& grid) {
  const auto choices = [](int all) { return std::min(all, most_choices); };
  std::vector<Distribution> all;
  for (const DistPair pair : all_pairs) {
    for (int rows = 0; rows < choices(part_count(pair.rows, grid)); ++rows) {
      for (int cols = 0; cols < choices(part_count(pair.cols, grid)); ++cols) {
        for (int root = 0; root < choices(root_count(pair, grid)); ++root) {
          all.push_back({aligned(pair.rows, rows), aligned(pair.cols, cols), root});
        }
      }
    }
  }
  return all;
}

// For each old part and each new part, the global indices that they share, in the order of packing.
Json overlap_table(const DealtAxis& from, const DealtAxis& to) {
  Json table;
  for (int sender = 0; sender < from.parts(); ++sender) {
    const Holding held = from.holding(sender);
    for (int receiver = 0; receiver < to.parts(); ++receiver) {
      const Overlap shared = overlap(held, to.holding(receiver));
      Numbers indices;
      for_each_run(shared, 0, shared.count, [&](Run run) {
        for (Index k = 0; k < run.length; ++k) indices.push_back(held.to_global(run.from + k));
      });
      table[sender][receiver] = indices;
    }
  }
  return table;
}

class Plans {
 public:
  // Tables what is new about this plan, and returns the number of its exchange.
  int add(const Layout& from, const Layout& to) {
    add_axes(from.rows(), to.rows());
    add_axes(from.cols(), to.cols());

    const int ranks = from.grid().size();
    std::vector<Numbers> sent(ranks, Numbers(ranks));
    std::vector<Numbers> received = sent;
    Index travelling = 0;
    Index messages = 0;
    Index kept = 0;
    for (const auto& [ends, elements] : draw::planned_traffic(from, to)) {
      const auto [sender, receiver] = ends;
      sent[sender][receiver] = received[receiver][sender] = elements;
      (sender == receiver ? kept : travelling) += elements;
      messages += sender == receiver ? 0 : 1;
    }
    return exchanges_.number_of(
        {side_of(sent), side_of(received), totals_.number_of({travelling, messages, kept})});
  }

  void write_to(Json& tables) const {
    tables["axes"] = axes_;
    tables["overlaps"] = overlaps_;
    tables["exchanges"] = exchanges_.values();
    tables["sides"] = sides_.values();
    tables["totals"] = totals_.values();
    for (const Numbers& counts : counts_.values()) {
      Numbers displacements(counts.size());
      std::exclusive_scan(counts.begin(), counts.end(), displacements.begin(), Index{0});
      tables["counts"].push_back(counts);
      tables["displacements"].push_back(displacements);
    }
  }

 private:
  void add_axes(const DealtAxis& from, const DealtAxis& to) {
    Json& known = overlaps_[key_of(from) + " to " + key_of(to)];
    if (!known.is_null()) return;
    known = overlap_table(from, to);
    axes_[key_of(from)] = axis_table(from);
  }

  // The sending or the receiving side of an exchange has a list of counts for each rank.
  Index side_of(const std::vector<Numbers>& counts) {
    Numbers side;
    for (const Numbers& of_one_rank : counts) side.push_back(counts_.number_of(of_one_rank));
    return sides_.number_of(side);
  }

  std::map<std::string, Json> axes_, overlaps_;
  Pool<Numbers> exchanges_, sides_, counts_, totals_;
};

}  // namespace

Json redistribution_tables() {
  Json tables;
  Plans plans;
  for (const Size size : sizes) tables["sizes"][concat(size)] = {size.rows, size.cols};
  for (const GridShape& grid : grids) {
    Json table = grid_table(grid);
    const std::vector<Distribution> all = distributions_on(grid);
    for (std::size_t from = 0; from < all.size(); ++from) {
      const auto& [rows, cols, root] = all[from];
      table["layouts"][concat(all[from].pair())][concat(rows.align, ',', cols.align)][root] = from;
      for (const Size size : sizes) {
        Json& exchanges = table["plans"][concat(size)][from];
        for (const Distribution& to : all) {
          exchanges.push_back(plans.add({grid, size, all[from]}, {grid, size, to}));
        }
      }
    }
    tables["grids"][name_of(grid)][name_of(grid.order())] = table;
  }
  plans.write_to(tables);
  return tables;
}

}  // namespace cyclic::explorers
