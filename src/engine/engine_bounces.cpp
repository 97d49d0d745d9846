// Collisions with walls, obstacles and the piston, and the books that are kept of any collision.

#include "engine/engine.hpp"

namespace carom::detail {

void Engine::trace(const Event& event, Traces& traces) const {
  traces.count(event, traces[bookkeeper(event)].owned());
  traces.note(event.ball, motion_.bodies[event.ball], event.time.high);
  if (is_ball(event.partner)) traces.note(event.partner, motion_.bodies[event.partner], event.time.high);
}

void Engine::replay(const Event& event, Run& run) {
  is_ball(event.partner) ? meet(event, run) : bounce(event, run);
}

void Engine::bounce(const Event& event, Run& run) {
  Body& body = motion_.bodies[event.ball];
  const Table& table = motion_.table;
  const auto restitution = [&](std::optional<double> own, Vec2 velocity, double contact_distance) {
    if (!motion_.inelastic) return Restitution{};
    return against_wall(body, motion_.grains[event.ball], event.time, own.value_or(motion_.wall_restitution),
                        velocity, contact_distance);
  };
  const double scale = wall_scale(body.radius, table);
  Restitution used;
  Impact impact;
  if (is_piece(event.partner)) {
    const Piece& piece = motion_.obstacles.piece(event.partner - first_piece);
    used = restitution(motion_.obstacles.owner(event.partner - first_piece).obstacle.restitution, {}, scale);
    const Vec2 unwrapped = body.position_at(event.time);
    impact = detail::bounce(body, piece, event.time, table, used.value);
    if (!motion_.laps.empty()) motion_.add_laps(event.ball, unwrapped - body.position);
  } else if (event.partner == the_piston && motion_.piston) {
    const Vec2 velocity = motion_.piston->velocity_at(event.time);
    used = restitution({}, velocity, scale);
    impact = detail::bounce(body, *motion_.piston, event.time, table, used.value);
    motion_.piston_work.add(-impact.impulse * dot(velocity, impact.normal));
  } else {
    used = restitution({}, {}, scale);
    impact = detail::bounce(body, as_wall(event.partner), event.time, table, used.value);
  }
  note_collision(event.ball, event.time);
  ++motion_.collisions;
  ++run.totals.wall_collisions;
  if (run.keeps_books(motion_)) book(event, body.position, impact, used, run);
}

void Engine::book(const Event& event, Vec2 place, const Impact& impact, Restitution restitution, Run& run) {
  const Body& body = motion_.bodies[event.ball];
  if (run.traces != nullptr && !(*run.traces)[bookkeeper(event)].owned()) return;
  if (restitution.value < 1) motion_.energy_lost.add(energy_lost(impact, restitution.value));
  if (restitution.made_elastic) ++run.totals.made_elastic;
  if (run.sum_impulses) {
    ImpulseSums& sums = run.totals.impulses;
    if (is_ball(event.partner)) {
      sums.virial.add(impact.impulse * (body.radius + motion_.bodies[event.partner].radius));
    } else {
      (is_piece(event.partner) ? sums.obstacles : sums.walls).add(impact.impulse);
    }
  }
  if (run.log == nullptr) return;
  const Hit hit = motion_.describe(event.partner);
  run.log->push_back(
      {.time = event.time,
       .kind = hit.kind,
       .wall = hit.wall,
       .ball = event.ball,
       .other = hit.other,
       .point = on_table(place + impact.normal * (is_pocket(event.partner) ? 0 : body.radius), motion_.table),
       .normal = impact.normal,
       .impulse = impact.impulse});
}

}  // namespace carom::detail
