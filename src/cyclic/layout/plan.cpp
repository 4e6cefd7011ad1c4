#include "cyclic/layout/plan.hpp"

#include <utility>

#include "cyclic/layout/error.hpp"

namespace cyclic {
namespace {

enum class Role { Sender, Receiver };

// The overlap of my holding with each part of the other layout's axis.
std::vector<Overlap> overlaps(const Holding& mine, const DealtAxis& theirs, Role role) {
  std::vector<Overlap> result(theirs.parts());
  for (int part = 0; part < theirs.parts(); ++part) {
    const Holding other = theirs.holding(part);
    result[part] = role == Role::Sender ? overlap(mine, other) : overlap(other, mine);
  }
  return result;
}

Index count_shared(const std::vector<Overlap>& overlaps) {
  return std::ranges::count_if(overlaps, [](const Overlap& shared) { return shared.count > 0; });
}

// [transfers]
// Sender and receiver evaluate the same overlaps, so they agree without a word between them.
std::vector<Transfer> transfers(const Layout& from, const Layout& to, int rank, Role role) {
  const Layout& mine = role == Role::Sender ? from : to;
  const Layout& theirs = role == Role::Sender ? to : from;
  const std::vector<Overlap> rows = overlaps(mine.held_rows(rank), theirs.rows(), role);
  const std::vector<Overlap> cols = overlaps(mine.held_cols(rank), theirs.cols(), role);
  const int my_copy = from.copy_of(rank);

  std::vector<Transfer> result;
  result.reserve(count_shared(rows) * count_shared(cols));
  for (int peer = 0; peer < from.grid().size(); ++peer) {
    const std::optional<Piece> piece = theirs.piece_of(peer);
    if (!piece || from.copy_of(peer) != my_copy) continue;
    if (rows[piece->row_part].count == 0 || cols[piece->col_part].count == 0) continue;
    result.push_back({peer, rows[piece->row_part], cols[piece->col_part]});
  }
  return result;
}
// [/transfers]

}  // namespace

Plan make_plan(const Layout& from, const Layout& to, int rank) {
  require(from.size() == to.size(), "cannot redistribute a ", from.size(), " matrix into a ",
          to.size(), " one");
  require(from.grid().size() == to.grid().size(), "cannot redistribute from a grid of ",
          from.grid().size(), " ranks to one of ", to.grid().size());
  require_dense_size(from.size());
  Plan plan{.sends = transfers(from, to, rank, Role::Sender),
            .receives = transfers(from, to, rank, Role::Receiver),
            .kept = std::nullopt};

  const auto with_myself = [rank](const Transfer& transfer) { return transfer.peer == rank; };
  const auto kept = std::ranges::find_if(plan.sends, with_myself);
  if (kept != plan.sends.end()) plan.kept = std::move(*kept);
  std::erase_if(plan.sends, with_myself);
  std::erase_if(plan.receives, with_myself);
  return plan;
}

}  // namespace cyclic
