#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "carom/picture.hpp"

namespace carom::window {

enum class Action : std::uint8_t {
  pause,
  step,
  faster,
  slower,
  reverse,
  reset,
  more,
  fewer,
  zoom_in,
  zoom_out,
  fit,
  arrows,
  trails,
  forces,
  colors,
  theme,
  save,
  screenshot,
  print,
  help,
  full_screen,
  cancel,
  quit,
  redraw,
};

enum class Button : std::uint8_t { left, middle, right };

// Places are in the pixels of the frame.
struct Press {
  Button button;
  Vec2 at;
};
struct Release {
  Button button;
  Vec2 at;
};
struct Motion {
  Vec2 at;
};
struct Scroll {
  double notches;
  Vec2 at;
};
struct Drop {
  std::string path;
};
using Input = std::variant<Action, Press, Release, Motion, Scroll, Drop>;

/// The window on the screen, with its keyboard and mouse. Nothing else knows of SDL2.
class Display {
 public:
  /// `size` is in the screen's points. Without a `density`, the screen's is taken. Throws
  /// `std::runtime_error` if there is no display.
  Display(std::optional<render::Size> size, std::optional<double> density);
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display();

  /// In true pixels.
  [[nodiscard]] render::Size size() const;
  [[nodiscard]] double density() const;
  [[nodiscard]] double seconds_per_frame() const;
  [[nodiscard]] bool minimized() const;

  /// The next thing that the user did, if any. It does not wait.
  std::optional<Input> poll();
  /// Paints the frame out of sight, and then shows all of it at once. The first opens the window.
  void show(const render::Image& image);
  void set_title(const std::string& title);
  void toggle_full_screen();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace carom::window
