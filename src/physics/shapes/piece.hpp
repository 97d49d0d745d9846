#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <variant>
#include <vector>

#include "carom/obstacles.hpp"
#include "physics/impacts/collision.hpp"
#include "physics/shapes/wall.hpp"

// Obstacles, taken apart into the two shapes that a ball can meet.

namespace carom::detail {

/// A disc (a circle, or the end point of a segment) or the face of a segment.
struct Piece {
  Vec2 from{};
  Vec2 along{};       ///< The unit vector along a face.
  double length = 0;  ///< 0 for a disc.
  double radius = 0;
  /// A point's rounded position could not tell its side of a segment. So no ball comes closer than this,
  /// which is thousands of roundings and yet far within the tolerance of a contact.
  double clearance = 0;
  Time since{};                ///< When the obstacle was put on the table.
  std::uint32_t obstacle = 0;  ///< Its place in the list.
  bool removed = false;

  [[nodiscard]] Vec2 to() const { return from + along * length; }
  [[nodiscard]] double contact_distance(double ball_radius) const {
    return radius > 0 ? radius + ball_radius : std::max(ball_radius, clearance);
  }
};

inline std::vector<Vec2> points_of(const Obstacle& obstacle) {
  if (const auto* circle = std::get_if<Circle>(&obstacle.shape)) return {circle->center};
  if (const auto* segment = std::get_if<Segment>(&obstacle.shape)) return {segment->from, segment->to};
  return std::get<Polygon>(obstacle.shape).points;
}

inline double radius_of(const Obstacle& obstacle) {
  const auto* circle = std::get_if<Circle>(&obstacle.shape);
  return circle != nullptr ? circle->radius : 0;
}

/// Appends the obstacle's pieces: faces first, so that they win a tie with their own ends.
inline void take_apart(const Obstacle& obstacle, std::uint32_t place, Time since, const Table& table,
                       std::vector<Piece>& pieces) {
  const std::vector<Vec2> points = points_of(obstacle);
  Piece piece{.radius = radius_of(obstacle), .since = since, .obstacle = place};
  double size = std::max(table.width, table.height);
  for (const Vec2 point : points) size = std::max({size, std::abs(point.x), std::abs(point.y)});
  piece.clearance = size * 0x1p-40;

  const std::size_t faces = points.size() > 2 ? points.size() : points.size() - 1;
  for (std::size_t i = 0; i < faces; ++i) {
    const Vec2 span = points[(i + 1) % points.size()] - points[i];
    Piece face = piece;
    face.from = points[i];
    face.length = std::sqrt(dot(span, span));
    if (face.length == 0) continue;
    face.along = span / face.length;
    pieces.push_back(face);
  }
  for (const Vec2 point : points) {
    piece.from = point;
    pieces.push_back(piece);
  }
}

/// From a position to the nearest point of a face, or to the centre of a disc, in the given image.
inline Vec2 offset_to(const Piece& piece, Vec2 position, Vec2 image, const Table& table) {
  const Vec2 offset = (piece.from - position) - image_shift(image, table);
  const double foot = -dot(offset, piece.along);
  if (foot <= 0) return offset;
  if (foot >= piece.length) return offset + piece.along * piece.length;
  return Vec2{-piece.along.y, piece.along.x} * cross(piece.along, offset);
}

inline Time contact_time(const Body& body, const Piece& piece, Vec2 image, const Table& table) {
  const Time start = later(body.time, piece.since);
  const double s = piece.contact_distance(body.radius);
  const Vec2 r =
      ((piece.from - body.position) - image_shift(image, table)) - body.velocity * (start - body.time);
  if (piece.length == 0) return after(start, contact_delay(r, body.velocity, {}, s));

  const double crossing_speed = cross(piece.along, body.velocity);
  const double distance = cross(piece.along, r);
  if (crossing_speed > 0 ? !(distance > 0) : !(crossing_speed < 0 && distance < 0))
    return never;  // They part.
  const double gap = std::abs(distance) - s;
  const double approach = std::abs(crossing_speed);
  if (gap <= 0 && !beyond_rounding(-approach, {piece.along.y, piece.along.x}, body.velocity, {}))
    return never;
  const double delay = std::max(gap, 0.0) / approach;
  const double foot = dot(body.velocity * delay - r, piece.along);
  return foot >= 0 && foot <= piece.length ? after(start, delay) : never;
}

/// The unit vector from a ball towards the face that it runs into, and its distance from there. Of the
/// images of a long face, that is the one which it is closest to touching.
inline std::pair<Vec2, double> face_ahead(const Body& body, const Piece& face, const Table& table) {
  const Vec2 normal = Vec2{-face.along.y, face.along.x} * (cross(face.along, body.velocity) > 0 ? 1.0 : -1.0);
  const Vec2 nearest = nearest_image(face.from + face.along * (face.length / 2) - body.position, table);
  const int far = table.boundary == Boundary::periodic ? 1 : 0;
  double distance = 0;
  double least_miss = infinity;
  for (int y = -far; y <= far; ++y) {
    for (int x = -far; x <= far; ++x) {
      const Vec2 offset = offset_to(face, body.position, nearest + Vec2{1.0 * x, 1.0 * y}, table);
      const Vec2 miss = offset - normal * face.contact_distance(body.radius);
      if (dot(miss, miss) >= least_miss) continue;
      least_miss = dot(miss, miss);
      distance = dot(offset, normal);
    }
  }
  return {normal, distance};
}

inline Impact bounce(Body& body, const Piece& piece, Time time, const Table& table, double restitution) {
  const bool flew_there = later(body.time, piece.since) < time;
  move_anchor(body, time, table);
  Vec2 line = offset_between(body.position, piece.from, table);
  if (piece.length > 0) {
    const auto face = face_ahead(body, piece, table);
    line = face.first;
    if (flew_there) {  // However long the flight and large its rounding, the ball ends on its own side.
      body.position =
          on_table(body.position + line * (face.second - piece.contact_distance(body.radius)), table);
    }
  }
  const Vec2 normal = unit_normal(line, body.velocity);
  const double approach = std::max(dot(body.velocity, normal), 0.0);
  body.velocity = body.velocity - normal * ((1 + restitution) * approach);

  // A last rounding or two make sure that the ball parts, so it needs no memory of this contact.
  double nudge = 0x1p-53 * (std::abs(body.velocity.x) + std::abs(body.velocity.y));
  for (; dot(line, body.velocity) > 0 && nudge > 0; nudge *= 2)
    body.velocity = body.velocity - normal * nudge;
  return {normal, (1 + restitution) * body.mass() * approach, approach};
}

}  // namespace carom::detail
