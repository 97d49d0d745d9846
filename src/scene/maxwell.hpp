#pragma once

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
void give_maxwell_velocities(std::span<Ball> balls, double energy, Random& random);

}  // namespace carom::detail
