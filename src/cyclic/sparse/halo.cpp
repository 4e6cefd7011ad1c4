#include "cyclic/sparse/halo.hpp"

#include <utility>

#include "cyclic/mpi/exchange.hpp"

namespace cyclic {
namespace {

// As Holding's own members, but for a range with no division.
bool holds(const Holding& held, Index row) {
  return held.period == 1 ? held.begin <= row && row < held.end : held.contains(row);
}

Index local_index(const Holding& held, Index row) {
  return held.period == 1 ? row - held.begin : held.count_below(row);
}

}  // namespace

Halo make_halo(std::vector<Index>& touched, const Layout& layout, const Grid& grid) {
  const Holding mine = layout.held_rows(grid.rank());
  const int my_copy = layout.copy_of(grid.rank());
  std::vector<std::vector<Index>> wanted(grid.size());
  std::vector<std::vector<Index*>> to_number(grid.size());
  grid.get_monitor().allocate(layout.size().rows, 2 * sizeof(Index), [&] {
    int owner = 0;
    Holding owned;
    for (Index& row : touched) {
      if (holds(mine, row)) {
        row = local_index(mine, row);
      } else {
        if (!holds(owned, row)) {  // Most rows have the owner of the one before.
          owner = layout.owner({row, 0}, my_copy);
          owned = layout.held_rows(owner);
        }
        wanted[owner].push_back(row);
        to_number[owner].push_back(&row);
      }
    }
  });
  std::vector<std::vector<Index>> asked = mpi::exchange(wanted, grid.private_comm());

  Halo halo{.held = mine.size(), .end = mine.size()};
  for (int peer = 0; peer < grid.size(); ++peer) {
    const Index first = halo.end;
    for (Index* ghost : to_number[peer]) *ghost = halo.end++;
    if (first < halo.end) halo.ghosts.push_back({peer, first, halo.end});
    for (Index& row : asked[peer]) row = local_index(mine, row);
    if (!asked[peer].empty()) halo.shared.push_back({peer, std::move(asked[peer])});
  }
  return halo;
}

}  // namespace cyclic
