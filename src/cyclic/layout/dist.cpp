#include "cyclic/layout/dist.hpp"

#include <algorithm>
#include <cctype>

#include "cyclic/layout/error.hpp"

namespace cyclic {
namespace {

std::string list_of_pairs() {
  std::string list;
  for (const DistPair pair : all_pairs) list += concat(' ', pair);
  return list;
}

// The ways to write `dist`, in capitals. Elemental's papers draw CIRC as a small circle.
std::vector<std::string> spellings(Dist dist) {
  if (dist == STAR) return {"*", "STAR", "∗", "⋆"};
  if (dist == CIRC) return {"CIRC", "O", "∘"};
  return {concat(dist)};
}

}  // namespace

// [parts]
int part_count(Dist dist, const GridShape& grid) {
  switch (dist) {
    case MC: return grid.rows();
    case MR: return grid.cols();
    case VC:
    case VR: return grid.size();
    case MD: return grid.diagonal_length();
    default: return 1;
  }
}

int part_at(Dist dist, const GridShape& grid, GridPosition position) {
  switch (dist) {
    case MC: return position.row;
    case MR: return position.col;
    case VC: return grid.vc_rank(position);
    case VR: return grid.vr_rank(position);
    case MD: return grid.md_rank(position);
    default: return 0;
  }
}
// [/parts]

int root_count(DistPair pair, const GridShape& grid) {
  if (pair.rows == CIRC) return grid.size();
  return pair.rows == MD || pair.cols == MD ? grid.diagonal_count() : 1;
}

void require_valid(DistPair pair) {
  if (std::ranges::find(all_pairs, pair) != all_pairs.end()) return;
  throw Error(concat(pair, " is not a distribution; the 14 pairs are", list_of_pairs()));
}

DistPair parse_pair(std::string_view text) {
  constexpr std::string_view punctuation = "[](),;_ \t";
  std::string letters;
  for (const char letter : text) {
    if (punctuation.contains(letter)) continue;
    letters += static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  }
  for (const DistPair pair : all_pairs) {
    for (const std::string& rows : spellings(pair.rows)) {
      for (const std::string& cols : spellings(pair.cols)) {
        if (letters == rows + cols) return pair;
      }
    }
  }
  throw Error(concat('\'', text, "' is not a distribution; the 14 pairs are", list_of_pairs()));
}

std::ostream& operator<<(std::ostream& out, Dist dist) {
  constexpr std::array names{"MC", "MR", "VC", "VR", "MD", "*", "CIRC"};
  return out << names.at(static_cast<std::size_t>(dist));
}

std::ostream& operator<<(std::ostream& out, DistPair pair) {
  return out << '[' << pair.rows << ',' << pair.cols << ']';
}

}  // namespace cyclic
