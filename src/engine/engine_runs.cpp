#include <algorithm>
#include <cmath>

#include "engine/contact/jam.hpp"
#include "engine/engine.hpp"

namespace carom::detail {
namespace {

double squared_speed(const Body& body) { return dot(body.velocity, body.velocity); }

/// Whether every ball is sure to stop.
bool brakes(const Forces& forces) {
  return forces.cloth && forces.cloth->sliding_friction > 0 && forces.cloth->rolling_friction > 0;
}

}  // namespace

StopReason Engine::run(Run& run) {
  if (outdated_) rebuild();
  const Table& table = motion_.table;
  horizon_distance_ = infinity;
  if (table.boundary == Boundary::periodic && run.until == infinity && !brakes(motion_.forces)) {
    const double laps = std::max(0x1p20 / static_cast<double>(balls_ + 1), 16.0);
    horizon_distance_ = laps * std::max(table.width, table.height);
  } else {
    horizon_ = infinity;
  }

  const std::uint64_t pause = tuner_.work() + tuning_.work_per_slice;
  while (true) {
    const StopReason reason = tuning_.kernel->run_events(*this, run, std::min(pause, tuner_.next_review()));
    if (reason == StopReason::collisions || reason == StopReason::jammed) return reason;
    if (reason != StopReason::interrupted) return run_out(run);
    if (tuner_.work() >= tuner_.next_review()) {
      if (motion_.collisions == collisions_at_review_ && nothing_can_meet()) {
        outdated_ = true;
        return run_out(run);
      }
      review();
    }
    if (tuner_.work() >= pause) return reason;
  }
}

/// Ends a run that has no collision left within its limits.
StopReason Engine::run_out(const Run& run) {
  horizon_ = infinity;
  if (run.until < infinity) {
    motion_.now = later(motion_.now, {run.until, 0});
    return StopReason::time;
  }
  bool moves = false;
  for (Slot slot = 0; slot < motion_.slots() && !moves; ++slot) moves = motion_.phase(slot) != Phase::resting;
  if (!moves) return StopReason::rest;
  return motion_.table.boundary == Boundary::periodic ? StopReason::no_collision_found
                                                      : StopReason::no_more_collisions;
}

/// Spares points, and balls in convoy, from crossing boxes for as long as the run asks.
bool Engine::nothing_can_meet() const {
  if (motion_.table.boundary == Boundary::walls || furnished_ || !motion_.pockets.empty()) return false;
  const auto ends = [](const Curve& curve) { return curve.duration < infinity; };
  if (motion_.forces.gravity != Vec2{} || std::any_of(motion_.curves.begin(), motion_.curves.end(), ends))
    return false;
  if (reach().largest_radius() == 0) return true;
  const Body* leader = nullptr;
  for (const Body& body : motion_.bodies) {
    if (body.removed()) continue;
    if (leader == nullptr) leader = &body;
    if (body.velocity != leader->velocity) return false;
  }
  return true;
}

void Engine::set_horizon() {
  double fastest = 0;
  for (const Body& body : motion_.bodies) fastest = std::max(fastest, squared_speed(body));
  horizon_ = motion_.now.high + horizon_distance_ / std::sqrt(fastest);
}

bool Engine::is_jammed(const Event& event, Run& run) {
  run.jammed = find_jam(motion_, event, reach().largest_radius(),
                        [&](Vec2 point, double distance) { return listed_near(point, distance); });
  if (run.jammed.empty()) {
    next_jam_check_ = next_jam_check(motion_.collisions + 1);
    return false;
  }
  motion_.now = event.time;
  calendar_.schedule(event.ball, event.time, event.partner);
  return true;
}

}  // namespace carom::detail
