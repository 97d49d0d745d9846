#pragma once

#include <span>

#include "base/random.hpp"
#include "carom/world.hpp"
#include "scene/room.hpp"

namespace carom::detail {

/// Gives the balls random positions in the room, clear of each other and of all that is in the world.
/// False if it finds none.
bool place(const World& world, const Room& room, std::span<Ball> balls, Random& random);

}  // namespace carom::detail
