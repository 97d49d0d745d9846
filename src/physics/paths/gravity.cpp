#include "physics/paths/gravity.hpp"

#include <algorithm>
#include <cmath>

#include "base/overloaded.hpp"
#include "physics/paths/roots.hpp"
#include "physics/shapes/wall.hpp"

namespace carom::detail {
namespace {

/// A flat surface that the ball touches, and neither hits nor leaves to speak of.
struct Ground {
  Vec2 normal;  ///< Towards it.
  Vec2 along;
  double ahead = infinity;  ///< How far the ball can go along it, and back, before it is past the end.
  double behind = infinity;

  [[nodiscard]] Vec2 flatten(Vec2 v) const { return along * dot(v, along); }
};

std::vector<Ground> grounds_of(const Body& body, double slow, const Table& table,
                               const std::optional<Piston>& piston, const PieceQuery& pieces) {
  const double play = touch_tolerance * wall_scale(body.radius, table);
  std::vector<Ground> grounds;
  for (const Wall wall : all_walls) {
    const Vec2 normal = wall_normal(wall);
    const double gap = piston && piston->wall == wall ? piston_gap(body.position, body.radius, *piston)
                                                      : wall_gap(body.position, body.radius, wall, table);
    if (table.boundary == Boundary::walls && gap <= play && std::abs(dot(body.velocity, normal)) <= slow) {
      grounds.push_back({normal, {-normal.y, normal.x}});
    }
  }
  const auto try_face = [&](const Face& face) {
    if (std::abs(cross(face.along, body.velocity)) > slow) return;
    const double distance = cross(face.along, face.from - body.position);
    const double foot = dot(body.position - face.from, face.along);
    // A slide ends clearly past the end of the face, where the ball can neither hit it nor settle on it
    // again.
    const double margin = std::max(play, face.clearance);
    if (std::abs(distance) - face.contact_distance(body.radius) > margin) return;
    if (foot < -margin || foot > face.length + margin) return;
    grounds.push_back({Vec2{-face.along.y, face.along.x} * (distance < 0 ? -1.0 : 1.0), face.along,
                       face.length + 2 * margin - foot, foot + 2 * margin});
  };
  for (const Piece& piece : pieces(body.position, body.radius + 2 * play))
    std::visit(Overloaded{try_face, [](const Peg&) {}}, piece.shape);
  return grounds;
}

/// The first ground that bears weight, and along which the ball can go the given way without entering
/// another.
const Ground* find_track(const std::vector<Ground>& grounds, Vec2 way, Vec2 gravity) {
  for (const Ground& ground : grounds) {
    const auto blocks = [&](const Ground& other) {
      return clear_component(ground.flatten(way), other.normal) > 0;
    };
    if (clear_component(gravity, ground.normal) > 0 && std::none_of(grounds.begin(), grounds.end(), blocks)) {
      return &ground;
    }
  }
  return nullptr;
}

}  // namespace

void set_off_under_gravity(Path& path, Vec2 gravity, const Table& table,
                           const std::optional<Piston>& stopped_piston, const PieceQuery& pieces) {
  Body& body = path.body;
  path.curve = {.acceleration = gravity};
  const double slow = settling_speed(wall_scale(body.radius, table), {gravity});
  const std::vector<Ground> grounds = grounds_of(body, slow, table, stopped_piston, pieces);
  const auto bears = [&](const Ground& ground) { return clear_component(gravity, ground.normal) > 0; };
  if (std::none_of(grounds.begin(), grounds.end(), bears)) return;

  const bool cornered = grounds.size() > 1 && length(body.velocity) <= slow;
  const Ground* track = cornered ? nullptr : find_track(grounds, body.velocity, gravity);
  if (track == nullptr) {
    body.velocity = {};
    track = find_track(grounds, gravity, gravity);
  }
  if (track == nullptr) {
    path.curve.acceleration = {};
    return;
  }
  const double speed = dot(body.velocity, track->along);
  const double pull = dot(gravity, track->along);
  body.velocity = track->along * speed;
  path.curve.acceleration = track->along * pull;
  if (track->ahead == infinity) return;
  path.curve.duration = std::min(closing_delay(Gap{track->ahead, -speed, -pull}, infinity, 0),
                                 closing_delay(Gap{track->behind, speed, pull}, infinity, 0));
}

}  // namespace carom::detail
