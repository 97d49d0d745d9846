#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "carom/picture.hpp"

struct _cairo;  // NOLINT(readability-identifier-naming)

namespace carom::window {

enum class Align : std::uint8_t { left, center, right };

/// Draws the window's own things over an image of the world. Lengths are in points: pixels at a density of 1.
class Pen {
 public:
  Pen(render::Image& image, double density);

  [[nodiscard]] double width() const { return size_.width / density_; }
  [[nodiscard]] double height() const { return size_.height / density_; }

  void clip(const render::Rect& rect);
  void box(const render::Rect& rect, Color color, double corner = 0, double opacity = 1);
  void dot(Vec2 center, double radius, Color color);
  /// With round ends, and a width that may change along it.
  void line(Vec2 from, Vec2 to, double from_width, double to_width, Color color);
  void arrow(Vec2 from, Vec2 to, double width, Color color);
  /// One line of any bytes. `at` is on its baseline.
  void text(Vec2 at, std::string_view text, double size, Color color, Align align = Align::left,
            bool bold = false);

  double width_of(std::string_view text, double size, bool bold = false);
  /// Breaks text into at most `most_lines` lines. An ellipsis marks a cut.
  std::vector<std::string> lines_of(std::string_view text, double size, double width, std::size_t most_lines);

 private:
  void fill(Color color, double opacity = 1);

  render::Size size_;
  double density_;
  std::unique_ptr<_cairo, void (*)(_cairo*)> cairo_;
};

}  // namespace carom::window
