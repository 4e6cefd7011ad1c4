#include "cyclic/io/market_share.hpp"

#include <format>

namespace cyclic::detail {

void throw_entries_out_of_memory(const MarketHeader& header) {
  throw header.error_at(
      header.size_line,
      std::format("a rank is out of memory for its part of the {} entries", header.entries));
}

void require_sound(const MarketHeader& header, const Tally& so_far, const std::string& fault,
                   bool last) {
  const auto refuse = [&](Index lines_after_size, const auto&... problem) {
    throw header.error_at(header.size_line + lines_after_size, concat(problem...));
  };
  if (so_far.entries > header.entries) {
    refuse(0, "this line promises ", header.entries, " entries, but the file has more");
  }
  if (!fault.empty()) refuse(so_far.lines, fault);
  if (!last) return;

  if (so_far.entries < header.entries) {
    refuse(0, "this line promises ", header.entries, " entries, but the file ends at line ",
           header.size_line + so_far.lines, " after ", so_far.entries,
           "; it is cut short, or the count is wrong");
  }
  // Either triangle will do. With both, mirroring might double every entry.
  const auto [earlier, later] = std::minmax(so_far.first_above, so_far.first_below);
  if (header.symmetry != MarketHeader::Symmetry::General && later != Tally::never) {
    refuse(later, "this entry and the one on line ", header.size_line + earlier,
           " lie on opposite sides of the diagonal, but a file with a symmetry holds one triangle; "
           "if it holds the whole matrix, its banner should say general");
  }
}

}  // namespace cyclic::detail
