#include "physics/shapes/curved_contact.hpp"

#include <algorithm>

#include "physics/paths/roots.hpp"

namespace carom::detail {
namespace {

double disc_delay(Vec2 r, Vec2 one_velocity, Vec2 other_velocity, Vec2 acceleration, double s,
                  double within) {
  if (s == 0) return infinity;
  if (acceleration == Vec2{}) {  // Two balls in free fall see each other fly straight.
    const Vec2 u = other_velocity - one_velocity;
    const double miss = cross(r, u);
    if (miss * miss >= dot(u, u) * (s * s) * (1 - 2 * graze)) return infinity;
    const double delay = contact_delay(r, one_velocity, other_velocity, s);
    return delay <= within ? delay : infinity;
  }
  const Vec2 u = other_velocity - one_velocity;
  const double b = dot(r, u);
  const bool rounding = b < 0 && dot(r, r) <= s * s && !beyond_rounding(b, r, one_velocity, other_velocity);
  return closing_delay(Sweep{r, u, acceleration, rounding}, s, within);
}

Gap gap_towards(Vec2 normal, double size, Vec2 velocity, Vec2 acceleration) {
  return {size, -clear_component(velocity, normal), -clear_component(acceleration, normal)};
}

}  // namespace

Time contact_time(const Path& one, const Path& other, Vec2 image, const Table& table) {
  const Time start = later(one.body.time, other.body.time);
  const Vec2 r = (other.position_at(start) - one.position_at(start)) - image_shift(image, table);
  return after(start, disc_delay(r, one.velocity_at(start), other.velocity_at(start),
                                 other.curve.acceleration - one.curve.acceleration,
                                 one.body.radius + other.body.radius,
                                 std::min(one.time_left(start), other.time_left(start))));
}

Time contact_time(const Path& path, const Piece& piece, Vec2 image, const Table& table) {
  const Time start = later(path.body.time, piece.since);
  const double s = piece.contact_distance(path.body.radius);
  const double within = path.time_left(start);
  const Vec2 r = (piece.from - path.position_at(start)) - image_shift(image, table);
  const Vec2 velocity = path.velocity_at(start);
  const Vec2 acceleration = path.curve.acceleration;
  if (piece.length == 0) return after(start, disc_delay(r, velocity, {}, -acceleration, s, within));

  double first = infinity;
  for (const double side : {1.0, -1.0}) {  // A path may bend round the face and come at it from behind.
    const Vec2 normal = Vec2{-piece.along.y, piece.along.x} * side;
    const Gap gap = gap_towards(normal, dot(r, normal) - s, velocity, acceleration);
    const double delay = closing_delay(gap, within, graze * s);
    if (!(delay < first) || (gap.size < 0 && gap.after(delay) <= -s)) continue;
    const double foot = dot((velocity + acceleration * (delay / 2)) * delay - r, piece.along);
    if (foot >= 0 && foot <= piece.length) first = delay;
  }
  return after(start, first);
}

Time contact_time(const Path& path, const PistonPath& piston) {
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

Time contact_time(const Path& path, Wall wall, const Table& table) {
  const Body& body = path.body;
  const Gap gap = gap_towards(wall_normal(wall), wall_gap(body.position, body.radius, wall, table),
                              body.velocity, path.curve.acceleration);
  return after(body.time, closing_delay(gap, path.curve.duration, graze * body.radius));
}

Time contact_time(const Path& path, const Pocket& pocket) {
  const Vec2 r = pocket.center - path.body.position;
  if (dot(r, r) < pocket.radius * pocket.radius) return path.body.time;
  return after(path.body.time, disc_delay(r, path.body.velocity, {}, -path.curve.acceleration, pocket.radius,
                                          path.curve.duration));
}

}  // namespace carom::detail
