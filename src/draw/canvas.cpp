#include "draw/canvas.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cyclic::draw {
namespace {

constexpr int letter_width = 8;

std::string escaped(const std::string& text) {
  std::string result;
  for (const char letter : text) {
    if (letter == '&') {
      result += "&amp;";
    } else if (letter == '<') {
      result += "&lt;";
    } else if (letter == '>') {
      result += "&gt;";
    } else {
      result += letter;
    }
  }
  return result;
}

int pixels(const std::string& text) { return display_width(text) * letter_width; }

int cell_width_of(const Panel& panel) {
  int width = Canvas::line_height;
  for (const std::string& label : panel.col_labels) width = std::max(width, pixels(label) + 10);
  for (const std::vector<Cell>& row : panel.cells) {
    for (const Cell& cell : row) width = std::max(width, pixels(cell.text) + 12);
  }
  return width;
}

}  // namespace

Canvas::Canvas(const Panel& panel) {
  int left = 0;
  for (const std::string& label : panel.row_labels) left = std::max(left, pixels(label) + 6);
  const int cell_width = cell_width_of(panel);

  write(0, 0, panel.title, Type::Bold);
  int x = left;
  int y = height_;
  for (const std::string& label : panel.col_labels) {
    write(x + cell_width / 2, y, label, Type::Faint, Anchor::Middle);
    x += cell_width;
  }
  if (!panel.col_labels.empty()) y += line_height;
  for (std::size_t row = 0; row < panel.cells.size(); ++row, y += line_height) {
    if (row < panel.row_labels.size())
      write(left - 6, y, panel.row_labels[row], Type::Faint, Anchor::End);
    x = left;
    for (const Cell& cell : panel.cells[row]) {
      fill({x, y, cell_width, line_height}, cell);
      x += cell_width;
    }
  }
}

void Canvas::write(int x, int y, const std::string& text, Type type, Anchor anchor) {
  if (text.empty()) return;
  std::string style = type == Type::Faint ? R"(class="faint" fill="#555")" : R"(class="ink")";
  if (type == Type::Bold) style += R"( font-weight="bold")";
  int to_the_right = pixels(text);
  if (anchor == Anchor::Middle) {
    style += R"( text-anchor="middle")";
    to_the_right /= 2;
  } else if (anchor == Anchor::End) {
    style += R"( text-anchor="end")";
    to_the_right = 0;
  }
  body_ += fmt::format("<text x=\"{}\" y=\"{}\" {}>{}</text>\n", x, y + 18, style, escaped(text));
  reach(x + to_the_right, y + line_height);
}

void Canvas::fill(Box box, const Cell& cell, int font_size) {
  const bool blank = cell.rank == no_rank;
  const int inset = cell.marked ? 2 : 1;
  body_ += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" rx="3" fill="#{:06x}"{}{}/>)",
                       box.x + inset, box.y + inset, box.width - 2 * inset, box.height - 2 * inset,
                       blank ? 0xF0F0F0 : rank_colour(cell.rank), blank ? R"( class="blank")" : "",
                       cell.marked ? R"( stroke="#111" stroke-width="2.5")" : "");
  std::string style = blank ? R"( class="ink")" : "";
  if (cell.marked) style += R"( font-weight="bold")";
  // Digits are about 0.7 of the font's size high, and should be centred.
  body_ += fmt::format(R"(<text x="{}" y="{}" font-size="{}" text-anchor="middle"{}>{}</text>)",
                       box.x + box.width / 2.0, box.y + (10 * box.height + 7 * font_size + 10) / 20,
                       font_size, style, escaped(cell.text));
  body_ += '\n';
  reach(box.x + box.width, box.y + box.height);
}

void Canvas::arrow(int from_x, int to_x, int y) {
  body_ += fmt::format(R"(<path d="M{} {}H{}m-8 -6l8 6l-8 6" class="rule" fill="none" )"
                       R"(stroke="#555" stroke-width="2" stroke-linejoin="round"/>)"
                       "\n",
                       from_x, y, to_x);
  reach(to_x, y + 6);
}

void Canvas::place(const Canvas& part, int x, int y) {
  body_ += fmt::format("<g transform=\"translate({},{})\">\n{}</g>\n", x, y, part.body_);
  reach(x + part.width_, y + part.height_);
}

std::string Canvas::svg(const std::string& title, int margin) const {
  return fmt::format(
      R"svg(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}"
 role="img" font-family="ui-monospace,Menlo,Consolas,monospace" font-size="13" fill="#111">
<title>{2}</title>
<rect class="paper" width="100%" height="100%" rx="6" fill="#fff"/>
<g transform="translate({3},{3})">
{4}</g>
</svg>
)svg",
      width_ + 2 * margin, height_ + 2 * margin, escaped(title), margin, body_);
}

void Canvas::reach(int x, int y) {
  width_ = std::max(width_, x);
  height_ = std::max(height_, y);
}

}  // namespace cyclic::draw
