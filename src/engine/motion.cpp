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
  return ball.curve.acceleration == forces.gravity ? Phase::flying : Phase::sliding;
}

double Motion::unbooked_loss(Slot slot) const {
  return forces.cloth && !bodies[slot].removed() ? kinetic_energy(path(slot)) - kinetic_energy(present(slot))
                                                 : 0;
}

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
  if (forces.cloth) energy_lost.add(unbooked_loss(slot));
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
  for (Slot slot = 0; forces.gravity != Vec2{} && slot < slots(); ++slot) {
    if (bodies[slot].signed_mass > 0 && curves[slot].acceleration != forces.gravity) restart(slot, 1);
  }
}

void Motion::restart(Slot slot, double factor) {
  const Path moved = present(slot);
  if (!laps.empty()) add_laps(slot, unwrapped_position(slot, now) - moved.body.position);
  if (forces.cloth) energy_lost.add(unbooked_loss(slot));
  bodies[slot] = moved.body;
  bodies[slot].velocity = moved.body.velocity * factor;
  const Spin& spin = moved.curve.spin;
  launch(slot, {spin.x * factor, spin.y * factor, spin.z * factor});
}

void Motion::launch(Slot slot, Spin spin) {
  if (curves.empty()) return;
  Path ball{bodies[slot], {.spin = spin}};
  energy_lost.add(set_off(ball, {table, forces, piece_query()}));
  bodies[slot] = ball.body;
  curves[slot] = ball.curve;
}

void Motion::remove(Slot slot) {
  if (forces.cloth) energy_lost.add(unbooked_loss(slot));
  bodies[slot] = {};
  --balls;
  if (!curves.empty()) curves[slot] = {};
}

void Motion::set_path(Slot slot, const Path& moved) {
  if (!laps.empty()) add_laps(slot, unwrapped_position(slot, moved.body.time) - moved.body.position);
  bodies[slot] = moved.body;
  curves[slot] = moved.curve;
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
