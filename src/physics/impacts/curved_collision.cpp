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

/// A last rounding or two make sure that the bodies part, so they need no memory of this contact.
void nudge_apart(Body& one, Body& other, Vec2 line, Vec2 normal) {
  const bool first = other.fixed() || (!one.fixed() && one.mass() <= other.mass());
  Vec2& velocity = first ? one.velocity : other.velocity;
  for (double nudge = 0x1p-53 * (length(one.velocity) + length(other.velocity));
       nudge > 0 && dot(line, other.velocity - one.velocity) < 0; nudge *= 2) {
    velocity = velocity + normal * (first ? -nudge : nudge);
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
  set_off_under_gravity(path, environment.forces.gravity, environment.table, environment.stopped_piston,
                        environment.pieces);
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

Effect collide(Path& one, Path& other, Time time, double restitution, const Environment& environment) {
  Effect effect;
  arrive(one, time, environment, effect);
  arrive(other, time, environment, effect);
  const auto& cloth = environment.forces.cloth;
  const Contact contact = touch(one.body, other.body, environment.table);
  const Sphere second{other.body, other.curve.spin};
  resolve({one.body, one.curve.spin}, &second, contact, {restitution, cloth ? cloth->ball_friction : 0},
          effect);
  nudge_apart(one.body, other.body, contact.line, contact.normal);
  effect.lost += set_off(one, environment);
  effect.lost += set_off(other, environment);
  return effect;
}

Effect bounce(Path& path, const Surface& surface, Time time, double restitution,
              const Environment& environment) {
  const auto& cloth = environment.forces.cloth;
  Effect effect;
  const Path from = path;
  arrive(path, time, environment, effect);
  const Contact contact = std::visit(
      [&](const auto& shape) { return touch(path, from, shape, environment.table, environment.forces); },
      surface);
  Body& body = path.body;
  const Vec2 before = body.velocity;
  resolve({body, path.curve.spin}, nullptr, contact,
          {restitution, cloth ? cloth->cushion_friction : 0, cloth ? cloth->cushion_height : 0}, effect);
  Body wall{.position = {}, .velocity = contact.velocity, .time = {}, .signed_mass = -1};
  nudge_apart(body, wall, contact.line, contact.normal);
  effect.work = body.mass() * dot(body.velocity - before, contact.velocity);
  effect.lost += set_off(path, environment);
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
