#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/shapes/piece.hpp"

namespace carom::detail {

/// A bounding volume hierarchy of the pieces of obstacles, which obstacle_search.hpp searches.
///
/// The balls have a grid, since they move and are of like sizes. Pieces stay put and crowd along curves,
/// where hundreds share a cell as wide as a ball. In a bowl of 10,000 sides a grid was measured at 33 µs a
/// collision, or 400 µs under gravity, and this tree at 1.4 and 3.7. Among even pegs the two are about equal.
class ObstacleTree {
 public:
  static constexpr std::size_t width = 4;
  static constexpr std::uint32_t leaf = 0x8000'0000;

  struct Bounds {
    Vec2 low{infinity, infinity};
    Vec2 high{-infinity, -infinity};

    void add(Vec2 point, double radius = 0) {
      low = {std::min(low.x, point.x - radius), std::min(low.y, point.y - radius)};
      high = {std::max(high.x, point.x + radius), std::max(high.y, point.y + radius)};
    }
  };

  /// Round a stretch of a curve, its width falls with the square of its length.
  struct OrientedBox {
    Vec2 axis{1, 0};
    Bounds bounds{};  ///< Of the turned points.

    [[nodiscard]] Vec2 turned(Vec2 v) const { return {dot(axis, v), cross(axis, v)}; }
  };

  /// Rounding keeps the order of numbers, so bounds that overlap still do as floats.
  struct Node {
    std::array<float, width> left{}, bottom{}, right{}, top{};
    std::array<std::uint32_t, width> children{};  ///< A node, or `leaf` plus a piece.
    std::array<std::uint32_t, width> bits{};      ///< 1, 2, 4 and so on, and 0 where there is no child.
    std::array<OrientedBox, width> boxes{};

    /// The bits of the children that overlap the bounds, with no branch.
    [[nodiscard]] std::uint32_t overlapping(const Bounds& other) const {
      const auto mask = [](float a, float b) { return a <= b ? ~0U : 0U; };
      std::uint32_t found = 0;
      for (std::size_t i = 0; i < width; ++i) {
        found |= bits[i] & mask(left[i], float(other.high.x)) & mask(float(other.low.x), right[i]) &
                 mask(bottom[i], float(other.high.y)) & mask(float(other.low.y), top[i]);
      }
      return found;
    }
  };

  struct Root {
    std::uint32_t node = 0;
    std::uint32_t first = 0;  ///< It has the pieces from this one up to the next root's.
    Bounds bounds{};
  };

  /// Takes in the pieces that were appended since, under a root of their own, which absorbs the earlier
  /// roots that are not much larger (Bentley and Saxe's logarithmic method). Removed pieces stay.
  void extend(std::span<const Piece> pieces);
  /// Puts all under one root, if enough were added to pay for that.
  void consolidate(std::span<const Piece> pieces);

  [[nodiscard]] std::span<const Root> roots() const { return roots_; }
  [[nodiscard]] const Node& node(std::uint32_t number) const { return nodes_[number]; }

 private:
  std::vector<Root> roots_;
  std::vector<Node> nodes_;
  std::uint32_t pieces_ = 0;
};

}  // namespace carom::detail
