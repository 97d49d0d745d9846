#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "base/overloaded.hpp"
#include "carom/obstacles.hpp"
#include "physics/shapes/face.hpp"
#include "physics/shapes/peg.hpp"
#include "physics/shapes/piston.hpp"

// The list of shapes. Every question to a piece goes through `std::visit`, so the compiler names whatever a
// new shape lacks.

namespace carom::detail {

/// A part of an obstacle that a ball meets in one way.
struct Piece {
  std::variant<Peg, Face> shape;
  std::uint32_t obstacle = 0;  ///< Its place in the list.
  bool removed = false;

  [[nodiscard]] const Solid& solid() const {
    return std::visit([](const Solid& each) -> const Solid& { return each; }, shape);
  }
};

/// All that a ball can bounce off, but for another ball.
using Surface = std::variant<Wall, PistonPath, Piece>;

inline Capsule bounds_of(const Piece& piece) {
  return std::visit([](const auto& shape) { return bounds_of(shape); }, piece.shape);
}

/// From a position to the nearest point of the piece's point or line, in the given image.
inline Vec2 offset_to(const Piece& piece, Vec2 position, Vec2 image, const Table& table) {
  return std::visit([&](const auto& shape) { return offset_to(shape, position, image, table); }, piece.shape);
}

inline bool is_flat(const Piece& piece) {
  return std::visit([](const auto& shape) { return is_flat(shape); }, piece.shape);
}

/// Whether a ball at that offset would touch this piece, and not the next one that it ends in.
inline bool faces(const Piece& piece, Vec2 offset) {
  return std::visit([&](const auto& shape) { return faces(shape, offset); }, piece.shape);
}

template <class AnyPath>
Time contact_time(const AnyPath& path, const Piece& piece, Vec2 image, const Table& table) {
  return std::visit([&](const auto& shape) { return contact_time(path, shape, image, table); }, piece.shape);
}

template <class AnyPath, class... Setting>
Contact touch(AnyPath& path, const AnyPath& from, const Piece& piece, const Setting&... setting) {
  return std::visit([&](const auto& shape) { return touch(path, from, shape, setting...); }, piece.shape);
}

inline std::vector<Vec2> points_of(const Obstacle& obstacle) {
  return std::visit(Overloaded{[](const Circle& circle) { return std::vector{circle.center}; },
                               [](const Segment& segment) { return std::vector{segment.from, segment.to}; },
                               [](const Polygon& polygon) { return polygon.points; }},
                    obstacle.shape);
}

inline double radius_of(const Obstacle& obstacle) {
  return std::visit(Overloaded{[](const Circle& circle) { return circle.radius; },
                               [](const Segment&) { return 0.0; }, [](const Polygon&) { return 0.0; }},
                    obstacle.shape);
}

/// Appends the obstacle's pieces: faces first, so that they win a tie with their own ends.
inline void take_apart(const Obstacle& obstacle, std::uint32_t place, Time since, const Table& table,
                       std::vector<Piece>& pieces) {
  const std::vector<Vec2> points = points_of(obstacle);
  double size = std::max(table.width, table.height);
  for (const Vec2 point : points) size = std::max({size, std::abs(point.x), std::abs(point.y)});
  const Solid solid{radius_of(obstacle), size * 0x1p-40, since};

  const auto add_face = [&](Vec2 from, Vec2 to) {
    const double span = length(to - from);
    if (span > 0) pieces.push_back({Face{solid, from, (to - from) / span, span}, place});
  };
  const auto add_sides = [&](const Polygon&) {
    for (std::size_t i = 0; i < points.size(); ++i) add_face(points[i], points[(i + 1) % points.size()]);
  };
  std::visit(
      Overloaded{[](const Circle&) {}, [&](const Segment& each) { add_face(each.from, each.to); }, add_sides},
      obstacle.shape);
  for (const Vec2 point : points) pieces.push_back({Peg{solid, point}, place});
}

}  // namespace carom::detail
