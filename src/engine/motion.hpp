#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "base/exact_sum.hpp"
#include "base/huge_vector.hpp"
#include "base/periodic.hpp"
#include "carom/scene.hpp"
#include "engine/broadphase/obstacle_set.hpp"
#include "engine/event.hpp"
#include "physics/impacts/curved_collision.hpp"
#include "physics/impacts/restitution.hpp"
#include "physics/paths/body.hpp"
#include "physics/shapes/piece.hpp"

namespace carom::detail {

/// How often a ball's anchor was wrapped around a periodic table, modulo 2^32.
struct Laps {
  std::int32_t x = 0;
  std::int32_t y = 0;

  friend bool operator==(Laps, Laps) = default;
  Laps& operator+=(Laps more) {
    x = static_cast<std::int32_t>(std::int64_t{x} + more.x);
    y = static_cast<std::int32_t>(std::int64_t{y} + more.y);
    return *this;
  }
};

/// The whole state of the physics. The grid and the calendar are derived from it.
struct Motion {
  Table table;
  HugeVector<Body> bodies;
  std::size_t balls = 0;      ///< The bodies that were not removed.
  std::vector<Laps> laps;     ///< One for each slot on a periodic table; else none.
  std::vector<Grain> grains;  ///< One for each slot if `inelastic`; else none.
  std::vector<Curve> curves;  ///< One for each slot if there are forces; else none.
  /// For each moving ball that rounding left approaching the ball it just met: that ball. Nearly always
  /// empty, as a pair that parts needs no reminder.
  std::map<Slot, Slot> just_met;

  ObstacleSet obstacles;
  std::optional<PistonPath> piston;
  Forces forces;
  std::vector<Pocket> pockets;
  double restitution = 1;
  double wall_restitution = 1;
  bool inelastic = false;  ///< Some restitution has been named, or there are forces.

  Time now;
  std::uint64_t collisions = 0;
  ExactSum energy_lost;  ///< What the cloth takes is booked when an anchor moves.
  ExactSum energy_added;
  ExactSum piston_work;

  [[nodiscard]] Slot slots() const { return static_cast<Slot>(bodies.size()); }
  [[nodiscard]] Path path(Slot slot) const { return {bodies[slot], curves.empty() ? Curve{} : curves[slot]}; }
  [[nodiscard]] Vec2 unwrapped_position(Slot slot, Time at) const {
    return curves.empty() ? bodies[slot].position_at(at) : path(slot).position_at(at);
  }
  [[nodiscard]] Vec2 position(Slot slot, Time at) const {
    return on_table(unwrapped_position(slot, at), table);
  }
  [[nodiscard]] Vec2 velocity(Slot slot, Time at) const {
    return curves.empty() ? bodies[slot].velocity : path(slot).velocity_at(at);
  }
  /// The ball's place, velocity and spin at the present.
  [[nodiscard]] Path present(Slot slot) const;
  [[nodiscard]] Phase phase(Slot slot) const;
  /// What the cloth has taken since the ball's anchor.
  [[nodiscard]] double unbooked_loss(Slot slot) const;
  [[nodiscard]] PieceQuery piece_query() const;
  [[nodiscard]] std::optional<Piston> piston_now() const {
    return piston ? std::optional(piston->at(now)) : std::nullopt;
  }

  /// The piston counts.
  [[nodiscard]] bool has_obstacles() const { return piston || !obstacles.empty(); }
  [[nodiscard]] std::vector<Slot> all_balls() const;

  /// For a partner that is a wall, the piston or a piece.
  [[nodiscard]] Surface surface(Partner partner) const {
    if (is_piece(partner)) return obstacles.piece(partner - first_piece);
    return partner == the_piston && piston ? Surface(*piston) : as_wall(partner);
  }
  [[nodiscard]] double restitution_of(Partner partner) const {
    if (!is_piece(partner)) return wall_restitution;
    return obstacles.owner(partner - first_piece).obstacle.restitution.value_or(wall_restitution);
  }
  /// The kind, the wall, and the slot of the ball or the id of the obstacle.
  [[nodiscard]] Hit describe(Partner partner) const;

  /// Gives a ball a new slot, and an anchor at the present.
  void append(const Ball& ball);
  /// The same in a slot that it already has.
  void place(Slot slot, const Ball& ball);
  /// Moves all anchors to the present, and scales the velocities and the spins.
  void scale_velocities(double factor);
  /// After an obstacle has gone: the balls that anything supported find their footing anew.
  void release_supported();
  /// To a time before which no event is left.
  void pass_time(double time) { now = later(now, {time, 0}); }
  void remove(Slot slot);
  /// For a curved path whose anchor has moved.
  void set_path(Slot slot, const Path& moved);
  void set_restitution(double of_balls, double of_walls);
  /// To be called with each restitution that comes into the world.
  void allow_restitution(std::optional<double> value);
  /// Closes the gaps that removed balls left. The others keep their order.
  void compact();

  /// To be called before the anchor of a straight path moves to `time`.
  void count_laps(Slot slot, Time time) {
    if (laps.empty()) return;
    const Vec2 there = bodies[slot].position_at(time);
    if (there.x < 0 || there.x >= table.width || there.y < 0 || there.y >= table.height) [[unlikely]] {
      add_laps(slot, there - on_table(there, table));
    }
  }
  void add_laps(Slot slot, Vec2 shift);

  [[nodiscard]] bool have_just_met(Slot a, Partner b) const {
    if (just_met.empty() || !is_ball(b)) [[likely]] {
      return false;
    }
    const bool a_moves = !bodies[a].fixed();
    const auto entry = just_met.find(a_moves ? a : b);
    return entry != just_met.end() && entry->second == (a_moves ? b : a);
  }
  void remember_meeting(Slot a, Slot b);
  /// For a ball whose anchor changes.
  void forget_meetings(Slot slot);

 private:
  void restart(Slot slot, double factor);
  void launch(Slot slot, Spin spin);
};

}  // namespace carom::detail
