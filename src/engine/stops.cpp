#include "engine/stops.hpp"

#include <algorithm>
#include <cmath>

namespace carom::detail {

void Horizon::aim(const Motion& motion, double until) {
  const Table& table = motion.table;
  const auto& cloth = motion.forces.cloth;
  const bool brakes = cloth && cloth->sliding_friction > 0 && cloth->rolling_friction > 0;
  if (table.boundary == Boundary::periodic && until == infinity && !brakes) {
    const double laps = std::max(0x1p20 / static_cast<double>(motion.balls + 1), 16.0);
    distance_ = laps * std::max(table.width, table.height);
  } else {
    *this = {};
  }
}

void Horizon::set_time(const Motion& motion) {
  double fastest = 0;
  for (const Body& body : motion.bodies) fastest = std::max(fastest, dot(body.velocity, body.velocity));
  time_ = motion.now.high + distance_ / std::sqrt(fastest);
}

bool nothing_can_meet(const Motion& motion, const ContactReach& reach) {
  if (motion.table.boundary == Boundary::walls || motion.has_obstacles() || !motion.pockets.empty() ||
      !motion.islands.empty())
    return false;
  const auto ends = [](const Curve& curve) { return curve.duration < infinity; };
  if (motion.forces.gravity != Vec2{} || std::any_of(motion.curves.begin(), motion.curves.end(), ends))
    return false;
  if (reach.largest_radius() == 0) return true;
  const Body* leader = nullptr;
  for (const Body& body : motion.bodies) {
    if (body.removed()) continue;
    if (leader == nullptr) leader = &body;
    if (body.velocity != leader->velocity) return false;
  }
  return true;
}

StopReason reason_for_quiet(const Motion& motion) {
  bool moves = false;
  for (Slot slot = 0; slot < motion.slots() && !moves; ++slot) moves = motion.phase(slot) != Phase::resting;
  if (!moves) return StopReason::rest;
  return motion.table.boundary == Boundary::periodic ? StopReason::no_collision_found
                                                     : StopReason::no_more_collisions;
}

}  // namespace carom::detail
