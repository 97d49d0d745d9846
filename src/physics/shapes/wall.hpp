#pragma once

#include "carom/obstacles.hpp"
#include "physics/paths/roots.hpp"
#include "physics/shapes/contact.hpp"

// The four walls of a table.

namespace carom::detail {

inline constexpr Wall all_walls[] = {Wall::left, Wall::right, Wall::bottom, Wall::top};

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

/// The coordinate, x or y, that crosses the wall.
constexpr double& across(Wall wall, Vec2& vector) { return is_upright(wall) ? vector.x : vector.y; }

/// That coordinate of a ball's centre when it touches the wall.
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

inline Time contact_time(const Body& body, Wall wall, Vec2 /*image*/, const Table& table) {
  const double approach = dot(body.velocity, wall_normal(wall));
  if (!(approach > 0)) return never;
  return after(body.time, std::max(wall_gap(body.position, body.radius, wall, table), 0.0) / approach);
}

inline Time contact_time(const Path& path, Wall wall, Vec2 /*image*/, const Table& table) {
  const Body& body = path.body;
  const Gap gap = gap_towards(wall_normal(wall), wall_gap(body.position, body.radius, wall, table),
                              body.velocity, path.curve.acceleration);
  return after(body.time, closing_delay(gap, path.curve.duration, graze * body.radius));
}

inline Contact touch(Body& body, const Body& from, Wall wall, const Table& table) {
  if (wall_gap(from.position, from.radius, wall, table) > 0)
    across(wall, body.position) = wall_limit(wall, body.radius, table);
  return {.normal = wall_normal(wall), .line = wall_normal(wall), .along_axis = true};
}

inline Contact touch(Path& path, const Path& from, Wall wall, const Table& table, const Forces& forces) {
  Body& body = path.body;
  const Vec2 normal = wall_normal(wall);
  const double gap = wall_gap(from.body.position, body.radius, wall, table);
  if (gap >= 0 && from.body.time < body.time) {
    // The speed comes from the energy and not from the time, so that an elastic ball repeats its hop exactly.
    const double start = dot(from.body.velocity, normal);
    const double speed =
        std::sqrt(std::max(start * start + 2 * dot(from.curve.acceleration, normal) * gap, 0.0));
    across(wall, body.position) = wall_limit(wall, body.radius, table);
    if (!forces.cloth) across(wall, body.velocity) = speed * (normal.x + normal.y);
  }
  return {.normal = normal, .line = normal, .scale = wall_scale(body.radius, table)};
}

}  // namespace carom::detail
