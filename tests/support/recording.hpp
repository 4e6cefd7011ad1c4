#pragma once

// The format of chapters/*/recorded/{elemental,combblas}.txt, for the programs that write them and
// the tests that replay them.
//
// A line is a comment that starts with #, or one question and the peer's answer:
//
//     KIND GRID ARGUMENTS : RANK 0'S NUMBERS | RANK 1'S NUMBERS | ...
//
// A single list is the answer of every rank. GRID is 2x3c or 2x3r, for column- or row-major order,
// or `any` if the answer does not depend on the grid. A size is 7x5, and a layout is its size,
// pair, row alignment, column alignment and root: 7x5 [MC,MR] 1 2 0. Each file's first lines say
// what its kinds mean. Its last line is a checksum of the others, so that a lost line is noticed.
#include <cstdint>
#include <string>

#include "cyclic/layout/error.hpp"
#include "cyclic/layout/layout.hpp"

namespace cyclic::test {

/// A grid as a recording spells it.
inline std::string spelled(const GridShape& grid) {
  return concat(grid.rows(), 'x', grid.cols(), grid.order() == Order::ColumnMajor ? 'c' : 'r');
}

/// An element-cyclic layout as a recording spells it, without its grid.
inline std::string spelled(const Layout& layout) {
  const auto [rows, cols, root] = layout.distribution();
  return concat(layout.size(), ' ', layout.pair(), ' ', rows.align, ' ', cols.align, ' ', root);
}

/// The line that must follow `text`: its 32-bit FNV-1a hash.
inline std::string checksum_line(const std::string& text) {
  std::uint32_t hash = 2166136261;
  for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619;
  return concat("# checksum ", hash);
}

}  // namespace cyclic::test
