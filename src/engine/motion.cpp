#include "engine/motion.hpp"

#include <algorithm>
#include <cmath>

namespace carom::detail {

Hit Motion::describe(Partner partner) const {
  Hit hit{.kind = kind_of(partner)};
  if (is_ball(partner)) {
    hit.other = partner;
  } else if (is_piece(partner)) {
    hit.other = obstacles.owner(partner - first_piece).handle.id;
  } else if (is_pocket(partner)) {
    hit.other = partner - first_pocket;
  } else {
    hit.wall = partner == the_piston && piston ? piston->piston.wall : as_wall(partner);
  }
  return hit;
}

std::vector<Slot> Motion::all_balls() const {
  std::vector<Slot> all;
  for (Slot slot = 0; slot < slots(); ++slot) {
    if (!bodies[slot].removed()) all.push_back(slot);
  }
  return all;
}

Path Motion::present(Slot slot) const {
  if (!curves.empty()) return path_at(path(slot), now, table, forces);
  Path moved = path(slot);
  move_anchor(moved.body, now, table);
  return moved;
}

Phase Motion::phase(Slot slot) const {
  const Path ball = path(slot);
  if (forces.cloth) return phase_on_cloth(ball);
  if (ball.body.velocity == Vec2{} && ball.curve.acceleration == Vec2{}) return Phase::resting;
  return ball.curve.acceleration == forces.gravity && !islands.contains(slot) ? Phase::flying
                                                                              : Phase::sliding;
}

Effect Motion::unbooked(Slot slot) const {
  if (bodies[slot].removed()) return {};
  const Path ball = path(slot);
  if (forces.cloth) return {.lost = kinetic_energy(ball) - kinetic_energy(present(slot))};
  if (!islands.contains(slot)) return {};
  const double wait = now - ball.body.time;
  const Vec2 way = (ball.body.velocity + ball.curve.acceleration * (wait / 2)) * wait;
  const double work = piston ? -lasting_force(slot, the_piston).value_or(0) * wait *
                                   dot(piston->velocity_at(ball.body.time), wall_normal(piston->piston.wall))
                             : 0;
  return {.lost = work - ball.body.mass() * dot(ball.curve.acceleration - forces.gravity, way), .work = work};
}

void Motion::book(Slot slot) {
  if (!forces.any()) return;
  const Effect effect = unbooked(slot);
  if (effect.lost != 0) energy_lost.add(effect.lost);
  if (effect.work != 0) piston_work.add(effect.work);
}

double Motion::note_contact(const Event& event) {
  const double value = restitution_between(event.ball, event.partner);
  if (value == 1) return 1;
  const double radius = bodies[event.ball].radius;
  Vec2 relative = velocity(event.ball, event.time);
  double scale = wall_scale(radius, table);
  if (is_ball(event.partner)) {
    relative = relative - velocity(event.partner, event.time);
    scale = radius + bodies[event.partner].radius;
  } else if (is_piece(event.partner)) {
    scale = obstacles.piece(event.partner - first_piece).solid().scale(radius, table);
  } else if (event.partner == the_piston && piston) {
    relative = relative - piston->velocity_at(event.time);
  }
  const auto note = [&](Slot slot) {
    if (!bodies[slot].fixed())
      grains[slot].note_contact(event.time - bodies[slot].time, relative, scale, value);
  };
  note(event.ball);
  if (is_ball(event.partner)) note(event.partner);
  return value;
}

std::optional<double> Motion::lasting_force(Slot slot, Partner partner) const {
  const auto member = islands.find(slot);
  if (member == islands.end()) return std::nullopt;
  const std::vector<Partner>& partners = member->second.partners;
  const auto found = std::find(partners.begin(), partners.end(), partner);
  return found == partners.end() ? std::nullopt
                                 : std::optional(member->second.forces[found - partners.begin()]);
}

std::vector<Slot> Motion::leave_island(Slot slot) {
  std::vector<Slot> woken;
  const auto wake = [&](Slot ball, IslandMember& member) {
    const auto found = std::find(member.partners.begin(), member.partners.end(), slot);
    if (found == member.partners.end()) return;
    member.forces.erase(member.forces.begin() + (found - member.partners.begin()));
    member.partners.erase(found);
    member.end = now;
    woken.push_back(ball);
  };
  if (bodies[slot].fixed()) {
    for (auto& member : islands) wake(member.first, member.second);
  }
  for (const Partner partner : lasting_partners(slot)) {
    if (const auto member = islands.find(partner); member != islands.end()) wake(partner, member->second);
  }
  return woken;
}

Environment Motion::environment(const PieceQuery& pieces) const {
  const bool stopped = piston && piston->speed_at(now) == 0;
  return {table, forces, pieces, stopped ? piston_now() : std::nullopt};
}

double Motion::set_off(Path& path) const { return detail::set_off(path, environment(piece_query())); }

PieceQuery Motion::piece_query() const {
  return [this](Vec2 position, double distance) {
    std::vector<Piece> pieces;
    for (const ObstacleSet::Touch& touch : obstacles.near(position, distance)) {
      pieces.push_back(obstacles.piece(touch.piece));
    }
    return pieces;
  };
}

void Motion::append(const Ball& ball) {
  bodies.emplace_back();
  ++balls;
  if (table.boundary == Boundary::periodic) laps.emplace_back();
  if (inelastic) grains.emplace_back();
  if (forces.any()) curves.emplace_back();
  place(slots() - 1, ball);
}

void Motion::place(Slot slot, const Ball& ball) {
  const Vec2 there = on_table(ball.position, table);
  if (!laps.empty()) {
    if (there == position(slot, now)) {
      add_laps(slot, unwrapped_position(slot, now) - there);
    } else {
      laps[slot] = {};
    }
  }
  book(slot);
  islands.erase(slot);
  bodies[slot] = make_body(ball, there, now);
  launch(slot, ball.spin);
  allow_restitution(ball.restitution);
  if (inelastic) grains[slot] = {ball.restitution, 0};
}

void Motion::scale_velocities(double factor) {
  for (Slot slot = 0; slot < slots(); ++slot) {
    if (bodies[slot].signed_mass > 0) restart(slot, factor);
  }
  just_met.clear();
}

void Motion::release_supported() {
  for (Slot slot = 0; (forces.gravity != Vec2{} || !islands.empty()) && slot < slots(); ++slot) {
    const bool supported = forces.gravity != Vec2{} && curves[slot].acceleration != forces.gravity;
    if (bodies[slot].signed_mass > 0 && (supported || islands.contains(slot))) restart(slot, 1);
  }
}

void Motion::restart(Slot slot, double factor) {
  Path moved = present(slot);
  moved.body.velocity = moved.body.velocity * factor;
  Spin& spin = moved.curve.spin;
  spin = {spin.x * factor, spin.y * factor, spin.z * factor};
  relaunch(slot, moved);
}

void Motion::move(Slot slot, const Path& moved) {
  book(slot);
  if (!just_met.empty()) forget_meetings(slot);
  set_path(slot, moved);
}

void Motion::relaunch(Slot slot, const Path& moved) {
  move(slot, moved);
  islands.erase(slot);
  launch(slot, moved.curve.spin);
}

void Motion::launch(Slot slot, Spin spin) {
  if (curves.empty()) return;
  Path ball{bodies[slot], {.spin = spin}};
  energy_lost.add(set_off(ball));
  bodies[slot] = ball.body;
  curves[slot] = ball.curve;
}

void Motion::remove(Slot slot) {
  book(slot);
  islands.erase(slot);
  bodies[slot] = {};
  --balls;
  if (!curves.empty()) curves[slot] = {};
}

void Motion::set_path(Slot slot, const Path& moved) {
  if (!laps.empty()) add_laps(slot, unwrapped_position(slot, moved.body.time) - moved.body.position);
  bodies[slot] = moved.body;
  if (!curves.empty()) curves[slot] = moved.curve;
}

void Motion::set_restitution(double of_balls, double of_walls) {
  if (of_balls < 1 || of_walls < 1) allow_restitution(of_balls);
  restitution = of_balls;
  wall_restitution = of_walls;
}

void Motion::allow_restitution(std::optional<double> value) {
  if (!value || inelastic) return;
  inelastic = true;
  grains.reserve(bodies.capacity());
  grains.resize(bodies.size());
}

void Motion::compact() {
  std::vector<Slot> moved(bodies.size());
  Slot kept = 0;
  for (Slot slot = 0; slot < slots(); ++slot) {
    if (bodies[slot].removed()) continue;
    moved[slot] = kept;
    bodies[kept] = bodies[slot];
    if (!laps.empty()) laps[kept] = laps[slot];
    if (inelastic) grains[kept] = grains[slot];
    if (!curves.empty()) curves[kept] = curves[slot];
    ++kept;
  }
  bodies.resize(kept);
  if (!laps.empty()) laps.resize(kept);
  if (inelastic) grains.resize(kept);
  if (!curves.empty()) curves.resize(kept);
  std::map<Slot, Slot> meetings;
  for (const auto& pair : just_met) meetings[moved[pair.first]] = moved[pair.second];
  just_met.swap(meetings);
  for (auto& member : std::exchange(islands, {})) {
    for (Partner& partner : member.second.partners) partner = is_ball(partner) ? moved[partner] : partner;
    islands[moved[member.first]] = std::move(member.second);
  }
}

void Motion::add_laps(Slot slot, Vec2 shift) {
  const auto add = [](std::int32_t& count, double tables) {
    const auto whole = static_cast<std::int64_t>(std::fmod(nearest_whole(tables), 0x1p32));
    count = static_cast<std::int32_t>(count + whole);
  };
  add(laps[slot].x, shift.x / table.width);
  add(laps[slot].y, shift.y / table.height);
}

void Motion::remember_meeting(Slot a, Slot b) {
  if (!bodies[a].fixed()) just_met[a] = b;
  if (!bodies[b].fixed()) just_met[b] = a;
}

void Motion::forget_meetings(Slot slot) {
  if (bodies[slot].fixed()) {
    for (auto entry = just_met.begin(); entry != just_met.end();) {
      entry = entry->second == slot ? just_met.erase(entry) : std::next(entry);
    }
  } else if (const auto entry = just_met.find(slot); entry != just_met.end()) {
    just_met.erase(entry->second);
    just_met.erase(entry);
  }
}

}  // namespace carom::detail
