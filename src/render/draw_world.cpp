#include "render/draw_world.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "render/coloring.hpp"
#include "render/draw_pool.hpp"
#include "render/draw_table.hpp"
#include "render/wrapping.hpp"

namespace carom::render {
namespace {

/// The pixels from one ball to the next, were they spread evenly.
double spacing_of(const Moment& moment, const Camera& camera) {
  const double side = std::max(moment.table.width, moment.table.height) * camera.pixels_per_unit;
  return side / std::sqrt(static_cast<double>(moment.balls.size() + 1));
}

void draw_arrow(Layer& layer, Vec2 from, Vec2 to, double width, Color color) {
  const double whole = length(to - from);
  if (whole == 0) return;
  const Vec2 along = (to - from) / whole;
  const double head = std::min(5.5 * width, 0.7 * whole);
  layer.strokes.push_back({from, to - along * (0.7 * head), width, width, color, true});
  layer.strokes.push_back({to - along * head, to, 0.85 * head, 0, color});
}

void draw_trails(Layer& layer, const Moment& moment, const std::vector<Color>& colors, const Camera& camera,
                 const Style& style) {
  if (moment.trails.empty()) return;
  const Theme& theme = *style.theme;
  const std::optional<ColorScale> scale = color_scale(style);
  const bool whole_paths = std::isinf(moment.trail_time);
  const double thickest =
      std::clamp(spacing_of(moment, camera) / 12, 0.7, (whole_paths ? 1.5 : 4) * style.density);
  // A ball can lap a periodic table any number of times between two collisions.
  const std::size_t most_pieces = 8 + 20'000 / moment.trails.size();
  const Rect near = layer.clip.grown(thickest);

  const auto draw_straight = [&](const Leg& leg, Color color, double radius) {
    if (scale && style.color_by == ColorBy::speed) {
      color = ramp_color(theme, scale->share(length(leg.to - leg.from) / (leg.end - leg.start)));
    }
    if (moment.cloth) color = mix(color, PoolBalls::ivory, 0.3);  // Dark lines are lost on green.
    color = mix(visible(color, theme), theme.table, whole_paths ? 0.25 : 0.4);
    const double head = std::min(thickest, std::max(radius * camera.pixels_per_unit, 1.5 * style.density));
    const auto width = [&](double share) {
      return head *
             std::max(1 - (moment.time - std::lerp(leg.start, leg.end, share)) / moment.trail_time, 0.0);
    };
    for_each_piece(moment.table, leg.from, leg.to, most_pieces,
                   [&](Vec2 from, Vec2 to, double from_share, double to_share) {
                     const Vec2 a = camera.to_pixel(from);
                     const Vec2 b = camera.to_pixel(to);
                     if (Rect::between(a, b).grown(1).within(near).empty()) return;
                     layer.strokes.push_back({a, b, width(from_share), width(to_share), color, true});
                   });
  };

  Moment gone{.cloth = moment.cloth};
  for (const auto& [id, ball] : moment.pocketed) {
    gone.ids.push_back(id);
    gone.balls.push_back(ball);
  }
  const std::vector<Color> gone_colors = ball_colors(gone, {.theme = &theme});
  for (const Leg& leg : moment.trails) {
    const auto here = index_of(moment.ids, leg.ball);
    const auto index = here ? here : index_of(gone.ids, leg.ball);
    if (!index) continue;
    // So many chords stay within a tenth of a pixel of the parabola.
    const double chords =
        std::clamp(std::ceil(std::sqrt(2.5 * length(leg.bend) * camera.pixels_per_unit)), 1.0, 200.0);
    for (int i = 0; i < chords; ++i) {
      draw_straight(chords == 1 ? leg : leg.part(i / chords, (i + 1) / chords),
                    (here ? colors : gone_colors)[*index], (here ? moment : gone).balls[*index].radius);
    }
  }
}

void draw_balls(DisplayList& frame, const Moment& moment, const std::vector<Color>& colors,
                const Camera& camera, const Style& style) {
  const Theme& theme = *style.theme;
  const Rect stage = stage_of(moment.table, camera);
  std::optional<PoolBalls> pool_balls;
  if (moment.cloth && style.color_by == ColorBy::ball) pool_balls.emplace(frame, stage, theme);
  Layer& layer = frame.add_layer(stage);
  Layer& marks = frame.add_layer(stage);
  const double least =
      std::clamp(spacing_of(moment, camera) / 12, 0.7, 2.5 * style.density);  // So that a point shows.
  layer.discs.reserve(moment.balls.size());
  for (std::size_t i = 0; i < moment.balls.size(); ++i) {
    const Ball& ball = moment.balls[i];
    const double radius = std::max(ball.radius * camera.pixels_per_unit, least);
    const Color outer = visible(colors[i], theme);
    const std::optional<int> number = pool_balls && !ball.fixed ? pool::number(ball) : std::nullopt;
    for_each_visible_image(moment.table, camera, stage, ball.position, radius, [&](Vec2 center) {
      if (pool_balls && number) return pool_balls->draw(*number, center, radius, colors[i]);
      layer.discs.push_back({center, radius, outer});
      if (radius < 4 * style.density) return;
      if (outer != colors[i]) layer.discs.push_back({center, radius - 1.5 * style.density, colors[i]});
      if (!ball.fixed) return;
      // A cross, like the head of a screw.
      const double arm = std::min(0.35 * radius, 6 * style.density);
      const Color ink = outer == colors[i] ? theme.table : outer;
      for (const Vec2 way : {Vec2{arm, arm}, Vec2{arm, -arm}}) {
        marks.strokes.push_back({center - way, center + way, arm / 2, arm / 2, ink, true});
      }
    });
  }
}

void draw_velocities(Layer& layer, const Moment& moment, const Camera& camera, const Style& style) {
  const double width = std::clamp(spacing_of(moment, camera) / 40, 0.7, 1.6 * style.density);
  const double longest = 3 * style.scales.top_speed;
  for (const Ball& ball : moment.balls) {
    const double speed = length(ball.velocity);
    const Vec2 way =
        camera.to_pixel_offset(ball.velocity * (style.scales.arrow_time / std::max(speed / longest, 1.0)));
    const double reach = length(way);
    if (reach < 2) continue;
    for_each_visible_image(moment.table, camera, layer.clip, ball.position, reach, [&](Vec2 center) {
      draw_arrow(layer, center, center + way, width, style.theme->text);
    });
  }
}

}  // namespace

void draw_world(DisplayList& frame, const Moment& moment, const Camera& camera, Style style) {
  if (moment.cloth) style.theme = &with_cloth(*style.theme);
  const Rect stage = stage_of(moment.table, camera);
  const std::vector<Color> colors = ball_colors(moment, style);
  draw_table(frame, moment, camera, style);
  draw_trails(frame.add_layer(stage), moment, colors, camera, style);
  draw_balls(frame, moment, colors, camera, style);
  if (style.arrows) draw_velocities(frame.add_layer(stage), moment, camera, style);
  for (const BallId id : moment.jammed) {
    if (const auto index = index_of(moment.ids, id)) {
      draw_ring(frame, moment, *index, camera, style.density, style.theme->warning);
    }
  }
}

void draw_ring(DisplayList& frame, const Moment& moment, std::size_t index, const Camera& camera,
               double density, Color color) {
  Layer& layer = frame.add_layer(stage_of(moment.table, camera));
  const Ball& ball = moment.balls[index];
  const double hole = std::max(ball.radius * camera.pixels_per_unit, 2 * density) + 2.5 * density;
  const double radius = hole + 2 * density;
  for_each_visible_image(moment.table, camera, layer.clip, ball.position, radius,
                         [&](Vec2 center) { layer.discs.push_back({center, radius, color, hole}); });
}

}  // namespace carom::render
