#pragma once

#include <optional>

#include "carom/camera.hpp"
#include "carom/pool/table.hpp"
#include "render/display_list.hpp"
#include "render/moment.hpp"
#include "render/style.hpp"

namespace carom::render {

/// The wood with its sights, and the bed with its spots.
void draw_rails(DisplayList& frame, const pool::Geometry& shape, const Camera& camera, const Style& style);

void draw_pockets(DisplayList& frame, const Moment& moment, const Camera& camera, const Style& style);

/// Draws balls as solids and stripes with their numbers.
class PoolBalls {
 public:
  static constexpr Color ivory{245, 242, 230};
  static constexpr Color ebony{12, 12, 14};

  PoolBalls(DisplayList& frame, const Rect& stage, const Theme& theme);

  /// In pixels. Number 0 is the cue ball.
  void draw(int number, Vec2 center, double radius, Color color);

 private:
  Color shadow_;
  Layer& shadows_;
  Layer& bodies_;
  Layer& faces_;
};

}  // namespace carom::render
