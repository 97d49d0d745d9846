#pragma once

#include <algorithm>
#include <cmath>

#include "carom/obstacles.hpp"
#include "physics/impacts/collision.hpp"
#include "physics/shapes/wall.hpp"

namespace carom::detail {

/// A piston, with the time at which it had its `position`.
struct PistonPath {
  Piston piston;
  Time since;

  [[nodiscard]] Time arrival() const {
    return piston.speed > 0 ? after(since, std::abs(piston.end - piston.position) / piston.speed) : never;
  }

  /// Along x or y.
  [[nodiscard]] double speed_at(Time time) const {
    return time < arrival() ? std::copysign(piston.speed, piston.end - piston.position) : 0;
  }

  [[nodiscard]] Vec2 velocity_at(Time time) const {
    return is_upright(piston.wall) ? Vec2{speed_at(time), 0} : Vec2{0, speed_at(time)};
  }

  [[nodiscard]] Piston at(Time time) const {
    Piston then = piston;
    then.position = time < arrival() ? std::clamp(piston.position + speed_at(time) * (time - since),
                                                  std::min(piston.position, piston.end),
                                                  std::max(piston.position, piston.end))
                                     : piston.end;
    return then;
  }
};

/// The distance from a ball's rim to the piston; negative where they overlap.
constexpr double piston_gap(Vec2 position, double radius, const Piston& piston) {
  return dot(Vec2{piston.position, piston.position} - position, wall_normal(piston.wall)) - radius;
}

/// When the ball meets the piston: on its way, or else at its end.
inline Time contact_time(const Body& body, const PistonPath& path) {
  const auto from = [&](Time start) {
    const double approach = dot(body.velocity - path.velocity_at(start), wall_normal(path.piston.wall));
    if (!(approach > 0)) return never;
    return after(start,
                 std::max(piston_gap(body.position_at(start), body.radius, path.at(start)), 0.0) / approach);
  };
  const Time start = later(body.time, path.since);
  const Time arrival = path.arrival();
  const Time contact = from(start);
  return contact < arrival || !(start < arrival) || arrival == never ? contact : from(arrival);
}

inline Impact bounce(Body& body, const PistonPath& path, Time time, const Table& table, double restitution) {
  move_anchor(body, time, table);
  double& velocity = is_upright(path.piston.wall) ? body.velocity.x : body.velocity.y;
  const double speed = path.speed_at(time);
  const double approach = std::abs(velocity - speed);
  velocity = speed - restitution * (velocity - speed);
  return {wall_normal(path.piston.wall), (1 + restitution) * body.mass() * approach, approach};
}

}  // namespace carom::detail
