#pragma once

#include "physics/paths/path.hpp"
#include "physics/shapes/piece.hpp"
#include "physics/shapes/piston.hpp"

// When a ball on a curved path meets something, or never if a path ends first. As in contact.hpp, each time
// is a pure function of the anchors, worked out at the later one.

namespace carom::detail {

/// Swapping the balls and negating the image gives the same bits.
Time contact_time(const Path& one, const Path& other, Vec2 image, const Table& table);
Time contact_time(const Path& path, const Piece& piece, Vec2 image, const Table& table);
Time contact_time(const Path& path, const PistonPath& piston);
Time contact_time(const Path& path, Wall wall, const Table& table);
/// When the centre comes over the pocket.
Time contact_time(const Path& path, const Pocket& pocket);

/// The part of `v` along a unit vector, or 0 if rounding alone could have made it.
inline double clear_component(Vec2 v, Vec2 unit) {
  const double part = dot(v, unit);
  return std::abs(part) > 0x1p-50 * (std::abs(v.x * unit.x) + std::abs(v.y * unit.y)) ? part : 0;
}

}  // namespace carom::detail
