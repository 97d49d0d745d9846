#include "engine/contact/solver.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/time.hpp"

namespace carom::detail {

ContactSolver::ContactSolver(std::vector<double> masses, std::span<const Vec2> places,
                             std::vector<Edge> edges)
    : masses_(std::move(masses)),
      edges_(std::move(edges)),
      ldl_(places, edges_),
      stiffness_(edges_.size()),
      pushes_(edges_.size()),
      springs_(edges_.size()) {}

bool ContactSolver::solve(std::span<Demand> demands) {
  changes_.assign(masses_.size() + 1, {});
  if (std::none_of(demands.begin(), demands.end(), [](const Demand& each) { return each.excess > 0; })) {
    for (Demand& demand : demands) demand.impulse = 0;
    return true;
  }
  const double heaviest = *std::max_element(masses_.begin(), masses_.end());
  const double stiffest = 0x1p42 * heaviest;
  double stiffness = 0x1p30 * heaviest;
  double last_error = infinity;
  for (int stalls = 0, round = 0; stalls < 3 && round < 100; ++round) {
    for (std::size_t i = 0; i < demands.size(); ++i) {
      // Beyond this, the mass of the edge's lighter ball would be lost in the rounding of its springs.
      stiffness_[i] = std::min(stiffness, std::max(0x1p42 * lighter_mass(i), 0x1p6 * heaviest));
      const bool pushes = demands[i].impulse > 0 || demands[i].excess + closing(changes_, i) > 0;
      springs_[i] = pushes ? stiffness_[i] : 0;
    }
    if (!pivot(demands, 16) && !approach(demands, 0)) approach(demands, heaviest);
    double error = 0;
    double shortfall = 0;
    for (std::size_t i = 0; i < demands.size(); ++i) {
      Demand& demand = demands[i];
      const double excess = demand.excess + closing(changes_, i);
      demand.impulse = std::max(pushes_[i], 0.0);
      error = std::max(error, (demand.impulse > 0 ? std::abs(excess) : excess) / demand.tolerance);
      shortfall = std::max(shortfall, excess / demand.tolerance);
    }
    if (error <= 1) return true;
    if (stiffness == stiffest && error > 0.7 * last_error && ++stalls == 3) return shortfall <= 4;
    if (error > last_error / 16) stiffness = std::min(64 * stiffness, stiffest);
    last_error = error;
  }
  return false;
}

double ContactSolver::lighter_mass(std::size_t edge) const {
  const auto [one, other, normal] = edges_[edge];
  return other < masses_.size() ? std::min(masses_[one], masses_[other]) : masses_[one];
}

void ContactSolver::factor() {
  if (springs_ == factored_) return;
  factored_ = springs_;
  ldl_.factor(masses_, edges_, springs_);
  work_ += 8 * ldl_.blocks();
}

/// From these changes to where the `pushes_`, with the factored springs, are in balance with inertia.
void ContactSolver::find_step(const std::vector<Vec2>& changes) {
  step_.assign(changes.size(), {});
  for (std::size_t ball = 0; ball < masses_.size(); ++ball) step_[ball] = changes[ball] * -masses_[ball];
  for (std::size_t i = 0; i < edges_.size(); ++i) {
    if (springs_[i] == 0) continue;
    step_[edges_[i].one] = step_[edges_[i].one] - edges_[i].normal * pushes_[i];
    step_[edges_[i].other] = step_[edges_[i].other] + edges_[i].normal * pushes_[i];
  }
  ldl_.solve(step_);
  step_.back() = {};
  work_ += ldl_.blocks() + 4 * edges_.size();
}

/// Newton's method from the edges that have springs. It ends with a spring at each edge that pushes and at no
/// other, or gives false. It can go round in circles where a heap gives way.
bool ContactSolver::pivot(std::span<const Demand> demands, int most_steps) {
  const auto find_pushes = [&] {
    for (std::size_t i = 0; i < edges_.size(); ++i)
      pushes_[i] = demands[i].impulse + stiffness_[i] * (demands[i].excess + closing(changes_, i));
  };
  find_pushes();
  std::size_t fewest = edges_.size();
  for (int steps = 0; steps < most_steps; ++steps) {
    factor();
    find_step(changes_);
    for (std::size_t ball = 0; ball < masses_.size(); ++ball) changes_[ball] = changes_[ball] + step_[ball];
    find_pushes();
    std::size_t flips = 0;
    for (std::size_t i = 0; i < edges_.size(); ++i) {
      // An edge on the verge of pushing stays as it was, or rounding could toss it in and out for ever.
      const double verge = stiffness_[i] * demands[i].tolerance * 0x1p-20;
      if (springs_[i] > 0 ? pushes_[i] > -verge : pushes_[i] <= verge) continue;
      springs_[i] = stiffness_[i] - springs_[i];
      ++flips;
    }
    if (flips == 0) {
      // A stiff spring magnifies the rounding of its length. One more step takes that out of the impulses.
      find_step(changes_);
      for (std::size_t ball = 0; ball < masses_.size(); ++ball) changes_[ball] = changes_[ball] + step_[ball];
      for (std::size_t i = 0; i < edges_.size(); ++i)
        pushes_[i] = springs_[i] > 0 ? pushes_[i] + stiffness_[i] * closing(step_, i) : 0;
      return true;
    }
    if (flips > 4 * fewest + 8) break;
    fewest = std::min(fewest, flips);
  }
  return false;
}

/// Mehrotra's interior-point method (Nocedal and Wright, section 16.6), until `pivot` can finish. Every edge
/// has some slack and some impulse, and their product falls towards 0.
///
/// It is quickest if each edge is weighed by its own lighter ball, and surest if all have one great mass. No
/// edge gets less than `least_mass`.
bool ContactSolver::approach(std::span<const Demand> demands, double least_mass) {
  struct Pair {
    double impulse, slack;
  };
  const std::size_t count = edges_.size();
  std::vector<Pair> pairs(count);
  std::vector<Pair> steps(count);
  std::vector<double> masses(count);
  std::vector<Vec2> changes(changes_.size());
  double speed = 0;
  for (const Demand& demand : demands) speed = std::max(speed, demand.excess / 10);
  for (std::size_t i = 0; i < count; ++i) {
    masses[i] = std::max(lighter_mass(i), least_mass);
    // Near the guess, and with equal products.
    const double kick = demands[i].impulse / masses[i];
    const double larger = std::max(kick, -demands[i].excess) + speed;
    const double lesser = speed * speed / larger;
    pairs[i] = kick > -demands[i].excess && kick > 0 ? Pair{larger * masses[i], lesser}
                                                     : Pair{lesser * masses[i], larger};
  }
  const auto mean_product = [&](double length) {
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i)
      sum += (pairs[i].impulse + length * steps[i].impulse) * (pairs[i].slack + length * steps[i].slack) /
             masses[i];
    return sum / static_cast<double>(count);
  };
  // Aims at this product, allowing for the last steps' own. Gives how far the new ones can go.
  const auto aim = [&](double product) {
    for (std::size_t i = 0; i < count; ++i) {
      const auto [impulse, slack] = pairs[i];
      const double wanted = (product * masses[i] - steps[i].impulse * steps[i].slack) / impulse;
      const double excess =
          demands[i].excess + closing(changes, i) - (impulse - demands[i].impulse) / stiffness_[i];
      pushes_[i] = impulse + springs_[i] * (excess + wanted);
      steps[i].slack = wanted - slack;
    }
    find_step(changes);
    double shortest = 1;
    for (std::size_t i = 0; i < count; ++i) {
      const auto [impulse, slack] = pairs[i];
      steps[i].impulse = pushes_[i] - impulse + springs_[i] * closing(step_, i);
      steps[i].slack -= slack * steps[i].impulse / impulse;
      shortest = std::max({shortest, -steps[i].impulse / impulse, -steps[i].slack / slack});
    }
    return 1 / shortest;
  };

