#pragma once

#include "carom/picture.hpp"
#include "render/theme.hpp"

namespace carom::render {

/// How a world is to look.
struct Style {
  const Theme* theme = &dark_theme;
  ColorBy color_by = ColorBy::ball;
  bool arrows = false;
  Scales scales{};
  double density = 1;  ///< Multiplies the size of text and the width of lines: 2 on a high-density screen.
};

inline Style style_of(const Still& still, double density = 1) {
  const Look& look = still.look();
  return {look.light ? &light_theme : &dark_theme, look.color_by, look.arrows, *look.scales, density};
}

}  // namespace carom::render
