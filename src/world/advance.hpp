#pragma once

#include "carom/world.hpp"
#include "engine/engine.hpp"
#include "world/ball_registry.hpp"

namespace carom::detail {

Outcome advance(Engine& engine, BallRegistry& registry, const Advance& how_far, Marks* marks);

}  // namespace carom::detail
