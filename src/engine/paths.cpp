#include "engine/paths.hpp"

#include "physics/shapes/pocket.hpp"

namespace carom::detail {

[[gnu::flatten, gnu::noinline]] Effect StraightPaths::hit_surface(Motion& motion, const Event& event) {
  Body& body = motion.bodies[event.ball];
  Restitution restitution;
  if (motion.inelastic) {
    const Vec2 velocity = event.partner == the_piston ? motion.piston->velocity_at(event.time) : Vec2{};
    restitution =
        against_wall(body, motion.grains[event.ball], event.time, motion.restitution_of(event.partner),
                     velocity, wall_scale(body.radius, motion.table));
  }
  const Vec2 unwrapped = body.position_at(event.time);
  Effect effect = bounce(body, motion.surface(event.partner), event.time, motion.table, restitution.value);
  effect.made_elastic = restitution.made_elastic;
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

Effect CurvedPaths::resolve(Motion& motion, const Event& event) {
  const PieceQuery pieces = motion.piece_query();
  const Environment environment{motion.table, motion.forces, pieces};
  Path path = motion.path(event.ball);
  Grain& grain = motion.grains[event.ball];
  Effect effect;
  if (is_ball(event.partner)) {
    Path other = motion.path(event.partner);
    effect = collide(path, grain, other, motion.grains[event.partner], event.time, motion.restitution,
                     environment);
    motion.set_path(event.partner, other);
  } else if (event.partner == the_transition) {
    effect = change_phase(path, environment);
  } else if (is_pocket(event.partner)) {
    effect = sink(path, motion.pockets[event.partner - first_pocket], event.time, environment);
  } else {
    effect = bounce(path, grain, motion.surface(event.partner), event.time,
                    motion.restitution_of(event.partner), environment);
  }
  motion.set_path(event.ball, path);
  motion.now = event.time;
  if (event.partner != the_transition) ++motion.collisions;
  return effect;
}

}  // namespace carom::detail