  std::vector<bool> pushing(count);
  for (int iteration = 0; iteration < 60; ++iteration) {
    steps.assign(count, {});
    const double product = mean_product(0);
    if (product < 0x1p-120 * speed * speed) break;
    for (std::size_t i = 0; i < count; ++i)
      springs_[i] = 1 / (pairs[i].slack / pairs[i].impulse + 1 / stiffness_[i]);
    factor();
    const double reach = aim(0);
    const double ratio = std::min(mean_product(reach) / product, 1.0);
    // A prediction that was cut short says little of the curvature.
    for (Pair& step : steps) step.slack *= reach;
    const double length = 0.995 * aim(ratio * ratio * ratio * product);
    std::size_t flips = 0;
    for (std::size_t i = 0; i < count; ++i) {
      // Of the two, the one that falls faster is bound for 0.
      const bool pushes = steps[i].impulse * pairs[i].slack > steps[i].slack * pairs[i].impulse;
      flips += pushes != pushing[i] ? 1 : 0;
      pushing[i] = pushes;
      pairs[i] = {pairs[i].impulse + length * steps[i].impulse, pairs[i].slack + length * steps[i].slack};
    }
    for (std::size_t ball = 0; ball < masses_.size(); ++ball)
      changes[ball] = changes[ball] + step_[ball] * length;
    if (flips * 128 > count || length < 0.5) continue;
    changes_ = changes;
    for (std::size_t i = 0; i < count; ++i) springs_[i] = pushing[i] ? stiffness_[i] : 0;
    if (pivot(demands, 4)) return true;
  }
  changes_ = changes;
  for (std::size_t i = 0; i < count; ++i) pushes_[i] = pushing[i] ? pairs[i].impulse : 0;
  return false;
}

}  // namespace carom::detail
