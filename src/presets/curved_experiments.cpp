#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "carom/generate.hpp"
#include "carom/world.hpp"
#include "presets/experiments.hpp"
#include "presets/stage.hpp"
#include "scene/maxwell.hpp"

namespace carom::experiments {

// Wide pegs leave narrow gaps, which take a ball's sideways speed, so that each row is a fresh toss. The
// collisions of a heap grow with its depth and with the root of the gravity, so the bins are wide and the
// gravity is weak.
Scene galton() {
  constexpr int bins = 13;
  constexpr int rows = 8;
  constexpr std::size_t balls = 130;
  constexpr double radius = 0.12;
  constexpr Vec2 pitch{0.75, 0.6};
  constexpr double bin_height = 2.8;
  constexpr Vec2 neck{bins * pitch.x / 2, bin_height + rows * pitch.y + 0.5};
  constexpr double half_neck = 3.2 * radius;
  constexpr Vec2 slope{2.8, 2.1};
  Scene scene{.table = {bins * pitch.x, neck.y + 2.9},
              .restitution = 0.7,
              .wall_restitution = 0.3,
              .gravity = {0, -2.5}};

  for (int i = 1; i < bins; ++i)
    scene.obstacles.push_back({Segment{{i * pitch.x, 0}, {i * pitch.x, bin_height}}});
  for (int row = 0; row < rows; ++row) {
    for (int i = 1; i < bins - row % 2; ++i) {
      const Vec2 center{(i + 0.5 * (row % 2)) * pitch.x, bin_height + 0.4 + row * pitch.y};
      scene.obstacles.push_back({Circle{center, 0.2}});
    }
  }
  for (const double side : {-1, 1}) {
    const Vec2 lip = neck + Vec2{side * half_neck, 0};
    scene.obstacles.push_back({Segment{lip, lip + Vec2{side * slope.x, slope.y}}});
  }

  constexpr std::array colors{stage::sky_blue, stage::green, stage::yellow, stage::orange, stage::vermilion};
  constexpr double spacing = 2.2 * radius;
  detail::Random random(2);
  for (int layer = 0; scene.balls.size() < balls; ++layer) {
    const double height = 0.3 + layer * spacing;
    const int half =
        static_cast<int>((half_neck + std::min(height, slope.y) * slope.x / slope.y - 2 * radius) / spacing);
    for (int i = -half; i <= half; ++i) {
      const Vec2 place{i * spacing + random.uniform(-0.01, 0.01), height};
      scene.balls.push_back({.position = neck + place,
                             .radius = radius,
                             .color = colors[static_cast<std::size_t>(layer / 2) % colors.size()]});
    }
  }
  return scene;
}

// The two gases start evenly mixed.
Scene atmosphere() {
  constexpr std::size_t each = 300;
  constexpr double radius = 0.045;
  constexpr double temperature = 1;
  World world({.table = stage::screen});
  scatter(world, {.balls = 2 * each, .radius = {radius, radius}, .speed = {0, 0}});
  Scene scene{.table = stage::screen, .balls = world.balls(), .gravity = {0, -1.5}};
  detail::Random random(1);
  for (const bool heavy : {false, true}) {
    const std::span gas(scene.balls.data() + (heavy ? each : 0), each);
    for (Ball& ball : gas) {
      ball.mass = heavy ? 4 : 1;
      ball.species = heavy ? "heavy" : "light";
      ball.color = heavy ? stage::orange : stage::sky_blue;
    }
    detail::give_maxwell_velocities(gas, each * temperature, random);
  }
  return scene;
}

// Follow, stun and draw: one stroke with three spins. The last ball swerves round the one in its way.
Scene spin() {
  constexpr double radius = 0.028575;
  constexpr double mass = 0.17;
  constexpr Color ivory{245, 242, 230};
  Scene scene{.table = {2.54, 1.27}, .wall_restitution = 0.6, .cloth = Cloth{.rolling_friction = 0.02}};
  const auto lane = [&](double y, Vec2 velocity, Spin turning, Color color) {
    scene.balls.push_back({.position = {0.7, y},
                           .velocity = velocity,
                           .radius = radius,
                           .mass = mass,
                           .color = ivory,
                           .spin = turning});
    scene.balls.push_back({.position = {1 + 2 * radius, y}, .radius = radius, .mass = mass, .color = color});
  };
  // Over the 0.3 m to the other ball, the cloth slows a sliding ball from 1.3 to 0.716 m/s.
  lane(1.1, {1.3, 0}, {0, 60, 0}, stage::yellow);
  lane(0.87, {1.3, 0}, {0, -2.5 * (1.3 - 0.716) / radius, 0}, stage::orange);
  lane(0.64, {1.3, 0}, {0, -115, 0}, stage::vermilion);
  lane(0.36, {1.1, -0.65}, {-115, 0, 0}, stage::sky_blue);
  return scene;
}

}  // namespace carom::experiments
