#pragma once

#include <cmath>
#include <cstddef>
#include <span>

#include "base/random.hpp"
#include "carom/scene.hpp"

namespace carom::detail {

/// A periodic table keeps the momentum at zero, which takes away one ball's share of the energy.
inline double energy_at_unit_temperature(std::size_t balls, Boundary boundary) {
  return static_cast<double>(balls) - (boundary == Boundary::periodic ? 1 : 0);
}

/// Gives balls at rest, all of one mass, this energy and no momentum. A lone ball keeps its momentum.
inline void give_maxwell_velocities(std::span<Ball> balls, double energy, Random& random) {
  if (energy == 0) return;
  Vec2 sum;
  for (Ball& ball : balls) {
    ball.velocity = random.normal();
    sum = sum + ball.velocity;
  }
  const Vec2 drift = balls.size() > 1 ? sum / static_cast<double>(balls.size()) : Vec2{};
  double squares = 0;
  for (Ball& ball : balls) {
    ball.velocity = ball.velocity - drift;
    squares += dot(ball.velocity, ball.velocity);
  }
  const double scale = std::sqrt(2 * energy / balls.front().mass / squares);
  for (Ball& ball : balls) ball.velocity = ball.velocity * scale;
}

}  // namespace carom::detail
