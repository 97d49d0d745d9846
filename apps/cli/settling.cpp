#include "cli/settling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <locale>
#include <sstream>
#include <utility>
#include <vector>

namespace carom::cli {

HeapWatch::HeapWatch(const World& world, const std::string& saved)
    : world_(world),
      gravity_(std::sqrt(dot(world.gravity(), world.gravity()))),
      lap_(100 * std::max<std::uint64_t>(world.size(), 1)),
      next_look_(world.collisions() + lap_) {
  for (const BallHandle handle : world.handles()) {
    const Ball ball = world.ball(handle);
    if (ball.fixed) continue;
    diameter_ = std::max(diameter_, 2 * ball.radius);
    weight_ += ball.mass * gravity_;
  }
  if (saved.empty()) return;
  std::istringstream words(saved);
  words.imbue(std::locale::classic());
  words >> next_look_ >> calm_ >> calm_since_.time >> calm_since_.potential >> calm_since_.added;
}

std::string HeapWatch::save() const {
  return fmt::format("{} {:d} {} {} {}", next_look_, calm_, calm_since_.time, calm_since_.potential,
                     calm_since_.added);
}

bool HeapWatch::has_settled() {
  constexpr double highest_hop = 0.1;
  constexpr double most_sinking = 0.002;
  const std::vector<Vec2> velocities = world_.velocities();
  const auto is_slow = [&](Vec2 v) { return dot(v, v) < 2 * gravity_ * highest_hop * diameter_; };
  const Mark now{world_.time(), world_.potential_energy(), world_.energy_added()};
  const bool was_calm = std::exchange(calm_, std::ranges::all_of(velocities, is_slow));
  if (!calm_ || !was_calm ||
      std::abs(now.potential - calm_since_.potential) > most_sinking * weight_ * diameter_)
    calm_since_ = now;
  // Without tiny bounces there is no heap, and a full rest may yet come.
  return now.added > calm_since_.added && now.time - calm_since_.time > 10 * std::sqrt(diameter_ / gravity_);
}

StopReason HeapWatch::advance(const std::function<StopReason(const Advance&)>& step, const Advance& how_far) {
  std::uint64_t left = how_far.collisions.value_or(UINT64_MAX);
  Advance leg = how_far;
  while (true) {
    if (world_.collisions() >= next_look_) {
      settled_ = has_settled();
      if (settled_) return StopReason::rest;
      next_look_ = world_.collisions() + lap_;
      if (how_far.keep_going && !how_far.keep_going()) return StopReason::interrupted;
    }
    const std::uint64_t collisions = std::min(next_look_ - world_.collisions(), left);
    leg.collisions = collisions;
    left -= collisions;
    const StopReason reason = step(leg);
    if (reason != StopReason::collisions || left == 0) return reason;
  }
}

}  // namespace carom::cli
