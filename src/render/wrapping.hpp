#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "base/periodic.hpp"
#include "carom/camera.hpp"

// How shapes go on across the edges of a periodic table.

namespace carom::render {

/// Where balls show: a periodic table cuts them off at its edges.
inline Rect stage_of(const Table& table, const Camera& camera) {
  return table.boundary == Boundary::periodic ? camera.edges(table).within(camera.viewport) : camera.viewport;
}

/// The point's image on a periodic table; on any other, the point itself.
inline Vec2 wrapped(Vec2 point, const Table& table) {
  if (table.boundary != Boundary::periodic) return point;
  return {point.x - std::floor(point.x / table.width) * table.width,
          point.y - std::floor(point.y / table.height) * table.height};
}

/// Calls `draw` with the pixel of `position`, and of its images across the edges of a periodic table, where
/// something that reaches so many pixels from it would be on the stage.
template <class Draw>
void for_each_visible_image(const Table& table, const Camera& camera, const Rect& stage, Vec2 position,
                            double reach, Draw draw) {
  const Rect near = stage.grown(reach + 1);
  const Vec2 pixel = camera.to_pixel(position);
  detail::for_each_image({}, table, [&](Vec2 image) {
    const Vec2 shifted = pixel + camera.to_pixel_offset(detail::image_shift(image, table));
    if (near.contains(shifted)) draw(shifted);
  });
}

/// Calls `draw(from, to, share at from, share at to)` for each piece that a periodic table cuts a line into,
/// from its end back to its start, and for no more than `most`.
template <class Draw>
void for_each_piece(const Table& table, Vec2 start, Vec2 end, std::size_t most, Draw draw) {
  if (table.boundary != Boundary::periodic) {
    draw(end, start, 1.0, 0.0);
    return;
  }
  const Vec2 back = start - end;
  const auto to_edge = [](double x, double way, double size) {
    return way == 0 ? HUGE_VAL : ((way > 0 ? size : 0) - x) / way;
  };
  Vec2 at = wrapped(end, table);
  double left = 1;
  for (std::size_t piece = 0; piece < most && left > 0; ++piece) {
    const Vec2 edge{to_edge(at.x, back.x, table.width), to_edge(at.y, back.y, table.height)};
    const double step = std::min({edge.x, edge.y, left});
    const Vec2 next = at + back * step;
    if (step > 0) draw(at, next, left, left - step);
    left -= step;
    at = next;
    if (step == edge.x) at.x = back.x > 0 ? 0 : table.width;
    if (step == edge.y) at.y = back.y > 0 ? 0 : table.height;
  }
}

}  // namespace carom::render
