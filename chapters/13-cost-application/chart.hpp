#pragma once

// Bar charts, as terminal text and as SVG.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "draw/picture.hpp"

namespace cyclic::cost {

/// One bar. Its texts must not hold `<` or `&`.
struct Bar {
  std::string label;  ///< To its left.
  double value = 0;   ///< Its length, from 0.
  std::string text;   ///< To its right.
  int colour = 0;     ///< As for draw::rank_colour().
};

/// Bars on one linear scale, which the longest fills.
struct Chart {
  std::string title;      ///< Above them.
  std::vector<Bar> bars;  ///< From the top.

  /// The length of `bar`, if the longest has `full`.
  [[nodiscard]] int length(const Bar& bar, int full) const {
    const double longest = std::ranges::max(bars, {}, &Bar::value).value;
    return longest > 0 ? static_cast<int>(std::lround(bar.value / longest * full)) : 0;
  }

  /// The letters in the longest label.
  [[nodiscard]] int label_width() const {
    int width = 0;
    for (const Bar& bar : bars) width = std::max(width, draw::display_width(bar.label));
    return width;
  }
};

/// The chart as lines of text.
inline std::string to_text(const Chart& chart) {
  std::string text = chart.title + '\n';
  for (const Bar& bar : chart.bars) {
    text += fmt::format("  {:>{}} {:█<{}} {}\n", bar.label, chart.label_width(), "│",
                        1 + chart.length(bar, 40), bar.text);
  }
  return text;
}

/// The charts, one below the other, as an SVG document.
inline std::string to_svg(const std::vector<Chart>& charts) {
  constexpr int line = 22;
  std::string body;
  int y = 8;
  for (const Chart& chart : charts) {
    const int left = 24 + 8 * chart.label_width();
    body += fmt::format(R"(<text x="12" y="{}" font-weight="bold">{}</text>)", y + 15, chart.title);
    for (const Bar& bar : chart.bars) {
      y += line;
      const int length = chart.length(bar, 480 - left);
      body += fmt::format(R"(<text x="{}" y="{}" text-anchor="end">{}</text>)", left - 8, y + 15,
                          bar.label);
      body += fmt::format(
          R"(<rect x="{}" y="{}" width="{}" height="16" fill="#{:06x}" stroke="#555"/>)", left,
          y + 2, std::max(1, length), draw::rank_colour(bar.colour));
      body += fmt::format(R"(<text x="{}" y="{}">{}</text>)", left + length + 8, y + 15, bar.text);
    }
    y += line + 12;
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{0}" viewBox="0 0 720 {0}" )"
      R"(font-family="monospace" font-size="13">)"
      R"(<rect class="paper" width="720" height="{0}" fill="white"/><g class="ink">)"
      "\n{1}\n</g></svg>\n",
      y, body);
}

}  // namespace cyclic::cost
