#pragma once

#include <cstdint>
#include <limits>
#include <string>

#include "carom/world.hpp"
#include "cli/run.hpp"

namespace carom::cli {

inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

/// Where a run ends. Refuses limits that would never be reached. `name` is the scene's, and `preset` may be
/// null.
Advance limits_of(const RunOptions& options, const std::string& name, const Preset* preset,
                  const World& world);

/// Whether collisions are sure never to run out.
bool collides_for_ever(const World& world);

}  // namespace carom::cli
