#pragma once

#include "carom/world.hpp"
#include "physics/paths/path.hpp"

// A sphere on cloth, after Leckie and Greenspan, "An event-based pool physics simulator" (2006).

namespace carom::detail {

/// The phase that the anchor's velocity and spin begin.
Phase phase_on_cloth(const Path& path);

/// Sets the acceleration and the duration of that phase.
void set_off_on_cloth(Path& path, const Cloth& cloth);

Spin spin_after(const Path& path, double wait, const Cloth& cloth);

/// For a path that was followed to the end of its phase: makes exact what rounding left nearly so.
void finish_phase(Path& path, Phase finished);

/// Changes the velocity, and the spin but for that about z, as the cloth would in that time. The ball stays
/// put.
void brake_on_cloth(Path& path, double wait, const Cloth& cloth);

}  // namespace carom::detail
