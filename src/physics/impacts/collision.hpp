#pragma once

#include <algorithm>
#include <cmath>

#include "base/bits.hpp"
#include "base/periodic.hpp"
#include "physics/paths/body.hpp"
#include "physics/shapes/wall.hpp"

// What happens when bodies meet. docs/physics.md derives the law.

namespace carom::detail {

struct Impact {
  Vec2 normal;                     ///< The unit vector from the first ball towards what it hit.
  double impulse = 0;              ///< The momentum that the first ball gave up along it.
  double approach = 0;             ///< The speed at which they met, along the normal.
  bool still_approaching = false;  ///< By rounding alone.
};

inline void move_anchor(Body& body, Time time, const Table& table) {
  if (body.fixed()) return;
  body.position = on_table(body.position_at(time), table);
  body.time = time;
}

/// |r| and m1 + m2 are the same in every collision of a pair, and so would their rounding errors be: energy
/// would drift in step with the count. Scaling them by this arbitrary factor, which cancels, makes the errors
/// independent, and the drift grows only with the count's square root.
inline double dither(Vec2 line, Vec2 closing) { return significand(dot(line, closing)); }

inline Vec2 unit_normal(Vec2 line, Vec2 closing) {
  // Centres coincide only where the balls are smaller than the rounding of their coordinates.
  const Vec2 scaled = (line == Vec2{} ? closing : line) * dither(line, closing);
  return scaled / std::sqrt(dot(scaled, scaled));
}

struct Shares {
  double small = 0;  ///< The heavier ball's.
  double large = 0;
};

/// Splits a change of the relative speed in inverse ratio to two masses. Energy is kept as long as the shares
/// add up to the change, so their rounding must not lean either way: they add up exactly where the small one
/// can spare the digits, and elsewhere it is made odd, so that the subtraction never has a tie to break.
inline Shares split(double change, double m1, double m2, double dither) {
  const double scale = dither * dither;  // The dither itself is in proportion to the change.
  const double small = change / (m1 * scale + m2 * scale) * (std::min(m1, m2) * scale);
  if (32 * small < change) return {made_odd(small), change - made_odd(small)};
  return {change - (change - small), change - small};
}

/// The collision of two balls that touch at `time`. Along the line of centres they exchange velocity as in a
/// head-on collision; across it nothing changes.
inline Impact collide(Body& one, Body& other, Time time, const Table& table, double restitution) {
  move_anchor(one, time, table);
  move_anchor(other, time, table);
  const Vec2 r = offset_between(one.position, other.position, table);
  const Vec2 closing = one.velocity - other.velocity;
  const Vec2 normal = unit_normal(r, closing);
  const double approach = std::max(dot(closing, normal), 0.0);

  // The relative speed changes by this much, and each ball takes a share in inverse ratio to its mass.
  const double change = (1 + restitution) * approach;
  double lost = change / 2;
  double gained = change / 2;
  if (one.fixed() || other.fixed()) {
    lost = one.fixed() ? 0 : change;
    gained = change - lost;
  } else if (one.mass() != other.mass()) {
    const Shares shares = split(change, one.mass(), other.mass(), dither(r, closing));
    lost = one.mass() > other.mass() ? shares.small : shares.large;
    gained = one.mass() > other.mass() ? shares.large : shares.small;
  }
  one.velocity = one.velocity - normal * lost;
  other.velocity = other.velocity + normal * gained;

  return {normal, one.fixed() ? other.mass() * gained : one.mass() * lost, approach,
          dot(r, other.velocity - one.velocity) < 0};
}

/// The collision of a ball with a wall that it touches at `time`.
inline Impact bounce(Body& body, Wall wall, Time time, const Table& table, double restitution) {
  const bool flew_there = wall_gap(body.position, body.radius, wall, table) > 0;
  move_anchor(body, time, table);
  double& position = is_upright(wall) ? body.position.x : body.position.y;
  double& velocity = is_upright(wall) ? body.velocity.x : body.velocity.y;
  if (flew_there) position = wall_limit(wall, body.radius, table);
  const double approach = std::abs(velocity);
  velocity *= -restitution;
  return {wall_normal(wall), (1 + restitution) * body.mass() * approach, approach};
}

constexpr double energy_lost(const Impact& impact, double restitution) {
  return 0.5 * (1 - restitution) * impact.impulse * impact.approach;
}

}  // namespace carom::detail
