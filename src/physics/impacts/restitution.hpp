#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "physics/paths/body.hpp"

// Which restitution a collision has, and how to tell inelastic collapse.

namespace carom::detail {

/// A contact is rapid for a ball if, since its last one, the two bodies have moved less than this fraction
/// of their contact distance against each other.
inline constexpr double rapid_fraction = 1e-3;

/// Rapid contacts act on a ball like a damper: with D the sum of their 1 - e, what can still rebound has
/// decayed by about exp(-D/2) or more. So Galperin's nearly elastic bounces are no collapse, however many
/// they are.
inline constexpr std::uint32_t unit_damping = 1U << 20U;
inline constexpr std::uint32_t collapse_damping = 24 * unit_damping;

/// What a ball needs only where collisions can be inelastic.
struct Grain {
  std::optional<double> restitution;
  std::uint32_t damping = 0;  ///< Over its last rapid contacts in a row.

  /// For a coming contact, which is `age` after the ball's anchor.
  [[nodiscard]] std::uint32_t damping_at(double age, Vec2 relative_velocity, double scale) const {
    return is_rapid(age, relative_velocity, scale) ? damping : 0;
  }
  void note_contact(double age, Vec2 relative_velocity, double scale, double used_restitution) {
    damping = is_rapid(age, relative_velocity, scale)
                  ? std::min(damping, collapse_damping) +
                        static_cast<std::uint32_t>((1 - used_restitution) * unit_damping) + 1
                  : 0;
  }

 private:
  static bool is_rapid(double age, Vec2 relative_velocity, double scale) {
    const Vec2 moved = relative_velocity * age;
    return dot(moved, moved) < (rapid_fraction * scale) * (rapid_fraction * scale);
  }
};

inline double pair_restitution(const Grain& one, const Grain& other, double scene_restitution) {
  return std::min(one.restitution.value_or(scene_restitution), other.restitution.value_or(scene_restitution));
}

}  // namespace carom::detail
