#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "render/display_list.hpp"
#include "render/moment.hpp"
#include "render/theme.hpp"

namespace carom::render {

/// Lays a quantity along the theme's ramp.
struct ColorScale {
  std::string_view quantity;
  Range range;
  bool logarithmic = false;
  double (*value)(const Moment&, std::size_t ball) = nullptr;

  /// 0 at the low end of the range and 1 at the high end.
  [[nodiscard]] double share(double amount) const;
};

/// Nothing when each ball shows its own colour.
std::optional<ColorScale> color_scale(const Style& style);

/// One colour for each ball. A ball without its own gets the theme's, by its species or else by its id.
std::vector<Color> ball_colors(const Moment& moment, const Style& style);

/// Draws the key to the colour scale, if there is one, to the left of `end`, which is on the baseline.
/// Gives its width.
double draw_color_key(Layer& layer, const Style& style, Vec2 end);

}  // namespace carom::render
