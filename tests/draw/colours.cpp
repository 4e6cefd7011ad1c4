// The ranks' colours, as readers with and without colour blindness see them.
#include <algorithm>
#include <array>
#include <cmath>

#include "cyclic/layout/error.hpp"
#include "draw/picture.hpp"
#include "harness/harness.hpp"

using namespace cyclic;

namespace {

using Colour = std::array<double, 3>;
using Transform = std::array<Colour, 3>;

constexpr int distinct_colours = 8;

// Full colour vision, then protanopia, deuteranopia and tritanopia in linear RGB, from the model of
// Machado, Oliveira and Fernandes (2009).
constexpr std::array<Transform, 4> visions{{
    {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    {{{0.1523, 1.0526, -0.2049}, {0.1145, 0.7863, 0.0992}, {-0.0039, -0.0481, 1.0520}}},
    {{{0.3673, 0.8606, -0.2280}, {0.2801, 0.6725, 0.0474}, {-0.0118, 0.0429, 0.9689}}},
    {{{1.2555, -0.0767, -0.1788}, {-0.0784, 0.9308, 0.1476}, {0.0047, 0.6914, 0.3039}}},
}};

double dot(const Colour& a, const Colour& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Colour times(const Transform& rows, const Colour& colour) {
  return {dot(rows[0], colour), dot(rows[1], colour), dot(rows[2], colour)};
}

Colour linear(unsigned srgb) {
  const auto channel = [&](int shift) {
    const double value = (srgb >> shift & 0xff) / 255.0;
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  };
  return {channel(16), channel(8), channel(0)};
}

// In Ottosson's Oklab, distance is perceived difference, and black to white is 1.
Colour oklab_as_seen(int rank, const Transform& vision) {
  Colour rgb = times(vision, linear(draw::rank_colour(rank)));
  for (double& channel : rgb) channel = std::clamp(channel, 0.0, 1.0);
  Colour cones =
      times({{{0.4122, 0.5363, 0.0514}, {0.2119, 0.6807, 0.1074}, {0.0883, 0.2817, 0.6300}}}, rgb);
  for (double& cone : cones) cone = std::cbrt(cone);
  return times({{{0.2105, 0.7936, -0.0041}, {1.9780, -2.4286, 0.4506}, {0.0259, 0.7828, -0.8087}}},
               cones);
}

double luminance(unsigned srgb) { return dot({0.2126, 0.7152, 0.0722}, linear(srgb)); }

}  // namespace

TEST_CASE("any two ranks' colours differ clearly, under every kind of colour vision") {
  for (std::size_t kind = 0; kind < visions.size(); ++kind) {
    for (int rank = 0; rank < distinct_colours; ++rank) {
      for (int other = 0; other < rank; ++other) {
        CAPTURE(kind, rank, other);
        const Colour a = oklab_as_seen(rank, visions[kind]);
        const Colour b = oklab_as_seen(other, visions[kind]);
        CHECK(std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) > 0.08);
      }
    }
  }
}

TEST_CASE("a rank's number has the contrast that WCAG asks of text") {
  for (int rank = 0; rank < distinct_colours; ++rank) {
    CAPTURE(rank);
    CHECK((luminance(draw::rank_colour(rank)) + 0.05) / (luminance(0x111111) + 0.05) > 4.5);
  }
}

TEST_CASE("a terminal and an SVG show a rank in the very same colour") {
  constexpr std::array<unsigned, 6> xterm_levels{0, 95, 135, 175, 215, 255};
  for (int rank = 0; rank < 2 * distinct_colours; ++rank) {
    CAPTURE(rank);
    const draw::Picture picture{.bands = {{draw::Panel{.cells = {{{concat(rank), rank}}}}}}};
    const std::string text = draw::to_text(picture, /*colour=*/true);
    const int cube = std::stoi(text.substr(text.find("48;5;") + 5)) - 16;
    const unsigned shown = xterm_levels.at(cube / 36) << 16 | xterm_levels.at(cube / 6 % 6) << 8 |
                           xterm_levels.at(cube % 6);
    CHECK(draw::to_svg(picture).contains(concat("fill=\"#", std::hex, shown)));
  }
}
