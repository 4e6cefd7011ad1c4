#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "draw/picture.hpp"

namespace cyclic::draw {
namespace {

constexpr int page_width = 100;
constexpr int panel_gap = 3;

// Lines of equal width. Escape codes take no room, so the width is kept beside them.
struct Block {
  std::vector<std::string> lines;
  int width = 0;
};

std::string spaces(int count) { return std::string(std::max(count, 0), ' '); }

std::string right_aligned(const std::string& text, int width) {
  return spaces(width - display_width(text)) + text;
}

int widest(const std::vector<std::string>& texts) {
  int width = 0;
  for (const std::string& text : texts) width = std::max(width, display_width(text));
  return width;
}

std::string cell_text(const Cell& cell, int width, bool colour) {
  std::string text = cell.marked ? right_aligned('[' + cell.text + ']', width + 2)
                                 : right_aligned(cell.text, width + 1) + ' ';
  if (!colour || cell.rank == no_rank) return text;
  // Not every terminal knows 24-bit colours, so find this one among the 256 standard ones.
  const auto level = [&](int shift) {
    return std::max(0, static_cast<int>(rank_colour(cell.rank) >> shift & 0xff) - 35) / 40;
  };
  return fmt::format("\x1b[38;5;16;48;5;{}m{}\x1b[0m",
                     16 + 36 * level(16) + 6 * level(8) + level(0), text);
}

Block panel_block(const Panel& panel, bool colour) {
  // A bar parts the row labels from the cells, which are often numbers too.
  const int label_width = panel.row_labels.empty() ? 0 : widest(panel.row_labels) + 2;
  int cell_width = widest(panel.col_labels);
  int columns = static_cast<int>(panel.col_labels.size());
  for (const std::vector<Cell>& row : panel.cells) {
    columns = std::max(columns, static_cast<int>(row.size()));
    for (const Cell& cell : row) cell_width = std::max(cell_width, display_width(cell.text));
  }
  Block block{.width =
                  std::max(label_width + columns * (cell_width + 2), display_width(panel.title))};
  block.lines.push_back(panel.title + spaces(block.width - display_width(panel.title)));

  const auto add_line = [&](const std::string& label, const std::vector<Cell>& cells) {
    std::string line = right_aligned(label, label_width);
    for (const Cell& cell : cells) line += cell_text(cell, cell_width, colour);
    const int used = label_width + static_cast<int>(cells.size()) * (cell_width + 2);
    block.lines.push_back(line + spaces(block.width - used));
  };
  std::vector<Cell> heading;
  for (const std::string& label : panel.col_labels) heading.push_back({label});
  if (!heading.empty()) add_line("", heading);
  for (std::size_t row = 0; row < panel.cells.size(); ++row) {
    add_line(row < panel.row_labels.size() ? panel.row_labels[row] + " │" : "", panel.cells[row]);
  }
  return block;
}

void append_beside(Block& left, const Block& right) {
  const int indent = left.lines.empty() ? 0 : left.width + panel_gap;
  for (std::string& line : left.lines) line += spaces(panel_gap);
  left.lines.resize(std::max(left.lines.size(), right.lines.size()), spaces(indent));
  for (std::size_t k = 0; k < left.lines.size(); ++k) {
    left.lines[k] += k < right.lines.size() ? right.lines[k] : spaces(right.width);
  }
  left.width = indent + right.width;
}

void append_paragraph(std::string& text, const std::vector<std::string>& lines) {
  if (!text.empty()) text += '\n';
  for (const std::string& line : lines)
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
}

}  // namespace

unsigned rank_colour(int rank) {
  constexpr std::array<unsigned, 8> colours{0xFFAF00, 0x87AFFF, 0xAFD787, 0xFFD7FF,
                                            0x8787D7, 0xD7875F, 0xAFFFAF, 0xAFAFAF};
  return colours[rank % colours.size()];
}

bool wants_colour(std::FILE* stream) {
  const bool terminal = isatty(fileno(stream)) == 1 || std::getenv("CYCLIC_COLOUR") != nullptr;
  return terminal && std::getenv("NO_COLOR") == nullptr;
}

int display_width(const std::string& text) {
  // In UTF-8 every byte but 10xxxxxx starts a character.
  return static_cast<int>(std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

std::string to_text(const Picture& picture, bool colour) {
  std::string text;
  if (!picture.title.empty()) append_paragraph(text, {picture.title});
  for (const Band& band : picture.bands) {
    Block strip;
    for (const Panel& panel : band) {
      const Block block = panel_block(panel, colour);
      if (!strip.lines.empty() && strip.width + panel_gap + block.width > page_width) {
        append_paragraph(text, strip.lines);
        strip = {};
      }
      append_beside(strip, block);
    }
    if (!strip.lines.empty()) append_paragraph(text, strip.lines);
  }
  if (!picture.note.empty()) append_paragraph(text, {picture.note});
  return text;
}

}  // namespace cyclic::draw
