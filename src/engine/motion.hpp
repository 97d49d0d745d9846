#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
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

/// A ball's part in an island: see contact/island.hpp.
struct IslandMember {
  Time end = never;                 ///< Of its step. It sleeps if there is none.
  std::vector<Partner> partners{};  ///< Of its lasting contacts, which the step keeps it clear of.
  std::vector<double> forces{};     ///< One for each.

  void add(Partner partner, double force) {
    partners.push_back(partner);
    forces.push_back(force);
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
  std::unordered_map<Slot, IslandMember> islands;  ///< Its order must decide nothing.

  ObstacleSet obstacles;
  std::optional<PistonPath> piston;
  Forces forces;
  std::vector<Pocket> pockets;
  double restitution = 1;
  double wall_restitution = 1;
  bool inelastic = false;  ///< Some restitution has been named, or there are forces.

  Time now;
  std::uint64_t collisions = 0;
  ExactSum energy_lost;   ///< These are booked when an anchor moves.
  ExactSum energy_added;  ///< Only in worlds from saves of the first revision.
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
  /// The energy lost, and the piston's work, since the ball's anchor.
  [[nodiscard]] Effect unbooked(Slot slot) const;
  [[nodiscard]] PieceQuery piece_query() const;
  [[nodiscard]] std::optional<Piston> piston_now() const {
    return piston ? std::optional(piston->at(now)) : std::nullopt;
  }

  /// The piston counts.
  [[nodiscard]] bool has_obstacles() const { return piston || !obstacles.empty(); }
  /// Whether a ball there and then may touch a wall, the piston or a piece, other than `except`.
  [[nodiscard]] bool may_touch_surface(Vec2 position, double radius, Time time, Partner except) const {
    if (table.boundary == Boundary::walls) {
      const double play =
          2 * touch_tolerance * wall_scale(radius, table) + 0x1p-48 * (table.width + table.height);
      bool touches = piston && except != the_piston && piston_gap(position, radius, piston->at(time)) <= play;
#pragma GCC unroll 4
      for (const Wall wall : all_walls)
        touches |= wall_gap(position, radius, wall, table) <= play && as_partner(wall) != except;
      if (touches) return true;
    }
    return !obstacles.empty() && obstacles.may_touch(position, radius, except);
  }
  [[nodiscard]] std::vector<Slot> all_balls() const;

  /// For a partner that is a wall, the piston or a piece.
  [[nodiscard]] Surface surface(Partner partner) const {
    if (is_piece(partner)) return obstacles.piece(partner - first_piece);
    return partner == the_piston && piston ? Surface(*piston) : as_wall(partner);
  }
  [[nodiscard]] double restitution_between(Slot ball, Partner partner) const {
    if (!inelastic) return 1;
    if (is_ball(partner)) return pair_restitution(grains[ball], grains[partner], restitution);
    const std::optional<double> own =
        is_piece(partner) ? obstacles.owner(partner - first_piece).obstacle.restitution : std::nullopt;
    return std::min(grains[ball].restitution.value_or(1), own.value_or(wall_restitution));
  }
  /// Before a collision of two bodies alone, in an inelastic world: adds to their damping, and gives the
  /// restitution.
  double note_contact(const Event& event);
  [[nodiscard]] bool may_collapse(const Event& event) const {
    return inelastic &&
           std::max(grains[event.ball].damping, grains[event.other_ball()].damping) > collapse_damping;
  }

  [[nodiscard]] std::span<const Partner> lasting_partners(Slot slot) const {
    const auto member = islands.find(slot);
    return member != islands.end() ? member->second.partners : std::span<const Partner>();
  }
  /// Gives nothing if the contact does not last.
  [[nodiscard]] std::optional<double> lasting_force(Slot slot, Partner partner) const;
  /// For a ball that is about to be removed or replaced. Gives the balls that it pressed on, whose step ends
  /// now.
  std::vector<Slot> leave_island(Slot slot);
  /// What a path that starts now can lie on.
  [[nodiscard]] Environment environment(const PieceQuery& pieces) const;
  /// Gives the energy lost in settling.
  double set_off(Path& path) const;

  /// The kind, the wall, and the slot of the ball or the id of the obstacle.
  [[nodiscard]] Hit describe(Partner partner) const;

  /// Gives a ball a new slot, and an anchor at the present.
  void append(const Ball& ball);
  /// The same in a slot that it already has.
  void place(Slot slot, const Ball& ball);
  /// Moves all anchors to the present, and scales the velocities and the spins.
  void scale_velocities(double factor);
  /// Dissolves all islands, and lets the balls that anything supported find their footing anew. It goes
  /// after a change of the obstacles, and before and after one of the piston.
  void release_supported();
  /// To a time before which no event is left.
  void pass_time(double time) { now = later(now, {time, 0}); }
  void remove(Slot slot);
  /// For a curved path whose anchor has moved.
  void set_path(Slot slot, const Path& moved);
  /// Books the path so far, and goes on with one that is anchored at the present.
  void move(Slot slot, const Path& moved);
  /// The same out of any island, where the path has yet to get its acceleration.
  void relaunch(Slot slot, const Path& moved);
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
  void book(Slot slot);
  void restart(Slot slot, double factor);
  void launch(Slot slot, Spin spin);
};

}  // namespace carom::detail
