#pragma once

#include <optional>

#include "carom/world.hpp"
#include "measure/archive.hpp"

namespace carom::measure {

/// The rectangle between the walls and the piston.
struct Room {
  double width = 0;
  double height = 0;

  [[nodiscard]] double area() const { return width * height; }
  [[nodiscard]] double perimeter() const { return 2 * (width + height); }
  /// Where the centre of a ball can go.
  [[nodiscard]] Room inset(double radius) const { return {width - 2 * radius, height - 2 * radius}; }
  void serialize(Archive& archive) { archive(width, height); }
};

inline Room room_of(const Table& table, const std::optional<Piston>& piston) {
  if (!piston) return {table.width, table.height};
  switch (piston->wall) {
    case Wall::left: return {table.width - piston->position, table.height};
    case Wall::right: return {piston->position, table.height};
    case Wall::bottom: return {table.width, table.height - piston->position};
    case Wall::top: break;
  }
  return {table.width, piston->position};
}

inline Room room_of(const World& world) { return room_of(world.table(), world.piston()); }

/// The room's lower left corner.
inline Vec2 corner_of(const std::optional<Piston>& piston) {
  if (!piston) return {};
  return {piston->wall == Wall::left ? piston->position : 0,
          piston->wall == Wall::bottom ? piston->position : 0};
}

inline bool piston_moves(const World& world) {
  const std::optional<Piston> piston = world.piston();
  return piston && piston->speed != 0 && piston->position != piston->end;
}

}  // namespace carom::measure
