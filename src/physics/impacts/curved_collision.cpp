#include "physics/impacts/curved_collision.hpp"

#include <algorithm>
#include <cmath>

#include "physics/shapes/ball.hpp"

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
  const Contact contact = touch(one.body, other.body, environment.table);
  const Vec2 normal = contact.normal;
  const Sphere second{other.body, other.curve.spin};
  resolve({one.body, one.curve.spin}, &second, contact, {used.value, cloth ? cloth->ball_friction : 0},
          effect);
  effect.made_elastic = used.made_elastic;
  nudge_apart(one.body, other.body, contact.line, normal);
  effect.lost += set_off(one, environment);
  effect.lost += set_off(other, environment);

  const Jitter jitter(contact.scale, environment.forces);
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

Effect bounce(Path& path, Grain& grain, const Surface& surface, Time time, double restitution,
              const Environment& environment) {
  const Table& table = environment.table;
  const Forces& forces = environment.forces;
  const auto& cloth = forces.cloth;
  Effect effect;
  const Path from = path;
  arrive(path, time, environment, effect);
  const Contact contact =
      std::visit([&](const auto& shape) { return touch(path, from, shape, table, forces); }, surface);

  Body& body = path.body;
  const Vec2 before = body.velocity;
  const double slow = settling_speed(body.radius, table, forces.gravity);
  Restitution used{std::min(grain.restitution.value_or(1), restitution)};
  if (cloth) {
    used = against_wall(since(from.body.time, body), grain, time, restitution, contact.velocity, body.radius);
  } else if (dot(before - contact.velocity, contact.normal) <= slow && used.value < 1) {
    used = {1, true};
  }
  resolve({body, path.curve.spin}, nullptr, contact,
          {used.value, cloth ? cloth->cushion_friction : 0, cloth ? cloth->cushion_height : 0}, effect);
  effect.made_elastic = used.made_elastic;
  Body wall{.position = {}, .velocity = contact.velocity, .time = {}, .signed_mass = -1};
  nudge_apart(body, wall, contact.line, contact.normal);
  effect.lost += set_off(path, environment);

  // Hops on a floor are left to die away, until the ball settles.
  const Jitter jitter(contact.scale, forces);
  const bool hops = contact.supports && !cloth;
  const double soon = hops ? slow / forces.strength() : jitter.period;
  const bool heaped = !cloth && !hops && used.value < 1 && jitter.is_heaped(body, from.body.time);
  const auto next_contact = [&](const auto& shape) {
    return contact_time(path, shape, contact.image, table);
  };
  if (dot(contact.velocity - body.velocity, contact.normal) < jitter.speed &&
      (heaped || std::visit(next_contact, surface) < after(time, soon))) {
    kick(body, wall, contact.normal, jitter.speed, effect);
    effect.lost += set_off(path, environment);
  }
  effect.work = body.mass() * dot(body.velocity - before, contact.velocity);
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
