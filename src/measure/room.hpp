#pragma once

#include <optional>

#include "base/room.hpp"
#include "carom/world.hpp"
#include "measure/archive.hpp"

namespace carom::measure {

/// The sides of the rectangle between the walls and the piston.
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
  const Table left = detail::room_beside(piston, table).table;
  return {left.width, left.height};
}

inline Room room_of(const World& world) { return room_of(world.table(), world.piston()); }

inline bool piston_moves(const World& world) {
  const std::optional<Piston> piston = world.piston();
  return piston && piston->speed != 0 && piston->position != piston->end;
}

}  // namespace carom::measure
