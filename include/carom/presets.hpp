#pragma once

#include <span>
#include <string_view>

#include "carom/scene.hpp"

namespace carom {

/// A ready-made scene.
struct Preset {
  std::string_view name;
  std::string_view description;  ///< One line: what it is and what to watch for.
  double duration = 0;           ///< The simulated time that shows it well.
  Scene (*make)() = nullptr;
  bool shows_forces = false;  ///< It is best seen with its force chains.
};

std::span<const Preset> presets();

/// The preset of that name, or null.
const Preset* find_preset(std::string_view name);

}  // namespace carom
