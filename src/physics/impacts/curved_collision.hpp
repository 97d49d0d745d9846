#pragma once

#include "physics/impacts/collision.hpp"

#include "physics/paths/cloth.hpp"
#include "physics/paths/gravity.hpp"
#include "physics/shapes/piece.hpp"

// The events of balls on curved paths. Each moves the anchors of its balls, and sets them off anew.

namespace carom::detail {

/// All that an event depends on, besides its own bodies.
struct Environment {
  const Table& table;
  const Forces& forces;
  const PieceQuery& pieces;
  std::optional<Piston> stopped_piston{};
};

/// The anchor that the ball would have if it were moved to `time`, with the acceleration as it was.
Path path_at(const Path& path, Time time, const Table& table, const Forces& forces);

/// For an anchor with a new velocity or spin. Gives the energy lost in settling.
double set_off(Path& path, const Environment& environment);

/// At `path.end()`.
Effect change_phase(Path& path, const Environment& environment);

Effect collide(Path& one, Path& other, Time time, double restitution, const Environment& environment);

Effect bounce(Path& path, const Surface& surface, Time time, double restitution,
              const Environment& environment);

/// The ball drops, with all its energy. The caller removes it.
Effect sink(Path& path, const Pocket& pocket, Time time, const Environment& environment);

}  // namespace carom::detail
