#pragma once

#include "carom/error.hpp"
#include "carom/world.hpp"
#include "engine/engine.hpp"
#include "world/ball_registry.hpp"

namespace carom::detail {

/// Throws for limits that make no sense.
void check(const Advance& how_far, double now);

Outcome advance(Engine& engine, BallRegistry& registry, const Advance& how_far, Marks* marks);

}  // namespace carom::detail
