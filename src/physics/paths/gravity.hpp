#pragma once

#include <functional>
#include <vector>

#include "physics/paths/path.hpp"
#include "physics/shapes/piece.hpp"

// Under gravity, a ball flies, or slides on a wall or the face of an obstacle, or rests there.

namespace carom::detail {

/// Lists, in order, at least the pieces within a distance of a point.
using PieceQuery = std::function<std::vector<Piece>(Vec2, double)>;

/// Sets the acceleration and the duration of the path from its anchor. A ball that settles on a surface loses
/// its last speed across it.
void set_off_under_gravity(Path& path, Vec2 gravity, const Table& table,
                           const std::optional<Piston>& stopped_piston, const PieceQuery& pieces);

}  // namespace carom::detail
