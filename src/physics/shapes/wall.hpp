#pragma once

#include <algorithm>
#include <cmath>

#include "base/periodic.hpp"
#include "carom/world.hpp"
#include "physics/paths/body.hpp"

// When bodies meet. Each time is a pure function of the anchors.

namespace carom::detail {

/// Whether an approach, b = r·u < 0, is more than the rounding of the two velocities. An impulse could
/// not undo a lesser one, and a cluster of touching balls would collide for ever.
inline bool beyond_rounding(double b, Vec2 r, Vec2 first, Vec2 second) {
  const double scale = std::abs(r.x) * (std::abs(first.x) + std::abs(second.x)) +
                       std::abs(r.y) * (std::abs(first.y) + std::abs(second.y));
  return -b > 0x1p-52 * scale;
}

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

/// When `one` meets the given image of `other`, or never: worked out at the later of their anchors.
/// Swapping the balls and negating the image gives the same bits.
inline Time contact_time(const Body& one, const Body& other, Vec2 image, const Table& table) {
  const double lead = one.time - other.time;
  const Vec2 flown = (lead > 0 ? other.velocity : one.velocity) * lead;
  const Vec2 r = ((other.position - one.position) - image_shift(image, table)) + flown;
  return after(later(one.time, other.time),
               contact_delay(r, one.velocity, other.velocity, one.radius + other.radius));
}

/// How far two bodies overlap, as a fraction of their contact distance; 0 or less if they do not.
inline double overlap_depth(Vec2 offset, double contact) {
  return contact > 0 ? (contact - std::sqrt(dot(offset, offset))) / contact : 0;
}

constexpr bool is_upright(Wall wall) { return wall == Wall::left || wall == Wall::right; }

/// The unit vector from a ball towards the wall.
constexpr Vec2 wall_normal(Wall wall) {
  switch (wall) {
    case Wall::left: return {-1, 0};
    case Wall::right: return {1, 0};
    case Wall::bottom: return {0, -1};
    case Wall::top: break;
  }
  return {0, 1};
}

/// The coordinate, x or y, of a ball's centre when it touches the wall.
constexpr double wall_limit(Wall wall, double radius, const Table& table) {
  if (wall == Wall::right) return table.width - radius;
  if (wall == Wall::top) return table.height - radius;
  return radius;
}

/// The distance from a ball's rim to the wall; negative where they overlap.
constexpr double wall_gap(Vec2 position, double radius, Wall wall, const Table& table) {
  const double limit = wall_limit(wall, radius, table);
  const Vec2 normal = wall_normal(wall);
  return is_upright(wall) ? (limit - position.x) * normal.x : (limit - position.y) * normal.y;
}

/// The length against which a gap to a wall is judged. A point has no radius to go by.
inline double wall_scale(double radius, const Table& table) {
  return radius > 0 ? radius : std::max(table.width, table.height);
}

/// The time from the anchor to the wall, or infinity.
inline double wall_delay(const Body& body, Wall wall, const Table& table) {
  const double approach = dot(body.velocity, wall_normal(wall));
  if (!(approach > 0)) return infinity;
  return std::max(wall_gap(body.position, body.radius, wall, table), 0.0) / approach;
}

inline constexpr Wall all_walls[] = {Wall::left, Wall::right, Wall::bottom, Wall::top};

}  // namespace carom::detail
