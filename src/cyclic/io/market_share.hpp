#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "cyclic/io/lines.hpp"
#include "cyclic/io/market_entry.hpp"

// Parsing a Matrix Market file in shares, with no MPI. Each reader calls parse_share(), learns the
// Tally of the shares before its own, and calls finish_share(). All of this is local.
namespace cyclic {

/// What a reader must know of the text before its own. Lines count from the start of that text.
struct Tally {
  /// The line number of what has not been seen.
  static constexpr Index never = Index{1} << 62;

  Index lines = 0;            ///< Blank lines and comments too.
  Index entries = 0;          ///< Lines of data.
  Index first_above = never;  ///< The first line with an entry above the diagonal.
  Index first_below = never;  ///< The first with one below it.

  /// The tally of this text followed by `next`. Associative, but not commutative.
  [[nodiscard]] Tally then(const Tally& next) const {
    return {lines + next.lines, entries + next.entries,
            std::min(first_above, lines + next.first_above),
            std::min(first_below, lines + next.first_below)};
  }
};

/// One reader's part of a file.
template <class T>
struct Share {
  std::vector<Triplet<T>> triplets;  ///< As the file has them. An array's have no position yet.
  Tally tally;                       ///< Up to and including the line with the fault, if any.
  std::string fault;                 ///< Why parsing stopped early; empty if it did not.
  bool last = false;                 ///< Whether no share follows.
};

namespace detail {

// Throws an Error that names the size line, for a reader that cannot allocate its entries.
[[noreturn]] void throw_entries_out_of_memory(const MarketHeader& header);

}  // namespace detail

// [share]
/// Parses the lines that start in share number `part` of `parts` equal shares of the file's bytes.
/// A bad line is only noted, as its number depends on how many lines the earlier shares have.
template <class T>
Share<T> parse_share(std::istream& in, const MarketHeader& header, int part, int parts) {
  const Index share_bytes = ceil_div(header.end_byte - header.first_byte, parts);
  const auto boundary = [&](int number) {
    return std::min(header.first_byte + number * share_bytes, header.end_byte);
  };
  LineReader lines(in, boundary(part), boundary(part + 1), header.newline);

  Share<T> share{.last = part == parts - 1};
  Tally& tally = share.tally;
  try {
    share.triplets.reserve(header.entries / parts * 5 / 4);
    while (tally.entries <= header.entries) {  // One too many is enough to refuse the file.
      const std::optional<std::string_view> line = lines.next();
      if (!line) break;
      if (Fields fields(*line); !fields.done()) {
        const Triplet<T>& entry = share.triplets.emplace_back(parse_entry<T>(fields, header));
        if (entry.row != entry.col) {
          Index& first = entry.row < entry.col ? tally.first_above : tally.first_below;
          first = std::min(first, tally.lines + 1);
        }
        ++tally.entries;
      }
      ++tally.lines;
    }
  } catch (const Error& error) {
    share.fault = error.what();
    ++tally.lines;
  } catch (const std::bad_alloc&) {
    detail::throw_entries_out_of_memory(header);
  }
  return share;
}
// [/share]

namespace detail {

// Throws for the first fault up to the end of a share, given the tally up to there.
void require_sound(const MarketHeader& header, const Tally& so_far, const std::string& fault,
                   bool last);

// An array goes down each column in turn, and with a symmetry starts each at the diagonal.
inline Index top_of_column(const MarketHeader& header, Index col) {
  if (header.symmetry == MarketHeader::Symmetry::General) return 0;
  return header.symmetry == MarketHeader::Symmetry::SkewSymmetric ? col + 1 : col;
}

template <class T>
void place_array(std::vector<Triplet<T>>& triplets, const MarketHeader& header, Index before) {
  Index col = 0;
  Index row = top_of_column(header, 0) + before;
  for (Triplet<T>& entry : triplets) {
    while (row >= header.size.rows) row += top_of_column(header, ++col) - header.size.rows;
    entry.row = row++;
    entry.col = col;
  }
}

}  // namespace detail

// [finish]
/// The entries of a share, with the mirror images that a symmetry implies. `before` is the tally of
/// all earlier shares. If the file is bad, some share throws Error, and what the first such share
/// says does not depend on the number of shares.
template <class T>
std::vector<Triplet<T>> finish_share(Share<T> share, const MarketHeader& header,
                                     const Tally& before) {
  detail::require_sound(header, before.then(share.tally), share.fault, share.last);
  std::vector<Triplet<T>> triplets = std::move(share.triplets);
  if (header.format == MarketHeader::Format::Array) {
    detail::place_array(triplets, header, before.entries);
  }
  if (header.symmetry == MarketHeader::Symmetry::General) return triplets;

  const std::size_t stored = triplets.size();
  try {
    triplets.reserve(2 * stored);
  } catch (const std::bad_alloc&) {
    detail::throw_entries_out_of_memory(header);
  }
  for (std::size_t k = 0; k < stored; ++k) {
    const auto [row, col, value] = triplets[k];
    // The diagonal is its own mirror image, and must not count twice.
    if (row != col) triplets.push_back({col, row, mirrored(value, header.symmetry)});
  }
  return triplets;
}
// [/finish]

}  // namespace cyclic
