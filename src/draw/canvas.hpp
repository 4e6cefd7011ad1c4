#pragma once

#include <string>

#include "draw/picture.hpp"

namespace cyclic::draw {

/// A rectangle in pixels, from the top left.
struct Box {
  int x = 0;       ///< Its left edge.
  int y = 0;       ///< Its top edge.
  int width = 0;   ///< To the right.
  int height = 0;  ///< Downwards.
};

/// How a line of text is set.
enum class Type { Plain, Bold, Faint };

/// Which point of a line of text is given.
enum class Anchor { Start, Middle, End };

/// An SVG in the making, which grows to the right and down to hold what is drawn. Use it where
/// to_svg() would not put the panels in the right places.
///
/// Colours suit white paper. Shapes also have classes, by which the site recolours them when dark.
class Canvas {
 public:
  /// The height of a line of text, and of a panel's cell.
  static constexpr int line_height = 26;

  /// Nothing yet.
  Canvas() = default;
  /// One panel.
  explicit Canvas(const Panel& panel);

  /// How far right the drawing reaches.
  [[nodiscard]] int width() const { return width_; }
  /// How far down it reaches.
  [[nodiscard]] int height() const { return height_; }

  /// A line of text whose top is at `y`. An empty one takes no room.
  void write(int x, int y, const std::string& text, Type type, Anchor anchor = Anchor::Start);
  /// A cell that fills `box`.
  void fill(Box box, const Cell& cell, int font_size = 13);
  /// An arrow that points right.
  void arrow(int from_x, int to_x, int y);
  /// Another drawing, with its top left corner at (x, y).
  void place(const Canvas& part, int x, int y);

  /// A whole document, on paper with a `margin`. `title` is its name, and is not drawn.
  [[nodiscard]] std::string svg(const std::string& title, int margin = 14) const;

 private:
  void reach(int x, int y);

  std::string body_;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace cyclic::draw
