#pragma once

#include "carom/world.hpp"
#include "engine/engine.hpp"
#include "world/ball_registry.hpp"
#include "world/world_access.hpp"

namespace carom::detail {

Outcome advance(Engine& engine, BallRegistry& registry, const Advance& how_far, Marks* marks,
                const OnNewPaths& on_new_paths);

}  // namespace carom::detail
