#pragma once

#include <algorithm>
#include <cmath>

#include "carom/scene.hpp"
#include "formats/text_input.hpp"

namespace carom::formats {

/// Finds out whether the z components of some vectors are all the same, but for rounding.
class Flatness {
 public:
  void add(Vec2 in_plane, double z, Place where) {
    if (place.line == 0) first = z;
    if (place.line == 0 || std::abs(z - first) > std::abs(farthest - first)) {
      farthest = z;
      place = where;
    }
    scale_ = std::max({scale_, std::abs(in_plane.x), std::abs(in_plane.y), std::abs(z)});
  }

  [[nodiscard]] bool varies() const { return !is_rounding(farthest - first); }
  [[nodiscard]] bool is_zero() const { return is_rounding(first) && is_rounding(farthest); }

  double first = 0;
  double farthest = 0;  ///< From the first.
  Place place{};        ///< Of the farthest.

 private:
  [[nodiscard]] bool is_rounding(double z) const { return std::abs(z) <= 1e-12 * scale_; }

  double scale_ = 0;
};

}  // namespace carom::formats
