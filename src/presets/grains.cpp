#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "carom/generate.hpp"
#include "carom/world.hpp"
#include "presets/experiments.hpp"
#include "presets/stage.hpp"

namespace carom::experiments {
namespace {

using Outline = std::vector<Vec2>;

/// Walls from each point to the next.
void add_walls(Scene& scene, const Outline& points) {
  for (std::size_t i = 1; i < points.size(); ++i)
    scene.obstacles.push_back({Segment{points[i - 1], points[i]}});
}

bool encloses(const Outline& outline, Vec2 point) {
  bool inside = false;
  Vec2 a = outline.back();
  for (const Vec2 b : outline) {
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y))
      inside = !inside;
    a = b;
  }
  return inside;
}

/// Fills a vessel from its bottom up, on a lattice with a little play. The colours come in even layers.
void fill(Scene& scene, const Outline& vessel, std::size_t balls, Range radius,
          std::span<const Color> layers) {
  const World empty(scene);
  const double pitch = 2.1 * radius.max;
  detail::Random random(1);
  for (int row = 0; row * pitch < 2 * scene.table.height; ++row) {
    for (int i = 0; i * pitch < scene.table.width && scene.balls.size() < balls; ++i) {
      const double size = random.uniform(radius.min, radius.max);
      const Vec2 place = pitch * Vec2{i + 0.5 * (row % 2), row * std::numbers::sqrt3 / 2} +
                         random.in_disc() * (0.49 * pitch - size);
      if (!encloses(vessel, place) || !empty.fits(place, 1.02 * size)) continue;
      scene.balls.push_back({.position = place,
                             .radius = size,
                             .mass = size * size / (radius.max * radius.max),
                             .color = layers[scene.balls.size() * layers.size() / balls]});
    }
  }
}

constexpr std::array stripes{stage::sky_blue, stage::green, stage::yellow, stage::orange, stage::vermilion};

}  // namespace

// The gaps between the pegs take a ball's sideways speed, so that each row is a fresh toss.
Scene galton() {
  constexpr int bins = 17;
  constexpr int rows = 8;
  constexpr double radius = 0.125;
  constexpr Vec2 pitch{4 * radius, 0.5};
  constexpr double bin_height = 4;
  constexpr Vec2 neck{bins * pitch.x / 2, bin_height + rows * pitch.y + 0.5};
  Scene scene{.table = {bins * pitch.x, neck.y + 3.25},
              .restitution = 0.5,
              .wall_restitution = 0.3,
              .gravity = {0, -4}};

  for (int i = 1; i < bins; ++i) add_walls(scene, {{i * pitch.x, 0}, {i * pitch.x, bin_height}});
  for (int row = 0; row < rows; ++row) {
    for (int i = 1; i < bins - row % 2; ++i) {
      const Vec2 center{(i + 0.5 * (row % 2)) * pitch.x, bin_height + 0.45 + row * pitch.y};
      scene.obstacles.push_back({Circle{center, 0.06}});
    }
  }
  constexpr double half_neck = 3.4 * radius;
  const Outline funnel{neck + Vec2{-3.6, 3.25}, neck - Vec2{half_neck, 0}, neck + Vec2{half_neck, 0},
                       neck + Vec2{3.6, 3.25}};
  add_walls(scene, {funnel[0], funnel[1]});
  add_walls(scene, {funnel[2], funnel[3]});
  fill(scene, funnel, 150, {radius, radius}, stripes);
  return scene;
}

// Balls of unequal sizes form no crystal, so a few crooked chains bear most of the weight.
Scene pour() {
  Scene scene{.table = {15, 12}, .restitution = 0.3, .wall_restitution = 0.3, .gravity = {0, -3}};
  constexpr Vec2 lip{9.4, 5.7};
  constexpr Vec2 along{0.96, -0.28};
  Outline bottle{{0, 0},      {-8.8, 0},   {-9.2, 0.4}, {-9.2, 3.1}, {-8.8, 3.5}, {-3.4, 3.5},
                 {-2.7, 3.3}, {-2.1, 2.8}, {-1.2, 1.6}, {-0.7, 1.3}, {0, 1.3}};
  for (Vec2& point : bottle) point = lip + along * point.x + Vec2{-along.y, along.x} * point.y;
  add_walls(scene, bottle);
  add_walls(scene, {{9, 5.3}, {9.6, 0}});
  add_walls(scene, {{14.5, 5.3}, {13.9, 0}});
  fill(scene, bottle, 230, {0.125, 0.165},
       std::array{stage::blue, stage::green, stage::vermilion, stage::purple});
  return scene;
}

Scene hourglass() {
  constexpr double half_neck = 0.4;
  constexpr Vec2 bulb{3, 5.25};
  constexpr int sides = 20;
  Scene scene{.table = {8, 11}, .restitution = 0.3, .wall_restitution = 0.3, .gravity = {0, -2.5}};
  Outline glass;
  for (const double side : {1, -1}) {
    for (int i = -sides; i <= sides; ++i) {
      const double height = static_cast<double>(i) / sides;
      const double out = std::abs(height) / 0.8;
      const double width = half_neck + (bulb.x - half_neck) * out * out * (3 - 2 * out);
      glass.push_back(Vec2{4, 5.5} + Vec2{width, height * bulb.y} * side);
    }
  }
  scene.obstacles.push_back({Polygon{glass}});
  std::erase_if(glass, [](Vec2 point) { return point.y < 5.5; });
  fill(scene, glass, 250, {0.1, 0.125}, stripes);
  return scene;
}

}  // namespace carom::experiments
