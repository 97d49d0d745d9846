#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "physics/paths/body.hpp"

// Which restitution a collision has, and the guard against inelastic collapse.

namespace carom::detail {

/// A contact is rapid for a ball if, since its last one, the two bodies have moved less than this fraction
/// of their contact distance against each other.
inline constexpr double rapid_fraction = 1e-3;

/// A collision is made elastic once each ball in it has had more rapid inelastic contacts in a row.
inline constexpr std::uint32_t most_rapid_contacts = 100;

/// What a ball needs only where collisions can be inelastic.
struct Grain {
  std::optional<double> restitution;
  std::uint32_t rapid_contacts = 0;

  /// Counts a coming contact of the ball, and says whether it is part of a collapse.
  bool collapses(const Body& body, Time time, Vec2 relative_velocity, double contact_distance) {
    if (body.fixed()) return true;
    const Vec2 moved = relative_velocity * (time - body.time);
    const double rapid = rapid_fraction * contact_distance;
    rapid_contacts =
        dot(moved, moved) < rapid * rapid ? std::min(rapid_contacts, most_rapid_contacts) + 1 : 0;
    return rapid_contacts > most_rapid_contacts;
  }
};

struct Restitution {
  double value = 1;
  bool made_elastic = false;
};

inline double pair_restitution(const Grain& one, const Grain& other, double scene_restitution) {
  return std::min(one.restitution.value_or(scene_restitution), other.restitution.value_or(scene_restitution));
}

inline Restitution between_balls(const Body& one, Grain& one_grain, const Body& other, Grain& other_grain,
                                 Time time, double scene_restitution) {
  const double value = pair_restitution(one_grain, other_grain, scene_restitution);
  if (value == 1) return {};
  const Vec2 velocity = other.velocity - one.velocity;
  const bool first = one_grain.collapses(one, time, velocity, one.radius + other.radius);
  const bool second = other_grain.collapses(other, time, velocity, one.radius + other.radius);
  return first && second ? Restitution{1, true} : Restitution{value, false};
}

/// Against a wall, an obstacle or the piston, which has the given restitution and velocity.
inline Restitution against_wall(const Body& body, Grain& grain, Time time, double wall_restitution,
                                Vec2 wall_velocity, double contact_distance) {
  const double value = std::min(grain.restitution.value_or(1), wall_restitution);
  if (value == 1) return {};
  return grain.collapses(body, time, body.velocity - wall_velocity, contact_distance)
             ? Restitution{1, true}
             : Restitution{value, false};
}

}  // namespace carom::detail
