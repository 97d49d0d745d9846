#pragma once

#include <cstdint>
#include <utility>

#include "carom/world.hpp"

// For whatever makes one advance out of several.
namespace carom::detail {

inline std::uint64_t collisions_of(const Outcome& outcome) {
  return outcome.ball_collisions + outcome.wall_collisions;
}

/// The total gets the leg's reason for stopping.
inline void add_leg(Outcome& total, Outcome leg) {
  leg.ball_collisions += total.ball_collisions;
  leg.wall_collisions += total.wall_collisions;
  leg.made_elastic += total.made_elastic;
  leg.impulses.virial += total.impulses.virial;
  leg.impulses.walls += total.impulses.walls;
  leg.impulses.obstacles += total.impulses.obstacles;
  total.pocketed.insert(total.pocketed.end(), leg.pocketed.begin(), leg.pocketed.end());
  leg.pocketed = std::move(total.pocketed);
  total = std::move(leg);
}

}  // namespace carom::detail
