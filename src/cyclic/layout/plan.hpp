#pragma once

#include <optional>
#include <vector>

#include "cyclic/layout/layout.hpp"
#include "cyclic/layout/overlap.hpp"

namespace cyclic {

// [plan]
/// The elements that go from one rank to another: the shared rows, in the shared columns.
struct Transfer {
  int peer = 0;  ///< The rank at the other end.
  Overlap rows;  ///< The rows that the sender holds and the receiver needs.
  Overlap cols;  ///< Likewise the columns.

  /// The size of the block that they form once packed.
  [[nodiscard]] Size size() const { return {rows.count, cols.count}; }
};

/// One rank's share of a redistribution, as plain data. It lists no empty transfer.
struct Plan {
  std::vector<Transfer> sends;     ///< To other ranks, by rising rank.
  std::vector<Transfer> receives;  ///< From other ranks, by rising rank.
  std::optional<Transfer> kept;    ///< What the rank already has, and only copies.
};
// [/plan]

/// Works out what `rank` sends, receives and keeps when a matrix goes from one layout to another.
///
/// Every element reaches each new owner exactly once. Where `from` has several copies, a rank is
/// served by the copy that it belongs to, so it never receives what it already holds. The two grids
/// may differ in shape and order, and number the same ranks.
///
/// Local: no counts are exchanged. It takes O(p) overlaps, whatever the matrix's size. Throws Error
/// if the layouts differ in size or in their number of ranks, if there is no such rank, or as
/// overlap() and require_dense_size() do.
Plan make_plan(const Layout& from, const Layout& to, int rank);

}  // namespace cyclic
