#include "engine/paths.hpp"

#include "physics/shapes/pocket.hpp"

namespace carom::detail {

[[gnu::flatten, gnu::noinline]] Effect StraightPaths::hit_surface(Motion& motion, const Event& event) {
  Body& body = motion.bodies[event.ball];
  const double restitution = motion.inelastic ? motion.note_contact(event) : 1;
  const Vec2 unwrapped = body.position_at(event.time);
  const Effect effect = bounce(body, motion.surface(event.partner), event.time, motion.table, restitution);
  if (!motion.laps.empty()) motion.add_laps(event.ball, unwrapped - body.position);
  if (!motion.just_met.empty()) motion.forget_meetings(event.ball);
  return effect;
}

Event CurvedPaths::first_own_event(const Motion& motion, const Path& path, Event event) {
  event.consider(path.end(), the_transition);
  for (Partner i = 0; !path.body.fixed() && i < motion.pockets.size(); ++i)
    event.consider(contact_time(path, motion.pockets[i]), first_pocket + i);
  return event;
}

bool CurvedPaths::is_slow(const Motion& motion, const Event& event) {
  const auto arrive = [&](Slot slot) {
    return path_at(motion.path(slot), event.time, motion.table, motion.forces);
  };
  Path path = arrive(event.ball);
  Contact contact;
  if (is_ball(event.partner)) {
    const Body other = arrive(event.partner).body;
    contact = touch(path.body, other, motion.table);
    contact.velocity = other.velocity;
  } else {
    contact = std::visit(
        [&](const auto& shape) { return touch(path, Path(path), shape, motion.table, motion.forces); },
        motion.surface(event.partner));
  }
  return !(dot(path.body.velocity - contact.velocity, contact.normal) >
           2 * settling_speed(contact.scale, motion.forces));
}

Effect CurvedPaths::resolve(Motion& motion, const Event& event) {
  motion.now = event.time;
  const PieceQuery pieces = motion.piece_query();
  const Environment environment = motion.environment(pieces);
  Path path = motion.path(event.ball);
  Effect effect;
  if (is_ball(event.partner)) {
    Path other = motion.path(event.partner);
    effect = collide(path, other, event.time, motion.note_contact(event), environment);
    motion.set_path(event.partner, other);
  } else if (event.partner == the_transition) {
    effect = change_phase(path, environment);
  } else if (is_pocket(event.partner)) {
    effect = sink(path, motion.pockets[event.partner - first_pocket], event.time, environment);
  } else {
    effect = bounce(path, motion.surface(event.partner), event.time, motion.note_contact(event), environment);
  }
  motion.set_path(event.ball, path);
  if (event.partner != the_transition) ++motion.collisions;
  return effect;
}

}  // namespace carom::detail
