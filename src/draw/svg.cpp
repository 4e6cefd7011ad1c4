#include "draw/canvas.hpp"
#include "draw/picture.hpp"

namespace cyclic::draw {

std::string to_svg(const Picture& picture) {
  constexpr int band_gap = 8;
  constexpr int panel_gap = 26;
  constexpr int page_width = 740;

  Canvas page;
  page.write(0, 0, picture.title, Type::Bold);
  for (const Band& band : picture.bands) {
    int x = 0;
    int y = page.height() == 0 ? 0 : page.height() + band_gap;
    for (const Panel& panel : band) {
      const Canvas part(panel);
      if (x > 0 && x + part.width() > page_width) {
        x = 0;
        y = page.height() + band_gap;
      }
      page.place(part, x, y);
      x += part.width() + panel_gap;
    }
  }
  page.write(0, page.height() + band_gap, picture.note, Type::Faint);
  return page.svg(picture.title);
}

}  // namespace cyclic::draw
