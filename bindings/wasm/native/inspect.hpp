#pragma once

#include <string>

#include "carom/world.hpp"

namespace carom::wasm {

/// Advances through the next collision and takes it apart, as the JSON of a `Contact` in src/sandbox.ts.
/// Gives "null" if there is none, and for a ball that drops into a pocket.
std::string inspect_next_collision(World& world);

}  // namespace carom::wasm
