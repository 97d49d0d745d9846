#pragma once

#include <cmath>

#include "carom/scene.hpp"
#include "carom/vec2.hpp"

namespace carom::detail {

/// Rounds to a whole number, for |x| < 2^51, with no call into the maths library.
constexpr double nearest_whole(double x) {
  constexpr double no_fraction_bits = 0x1.8p52;
  return (x + no_fraction_bits) - no_fraction_bits;
}

/// The same place within [0, length).
inline double wrap(double x, double length) {
  if (x >= 0 && x < length) [[likely]] {
    return x;
  }
  const double rest = std::fmod(x, length);  // Exact, so the same everywhere.
  const double inside = rest < 0 ? rest + length : rest;
  return inside < length ? inside : 0;
}

inline Vec2 on_table(Vec2 position, const Table& table) {
  if (table.boundary != Boundary::periodic) return position;
  return {wrap(position.x, table.width), wrap(position.y, table.height)};
}

/// Which image of a ball is nearest, in whole tables, when the ball itself is `offset` away.
inline Vec2 nearest_image(Vec2 offset, const Table& table) {
  if (table.boundary != Boundary::periodic) return {};
  return {nearest_whole(offset.x / table.width), nearest_whole(offset.y / table.height)};
}

/// How many images on either side of the nearest one to try.
struct ImageRange {
  int columns = 1;
  int rows = 1;

  friend bool operator==(ImageRange, ImageRange) = default;
};

/// Visits the images from `least`, which is whole, up to `most`, row by row.
template <class Visit>
void for_each_image_between(Vec2 least, Vec2 most, Visit visit) {
  for (Vec2 image = least; image.y <= most.y; ++image.y) {
    for (image.x = least.x; image.x <= most.x; ++image.x) visit(image);
  }
}

/// Visits the nearest image of something that is `offset` away and, on a periodic table, those around it.
template <class Visit>
void for_each_image(Vec2 offset, const Table& table, Visit visit, ImageRange range = {}) {
  if (table.boundary != Boundary::periodic) return visit(Vec2{});
  const Vec2 nearest = nearest_image(offset, table);
  const Vec2 reach{1.0 * range.columns, 1.0 * range.rows};
  for_each_image_between(nearest - reach, nearest + reach, visit);
}

inline Vec2 image_shift(Vec2 image, const Table& table) {
  return {image.x * table.width, image.y * table.height};
}

/// The shortest way from one point to another.
inline Vec2 offset_between(Vec2 from, Vec2 to, const Table& table) {
  const Vec2 offset = to - from;
  if (2 * std::abs(offset.x) < table.width && 2 * std::abs(offset.y) < table.height) [[likely]] {
    return offset;
  }
  return offset - image_shift(nearest_image(offset, table), table);
}

}  // namespace carom::detail
