#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "carom/files.hpp"
#include "carom/picture.hpp"

namespace carom::window {

/// How the window starts.
struct Settings {
  std::optional<render::Size> size{};
  std::optional<double> density{};
  render::Look look{};  ///< Its scales are not used.
  bool trails = false;
  bool paused = false;
  std::optional<double> speed{};
  std::optional<std::size_t> balls{};  ///< For the feeder to reach.
  ReadOptions read{};                  ///< For files that are dropped on the window.
};

/// The terminal that the window was opened from.
struct Terminal {
  std::function<void(const std::string&)> print;  ///< Called from a thread of its own.
  std::function<void(const std::string&)> notify;
  std::function<bool()> interrupted;
};

/// Shows the scene until the window is closed or the terminal interrupts.
void view(const std::string& name, Scene scene, const Settings& settings, const Terminal& terminal);

}  // namespace carom::window
