#pragma once

#include <span>
#include <vector>

#include "carom/error.hpp"
#include "carom/world.hpp"
#include "engine/engine.hpp"
#include "engine/parallel/tile_planner.hpp"
#include "world/ball_registry.hpp"

namespace carom::detail {

/// Times at which to take stock during one advance. That equals a call for each, but lets strides span them.
struct Marks {
  static constexpr std::size_t most = 512;  ///< Each tile keeps books for each.
  std::span<const double> times;            ///< Rising, and before `until`.
  std::vector<Outcome> legs{};  ///< One for each that was passed. The call's own outcome has the rest.
};

/// Throws for limits that make no sense.
void check(const Advance& how_far, double now);

Outcome advance(Engine& engine, BallRegistry& registry, TilePlanner& planner, const Advance& how_far,
                Marks* marks);

}  // namespace carom::detail
