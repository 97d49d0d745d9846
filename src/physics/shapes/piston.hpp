#pragma once

#include "physics/shapes/wall.hpp"

// A wall that slides. A ball meets it on its way, or else at its end.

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

inline Time contact_time(const Body& body, const PistonPath& piston, Vec2 /*image*/, const Table& /*table*/) {
  const auto from = [&](Time start) {
    const double approach = dot(body.velocity - piston.velocity_at(start), wall_normal(piston.piston.wall));
    if (!(approach > 0)) return never;
    return after(
        start, std::max(piston_gap(body.position_at(start), body.radius, piston.at(start)), 0.0) / approach);
  };
  const Time start = later(body.time, piston.since);
  const Time arrival = piston.arrival();
  const Time contact = from(start);
  return contact < arrival || !(start < arrival) || arrival == never ? contact : from(arrival);
}

inline Time contact_time(const Path& path, const PistonPath& piston, Vec2 /*image*/, const Table& /*table*/) {
  const auto from = [&](Time start) {
    const Gap gap = gap_towards(wall_normal(piston.piston.wall),
                                piston_gap(path.position_at(start), path.body.radius, piston.at(start)),
                                path.velocity_at(start) - piston.velocity_at(start), path.curve.acceleration);
    return after(start, closing_delay(gap, path.time_left(start), graze * path.body.radius));
  };
  const Time start = later(path.body.time, piston.since);
  const Time arrival = piston.arrival();
  const Time contact = from(start);
  return contact < arrival || !(start < arrival) || !(arrival < path.end()) ? contact : from(arrival);
}

inline Contact touch(Body& body, const Body& /*from*/, const PistonPath& piston, const Table& /*table*/) {
  const Vec2 normal = wall_normal(piston.piston.wall);
  return {.normal = normal, .line = normal, .velocity = piston.velocity_at(body.time), .along_axis = true};
}

inline Contact touch(Path& path, const Path& /*from*/, const PistonPath& piston, const Table& table,
                     const Forces& /*forces*/) {
  const Vec2 normal = wall_normal(piston.piston.wall);
  return {.normal = normal,
          .line = normal,
          .velocity = piston.velocity_at(path.body.time),
          .scale = wall_scale(path.body.radius, table)};
}

}  // namespace carom::detail
