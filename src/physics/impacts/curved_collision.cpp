#include "physics/impacts/curved_collision.hpp"

#include <algorithm>
#include <cmath>

#include "physics/impacts/friction.hpp"
#include "physics/shapes/curved_contact.hpp"

namespace carom::detail {
namespace {

/// Moves the anchor, and books what the cloth took on the way.
void arrive(Path& path, Time time, const Environment& environment, Effect& effect) {
  const double before = kinetic_energy(path);
  path = path_at(path, time, environment.table, environment.forces);
  if (environment.forces.cloth) effect.lost += before - kinetic_energy(path);
}

/// A body as `Grain::collapses` wants it: the time of its last anchor, and the velocity that it has now.
Body since(Time anchor, const Body& body) {
  Body dated = body;
  dated.time = anchor;
  return dated;
}

/// The least bounce of two bodies that keep pressing on each other. Without it they would meet ever sooner.
struct Jitter {
  double speed = 0;
  double period = 0;  ///< No force can bring them back sooner.

  Jitter(double contact_distance, const Forces& forces) {
    const double strength = forces.strength();
    if (strength == 0) return;
    speed = std::sqrt(2 * strength * (forces.cloth ? cloth_jitter : gravity_jitter) * contact_distance);
    period = speed / strength;
  }

  /// Balls that fall together do not press on each other, yet in a heap they pass the weight on.
  [[nodiscard]] bool is_heaped(const Body& body, Time anchor) const {
    return !body.fixed() && body.time - anchor < 4 * period;
  }

