#pragma once

#include "physics/impacts/impact.hpp"
#include "physics/shapes/contact.hpp"

// Coulomb friction in a collision of solid spheres on cloth. The balls stay on the table: any vertical
// velocity that an impulse would give them is dropped.

namespace carom::detail {

/// Throw, after Alciatore's technical proof A.14, for any masses and radii. It follows the collision proper,
/// whose impact the effect holds.
void throw_balls(Sphere one, Sphere other, double friction, Effect& effect);

/// The whole collision with a cushion, after Han, "Dynamics in carom and three cushion billiards"
/// (2005).
void hit_cushion(Sphere ball, const Contact& contact, const Material& material, Effect& effect);

}  // namespace carom::detail
