#pragma once

#include "physics/paths/roots.hpp"
#include "physics/shapes/contact.hpp"

// A ball against another. Swapping the two and negating the image gives the same bits.

namespace carom::detail {

/// How long until two balls touch, or infinity. With r and u the relative position and velocity and s the
/// sum of the radii, this is the first root of |r + u t|² = s², in the form that subtracts no nearly equal
/// numbers.
inline double contact_delay(Vec2 r, Vec2 one_velocity, Vec2 other_velocity, double s) {
  const Vec2 u = other_velocity - one_velocity;
  const double b = dot(r, u);
  if (!(b < 0)) return infinity;  // They part.
  const double miss = cross(r, u);
  const double discriminant = dot(u, u) * (s * s) - miss * miss;
  if (!(discriminant > 0)) return infinity;  // They pass, or only graze.

  const double gap = dot(r, r) - s * s;
  if (gap <= 0 && !beyond_rounding(b, r, one_velocity, other_velocity)) return infinity;
  return std::max(gap, 0.0) / (std::sqrt(discriminant) - b);
}

/// The same with a relative acceleration, which holds for the time `within`.
inline double contact_delay(Vec2 r, Vec2 one_velocity, Vec2 other_velocity, Vec2 acceleration, double s,
                            double within) {
  if (s == 0) return infinity;
  const Vec2 u = other_velocity - one_velocity;
  if (acceleration == Vec2{}) {  // Two balls in free fall see each other fly straight.
    const double miss = cross(r, u);
    if (miss * miss >= dot(u, u) * (s * s) * (1 - 2 * graze)) return infinity;
    const double delay = contact_delay(r, one_velocity, other_velocity, s);
    return delay <= within ? delay : infinity;
  }
  const double b = dot(r, u);
  const bool rounding = b < 0 && dot(r, r) <= s * s && !beyond_rounding(b, r, one_velocity, other_velocity);
  return closing_delay(Sweep{r, u, acceleration, rounding}, s, within);
}

inline Time contact_time(const Body& one, const Body& other, Vec2 image, const Table& table) {
  const double lead = one.time - other.time;
  const Vec2 flown = (lead > 0 ? other.velocity : one.velocity) * lead;
  const Vec2 r = ((other.position - one.position) - image_shift(image, table)) + flown;
  return after(later(one.time, other.time),
               contact_delay(r, one.velocity, other.velocity, one.radius + other.radius));
}

inline Time contact_time(const Path& one, const Path& other, Vec2 image, const Table& table) {
  const Time start = later(one.body.time, other.body.time);
  const Vec2 r = (other.position_at(start) - one.position_at(start)) - image_shift(image, table);
  return after(start, contact_delay(r, one.velocity_at(start), other.velocity_at(start),
                                    other.curve.acceleration - one.curve.acceleration,
                                    one.body.radius + other.body.radius,
                                    std::min(one.time_left(start), other.time_left(start))));
}

/// Whether balls at two places may touch. It errs only towards yes. The places need not be on the table.
inline bool may_touch(Vec2 one, Vec2 other, double distance, const Table& table) {
  const Vec2 offset = offset_between(one, other, table);
  const double reach = distance * (1 + 2 * touch_tolerance) +
                       0x1p-47 * (std::abs(one.x) + std::abs(one.y) + std::abs(other.x) + std::abs(other.y));
  return dot(offset, offset) <= reach * reach && distance > 0;
}

/// On either kind of path. Both anchors are at the contact.
inline Contact touch(const Body& one, const Body& other, const Table& table) {
  const Vec2 line = offset_between(one.position, other.position, table);
  return {.normal = unit_normal(line, one.velocity - other.velocity),
          .line = line,
          .scale = one.radius + other.radius};
}

}  // namespace carom::detail
