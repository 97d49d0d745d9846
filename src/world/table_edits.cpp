// Edits of all that is not one ball: obstacles, the piston, restitution and the velocities as a whole.

#include <cmath>
#include <limits>

#include "validate/checks.hpp"
#include "world/world_state.hpp"

namespace carom {
namespace {

using detail::Motion;
using detail::Slot;

void refuse(const std::optional<std::string>& problem) {
  if (problem) throw Error(*problem);
}

}  // namespace

ObstacleHandle World::add_obstacle(const Obstacle& obstacle) {
  State& state = state_to_change();
  const Motion& motion = state.motion();
  refuse(detail::obstacle_problem(obstacle, motion.table));
  if (state.registry.next_obstacle_id == std::numeric_limits<ObstacleId>::max()) {
    throw Error("this world has run out of ids; make a new world from its balls and obstacles");
  }
  const ObstacleHandle handle{state.registry.next_obstacle_id, state.generation};
  const detail::ObstacleSet::Entry entry{handle, obstacle, motion.now};
  std::vector<detail::Piece> pieces;
  take_apart(obstacle, 0, motion.now, motion.table, pieces);
  const Ball stand_in{.radius = pieces.back().solid().radius, .fixed = true};
  state.check_reach(std::span(&stand_in, 1), std::nullopt);

  for (const detail::Piece& piece : pieces) {
    const detail::Capsule hull = bounds_of(piece);
    for (const Slot slot : state.engine.near(detail::on_table(hull.middle(), motion.table),
                                             hull.length / 2 + hull.radius, hull.radius > 0)) {
      if (motion.bodies[slot].fixed()) continue;
      const Vec2 position = motion.position(slot, motion.now);
      detail::for_each_image(hull.middle() - position, motion.table, [&](Vec2 image) {
        const Vec2 offset = offset_to(piece, position, image, motion.table);
        if (detail::overlap_depth(offset, motion.bodies[slot].radius + piece.solid().radius) <=
            touch_tolerance)
          return;
        throw Error("the obstacle would overlap ball " + std::to_string(state.registry.id(slot)) + " at " +
                    detail::shown(position) + "; move or remove that ball first");
      });
    }
  }
  ++state.registry.next_obstacle_id;
  Motion& changed = state.engine.change_motion();
  changed.allow_restitution(obstacle.restitution);
  changed.obstacles.add(entry);
  return handle;
}

void World::remove_obstacle(ObstacleHandle handle) {
  Motion& motion = state_to_change().engine.change_motion();
  if (!motion.obstacles.remove(handle)) {
    throw Error("the handle to obstacle " + std::to_string(handle.id) +
                " is stale: that obstacle is not in this world; obstacle_handles() lists those that are");
  }

  motion.release_supported();
}

void World::set_piston(const std::optional<Piston>& piston) {
  State& state = state_to_change();
  const Motion& motion = state.motion();
  if (piston) refuse(detail::piston_problem(*piston, motion.table));
  for (Slot slot = 0; piston && slot < motion.slots(); ++slot) {
    const detail::Body& body = motion.bodies[slot];
    if (body.removed() || body.fixed()) continue;
    if (detail::wall_depth(motion.position(slot, motion.now), body.radius, motion.table, piston) >
        touch_tolerance) {
      throw Error("ball " + std::to_string(state.registry.id(slot)) +
                  " would be in or behind the piston at " + detail::shown(piston->position) +
                  "; start the piston further out");
    }
  }
  Motion& changed = state.engine.change_motion();
  changed.release_supported();
  changed.piston = piston ? std::optional(detail::PistonPath{*piston, motion.now}) : std::nullopt;
  changed.release_supported();
}

void World::set_restitution(double restitution) {
  State& state = state_to_change();
  refuse(detail::restitution_problem("restitution", restitution));
  state.engine.set_restitution(restitution, wall_restitution());
}

void World::set_wall_restitution(double restitution) {
  State& state = state_to_change();
  refuse(detail::restitution_problem("wall restitution", restitution));
  state.engine.set_restitution(this->restitution(), restitution);
}

void World::reverse_velocities() { state_to_change().engine.scale_velocities(-1); }

void World::set_temperature(double temperature) {
  State& state = state_to_change();
  if (!(temperature >= 0 && temperature < detail::infinity)) {
    throw Error("the temperature is " + detail::shown(temperature) + "; give a finite kT of 0 or more");
  }
  const double before = this->temperature();
  if (before == 0 && temperature > 0) {
    throw Error(
        "the balls have no motion of their own to scale up to a temperature; give some a velocity first");
  }
  const double factor = temperature > 0 ? std::sqrt(temperature / before) : 0;
  for (const Vec2 velocity : velocities()) refuse(detail::value_problem({.velocity = velocity * factor}));
  state.engine.scale_velocities(factor);
}

}  // namespace carom
