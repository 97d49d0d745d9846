#pragma once

#include "physics/paths/path.hpp"

// Coulomb friction in a collision of solid spheres on cloth. The balls stay on the table: any vertical
// velocity that an impulse would give them is dropped.

namespace carom::detail {

/// Throw, after Alciatore's technical proof A.14, for any masses and radii. It follows the collision proper,
/// whose impulse along `normal` it is given.
void throw_balls(Path& one, Path& other, Vec2 normal, double impulse, double friction);

/// The whole collision with a still cushion, after Han, "Dynamics in carom and three cushion billiards"
/// (2005).
void hit_cushion(Path& path, Vec2 normal, double restitution, const Cloth& cloth);

}  // namespace carom::detail
