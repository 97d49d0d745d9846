#include "render/coloring.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstddef>
#include <string>
#include <unordered_map>

#include "carom/pool/table.hpp"
#include "render/text.hpp"

namespace carom::render {

double ColorScale::share(double amount) const {
  if (range.min == range.max) return 0.5;
  if (logarithmic) return std::log(amount / range.min) / std::log(range.max / range.min);
  return (amount - range.min) / (range.max - range.min);
}

std::optional<ColorScale> color_scale(const Style& style) {
  const Scales& scales = style.scales;
  switch (style.color_by) {
    case ColorBy::ball: break;
    case ColorBy::speed:
      return ColorScale{"speed", {0, scales.top_speed}, false, [](const Moment& moment, std::size_t i) {
                          return length(moment.balls[i].velocity);
                        }};
    case ColorBy::mass:
      return ColorScale{"mass", scales.mass, scales.mass.max > 10 * scales.mass.min,
                        [](const Moment& moment, std::size_t i) { return moment.balls[i].mass; }};
    case ColorBy::psi6:
      return ColorScale{
          "psi6", {0, 1}, false, [](const Moment& moment, std::size_t i) { return moment.psi6.at(i); }};
  }
  return std::nullopt;
}

std::vector<Color> ball_colors(const Moment& moment, const Style& style) {
  const Theme& theme = *style.theme;
  const std::optional<ColorScale> scale = color_scale(style);
  std::unordered_map<std::string_view, std::size_t> species;
  std::vector<Color> colors;
  colors.reserve(moment.balls.size());
  for (std::size_t i = 0; i < moment.balls.size(); ++i) {
    const Ball& ball = moment.balls[i];
    if (scale && !ball.fixed) {
      colors.push_back(ramp_color(theme, scale->share(scale->value(moment, i))));
    } else if (!scale && ball.color) {
      colors.push_back(*ball.color);
    } else if (const std::optional<int> number = moment.cloth ? pool::number(ball) : std::nullopt) {
      colors.push_back(pool::ball(*number, {}).color.value_or(theme.fixed_ball));
    } else if (ball.fixed) {
      colors.push_back(theme.fixed_ball);
    } else {
      const std::size_t kind = ball.species.empty()
                                   ? moment.ids[i]
                                   : species.try_emplace(ball.species, species.size()).first->second;
      colors.push_back(theme.balls[kind % theme.balls.size()]);
    }
  }
  return colors;
}

double draw_color_key(Layer& layer, const Style& style, Vec2 end) {
  const std::optional<ColorScale> scale = color_scale(style);
  if (!scale) return 0;
  const Theme& theme = *style.theme;
  const double size = 13 * style.density;
  const double gap = size / 2;
  const std::string high = fmt::format("{:.3g}", scale->range.max);
  const std::string low =
      fmt::format("{}{}   {:.3g}", scale->quantity, scale->logarithmic ? " (log)" : "", scale->range.min);

  constexpr int steps = 48;
  const double step = std::round(2 * style.density);
  const double right = std::round(end.x - text_width(high, size) - gap);
  const double left = right - steps * step;
  for (int i = 0; i < steps; ++i) {
    const double share = scale->range.min == scale->range.max ? 0.5 : i / (steps - 1.0);
    layer.boxes.push_back(
        {{left + i * step, std::round(end.y - 0.75 * size), left + (i + 1) * step, std::round(end.y)},
         ramp_color(theme, share)});
  }
  layer.labels.push_back({{left - gap, end.y}, low, size, theme.faint_text, Align::right});
  layer.labels.push_back({{right + gap, end.y}, high, size, theme.faint_text});
  return end.x - left + gap + text_width(low, size);
}

}  // namespace carom::render
