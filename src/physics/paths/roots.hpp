#pragma once

#include <cmath>

#include "carom/vec2.hpp"

// When a path of constant acceleration first closes a gap. Each result is a time from 0 to `within`, or
// infinity. A path that would go in by less than `graze` of the contact distance passes by.

namespace carom::detail {

inline constexpr double graze = 0x1p-35;

/// The part of `v` along a unit vector, or 0 if rounding alone could have made it.
inline double clear_component(Vec2 v, Vec2 unit) {
  const double part = dot(v, unit);
  return std::abs(part) > 0x1p-50 * (std::abs(v.x * unit.x) + std::abs(v.y * unit.y)) ? part : 0;
}

/// A gap to a line, with its rate of change and that rate's.
struct Gap {
  double size = 0;
  double rate = 0;
  double acceleration = 0;

  [[nodiscard]] double after(double wait) const { return size + (rate + acceleration * (wait / 2)) * wait; }
};

/// For a line that lies in the direction `normal`.
inline Gap gap_towards(Vec2 normal, double size, Vec2 velocity, Vec2 acceleration) {
  return {size, -clear_component(velocity, normal), -clear_component(acceleration, normal)};
}

/// The first time at which the gap is closed and shrinking, if it then gets below `-depth`.
double closing_delay(const Gap& gap, double within, double depth);

/// One centre as seen from another: it is at r + u t + a t²/2.
struct Sweep {
  Vec2 r;
  Vec2 u;
  Vec2 a;
  bool approach_is_rounding = false;  ///< See `beyond_rounding`.
};

/// The first time at which the centres are within `s` and approach: a root of a quartic.
double closing_delay(const Sweep& sweep, double s, double within);

}  // namespace carom::detail
