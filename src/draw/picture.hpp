#pragma once

#include <cstdio>
#include <string>
#include <vector>

// Every picture is a few tables of cells. Whoever makes one says what is in the cells; the two
// functions at the end turn it into terminal text or SVG. Nothing here needs MPI.
namespace cyclic::draw {

/// The `rank` of a cell that has no colour.
inline constexpr int no_rank = -1;

/// One box of a table.
struct Cell {
  std::string text;     ///< What it says.
  int rank = no_rank;   ///< Whose colour it has. Colour never speaks alone: name the rank in text.
  bool marked = false;  ///< Drawn in brackets or with a heavy frame, to catch the eye.
};

/// A table with a title.
struct Panel {
  std::string title;                     ///< Above it.
  std::vector<std::string> row_labels;   ///< To its left; may be empty.
  std::vector<std::string> col_labels;   ///< Over its columns; may be empty.
  std::vector<std::vector<Cell>> cells;  ///< Row by row; rows may differ in length.
};

/// Panels that stand side by side, and wrap like words.
using Band = std::vector<Panel>;

/// Bands, one below the other.
struct Picture {
  std::string title;        ///< On the first line; may be empty.
  std::vector<Band> bands;  ///< From the top.
  std::string note;         ///< On the last line; may be empty.
};

/// A rank's colour as 0xRRGGBB, light enough for black text. The first eight stay apart under
/// each kind of colour blindness, and a terminal of 256 colours has them exactly; then they repeat.
unsigned rank_colour(int rank);

/// Whether `stream` is a terminal, and `NO_COLOR` is not set. Ranks print into a pipe, so ./lab
/// sets `CYCLIC_COLOUR` to tell them of the terminal behind it.
bool wants_colour(std::FILE* stream = stdout);

/// How many columns `text` takes on a terminal.
int display_width(const std::string& text);

/// The picture as lines of text, within 100 columns unless a single panel is wider.
std::string to_text(const Picture& picture, bool colour = wants_colour());

/// The picture as an SVG document that is legible on light and dark pages.
std::string to_svg(const Picture& picture);

}  // namespace cyclic::draw