  /// On cloth, a ball's spin may drive it on into one that the bounce has barely moved, and that soon stops.
  [[nodiscard]] bool drives(const Path& one, const Path& other, Vec2 normal) const {
    return one.curve.duration > period && other.curve.duration < period &&
           dot(one.curve.acceleration, normal) > 0;
  }
};

/// Parts the bodies at `speed`, if they are slower. `other` is fixed or free, and `normal` points to it.
void kick(Body& one, Body& other, Vec2 normal, double speed, Effect& effect) {
  const double parting = dot(other.velocity - one.velocity, normal);
  if (parting >= speed) return;
  const double total = one.mass() + other.mass();
  const double one_share = one.fixed() ? 0 : other.fixed() ? 1 : other.mass() / total;
  const double other_share = other.fixed() ? 0 : one.fixed() ? 1 : one.mass() / total;
  const double impulse = (speed - parting) * (one.fixed() ? other.mass() : one.mass() * one_share);
  one.velocity = one.velocity - normal * ((speed - parting) * one_share);
  other.velocity = other.velocity + normal * ((speed - parting) * other_share);
  effect.impact.impulse += impulse;
  effect.added += impulse * (speed + parting) / 2;
}

/// A last rounding or two make sure that the bodies part, so they need no memory of this contact.
void nudge_apart(Body& one, Body& other, Vec2 line, Vec2 normal) {
  const bool first = other.fixed() || (!one.fixed() && one.mass() <= other.mass());
  Vec2& velocity = first ? one.velocity : other.velocity;
  for (double nudge = 0x1p-53 * (length(one.velocity) + length(other.velocity));
       nudge > 0 && dot(line, other.velocity - one.velocity) < 0; nudge *= 2) {
    velocity = velocity + normal * (first ? -nudge : nudge);
  }
}

/// Whether two balls would meet before the limit. On cloth this looks beyond the ends of their phases: throw
/// leaves both sliding, and after a faint contact only for an instant.
bool meet_before(const Path& one_now, const Path& other_now, Time limit, const Environment& environment) {
  Path one = one_now;
  Path other = other_now;
  while (true) {
    const Vec2 image = nearest_image(other.body.position - one.body.position, environment.table);
    if (contact_time(one, other, image, environment.table) < limit) return true;
    Path& first = one.end() < other.end() ? one : other;
    if (!environment.forces.cloth || !(first.end() < limit)) return false;
    change_phase(first, environment);
  }
}

/// What a ball bounces off, at the moment of contact.
struct Surface {
  Vec2 line;  ///< From the ball towards it.
  Vec2 normal;
  Vec2 velocity{};
  double contact_distance = 0;
  bool supports = false;  ///< A ball can settle on it.
};

/// The ball has arrived from its `anchor`. `next_contact` gives the time at which it will hit this surface
/// again.
template <class NextContact>
void rebound(Path& path, Time anchor, Grain& grain, const Surface& surface, double restitution,
             const Environment& environment, Effect& effect, NextContact next_contact) {
  Body& body = path.body;
  const auto& cloth = environment.forces.cloth;
  const Vec2 normal = surface.normal;
  const Vec2 before = body.velocity;
  const double approach = std::max(dot(before - surface.velocity, normal), 0.0);
  const double slow = settling_speed(body.radius, environment.table, environment.forces.gravity);

  Restitution used{std::min(grain.restitution.value_or(1), restitution)};
  if (cloth) {
    used = against_wall(since(anchor, body), grain, body.time, restitution, surface.velocity, body.radius);
  } else if (approach <= slow && used.value < 1) {
    used = {1, true};
  }
  if (cloth && (cloth->cushion_friction > 0 || cloth->cushion_height > body.radius)) {
    body.velocity = before - surface.velocity;
    effect.lost += kinetic_energy(path);
    hit_cushion(path, normal, used.value, *cloth);
    effect.lost -= kinetic_energy(path);
    body.velocity = body.velocity + surface.velocity;
    effect.impact = {normal, body.mass() * dot(before - body.velocity, normal), approach};
  } else {
    body.velocity = before - normal * ((1 + used.value) * approach);
    effect.impact = {normal, (1 + used.value) * body.mass() * approach, approach};
    effect.lost += energy_lost(effect.impact, used.value);
  }
  effect.made_elastic = used.made_elastic;
  Body wall{.position = {}, .velocity = surface.velocity, .time = {}, .signed_mass = -1};
  nudge_apart(body, wall, surface.line, normal);
  effect.lost += set_off(path, environment);

  // Hops on a floor are left to die away, until the ball settles.
  const Jitter jitter(surface.contact_distance, environment.forces);
  const bool hops = surface.supports && !cloth;
  const double soon = hops ? slow / environment.forces.strength() : jitter.period;
  const bool heaped = !cloth && !hops && used.value < 1 && jitter.is_heaped(body, anchor);
  if (dot(surface.velocity - body.velocity, normal) < jitter.speed &&
      (heaped || next_contact() < after(body.time, soon))) {
    kick(body, wall, normal, jitter.speed, effect);
    effect.lost += set_off(path, environment);
  }
  effect.work = body.mass() * dot(body.velocity - before, surface.velocity);
}

}  // namespace

Path path_at(const Path& path, Time time, const Table& table, const Forces& forces) {
  if (path.body.fixed()) return path;
  Path moved = path;
  moved.body.position = on_table(path.position_at(time), table);
  moved.body.velocity = path.velocity_at(time);
  moved.body.time = time;
  if (forces.cloth) moved.curve.spin = spin_after(path, time - path.body.time, *forces.cloth);
  return moved;
}

double set_off(Path& path, const Environment& environment) {
  if (path.body.fixed()) return 0;
  if (environment.forces.cloth) {
    set_off_on_cloth(path, *environment.forces.cloth);
    return 0;
  }
  const Vec2 before = path.body.velocity;
  set_off_under_gravity(path, environment.forces.gravity, environment.table, environment.pieces);
  const Vec2 taken = before - path.body.velocity;
  return 0.5 * path.body.mass() * dot(taken, taken);
}

Effect change_phase(Path& path, const Environment& environment) {
  Effect effect;
  const Phase finished = phase_on_cloth(path);
  arrive(path, path.end(), environment, effect);
  if (environment.forces.cloth) finish_phase(path, finished);
  effect.lost += set_off(path, environment);
  return effect;
}

Effect collide(Path& one, Grain& one_grain, Path& other, Grain& other_grain, Time time,
               double scene_restitution, const Environment& environment) {
  Effect effect;
  const Time one_anchor = one.body.time;
  const Time other_anchor = other.body.time;
  arrive(one, time, environment, effect);
  arrive(other, time, environment, effect);
  const auto& cloth = environment.forces.cloth;
  const Restitution used =
      cloth ? between_balls(since(one_anchor, one.body), one_grain, since(other_anchor, other.body),
                            other_grain, time, scene_restitution)
            : Restitution{pair_restitution(one_grain, other_grain, scene_restitution)};
  effect.impact = collide(one.body, other.body, time, environment.table, used.value);
  effect.lost += energy_lost(effect.impact, used.value);
  effect.made_elastic = used.made_elastic;
  const Vec2 normal = effect.impact.normal;
  if (cloth && cloth->ball_friction > 0) {
    effect.lost += kinetic_energy(one) + kinetic_energy(other);
    throw_balls(one, other, normal, effect.impact.impulse, cloth->ball_friction);
    effect.lost -= kinetic_energy(one) + kinetic_energy(other);
  }
  const Vec2 offset = other.body.position - one.body.position;
  const Vec2 image = nearest_image(offset, environment.table);
  nudge_apart(one.body, other.body, offset - image_shift(image, environment.table), normal);
  effect.lost += set_off(one, environment);
  effect.lost += set_off(other, environment);

  const Jitter jitter(one.body.radius + other.body.radius, environment.forces);
  const bool heaped = cloth ? jitter.drives(one, other, normal) || jitter.drives(other, one, -normal)
                            : used.value < 1 && (jitter.is_heaped(one.body, one_anchor) ||
                                                 jitter.is_heaped(other.body, other_anchor));
  if (dot(other.body.velocity - one.body.velocity, normal) < jitter.speed &&
      (heaped || meet_before(one, other, after(time, jitter.period), environment))) {
    kick(one.body, other.body, normal, jitter.speed, effect);
    effect.lost += set_off(one, environment);
    effect.lost += set_off(other, environment);
  }
  return effect;
}

Effect bounce(Path& path, Grain& grain, Wall wall, Time time, double restitution,
              const Environment& environment) {
  Effect effect;
  const Path from = path;
  const Vec2 normal = wall_normal(wall);
  const double gap = wall_gap(from.body.position, from.body.radius, wall, environment.table);
  arrive(path, time, environment, effect);
  Body& body = path.body;
  if (gap >= 0 && from.body.time < time) {
    // The speed comes from the energy and not from the time, so that an elastic ball repeats its hop exactly.
    const double start = dot(from.body.velocity, normal);
    const double speed =
        std::sqrt(std::max(start * start + 2 * dot(from.curve.acceleration, normal) * gap, 0.0));
    (is_upright(wall) ? body.position.x : body.position.y) = wall_limit(wall, body.radius, environment.table);
    if (!environment.forces.cloth)
      (is_upright(wall) ? body.velocity.x : body.velocity.y) = speed * (normal.x + normal.y);
  }
  rebound(path, from.body.time, grain, {normal, normal, {}, wall_scale(body.radius, environment.table), true},
          restitution, environment, effect, [&] { return contact_time(path, wall, environment.table); });
  return effect;
}

Effect bounce(Path& path, Grain& grain, const Piece& piece, Time time, double restitution,
              const Environment& environment) {
  Effect effect;
  const Time anchor = path.body.time;
  const Table& table = environment.table;
  arrive(path, time, environment, effect);
  Body& body = path.body;

  // Of the images of a long face, the ball has hit the one that it is nearest to.
  const Vec2 nearest = nearest_image(piece.from + piece.along * (piece.length / 2) - body.position, table);
  const int far = table.boundary == Boundary::periodic ? 1 : 0;
  Vec2 image = nearest;
  for (int y = -far; y <= far; ++y) {
    for (int x = -far; x <= far; ++x) {
      const Vec2 each = nearest + Vec2{1.0 * x, 1.0 * y};
      if (length(offset_to(piece, body.position, each, table)) <
          length(offset_to(piece, body.position, image, table)))
        image = each;
    }
  }
  Surface surface{
      .line = (piece.from - body.position) - image_shift(image, table),
      .normal = {},
      .contact_distance = piece.radius > 0 ? piece.radius + body.radius : wall_scale(body.radius, table),
      .supports = piece.length > 0};
  if (piece.length > 0) {
    const double distance = cross(piece.along, surface.line);
    surface.line = surface.normal = Vec2{-piece.along.y, piece.along.x} * (distance < 0 ? -1.0 : 1.0);
    const double error = std::abs(distance) - piece.contact_distance(body.radius);
    if (body.radius == 0)
      body.position = body.position + surface.normal * error;  // It must keep its clearance.
  } else {
    surface.normal = unit_normal(surface.line, body.velocity);
  }
  rebound(path, anchor, grain, surface, restitution, environment, effect,
          [&] { return contact_time(path, piece, image, table); });
  return effect;
}

Effect bounce(Path& path, Grain& grain, const PistonPath& piston, Time time, double restitution,
              const Environment& environment) {
  Effect effect;
  const Time anchor = path.body.time;
  const Vec2 normal = wall_normal(piston.piston.wall);
  arrive(path, time, environment, effect);
  rebound(path, anchor, grain,
          {normal, normal, piston.velocity_at(time), wall_scale(path.body.radius, environment.table)},
          restitution, environment, effect, [&] { return contact_time(path, piston); });
  return effect;
}

Effect sink(Path& path, const Pocket& pocket, Time time, const Environment& environment) {
  Effect effect{.impact = {}, .lost = kinetic_energy(path)};
  path = path_at(path, time, environment.table, environment.forces);
  const Vec2 line = pocket.center - path.body.position;
  effect.impact.normal = line == Vec2{} ? Vec2{1, 0} : line / length(line);
  return effect;
}

}  // namespace carom::detail
