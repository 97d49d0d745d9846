#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "carom/scene.hpp"

namespace carom::detail {

/// Finds, among numbered items on a table, those near a place. It has about one cell for each item, none
/// narrower than `reach`, and each with a linked list of its items.
///
/// Items come and move between questions, which `OverlapIndex` does not allow. Asking a `World` instead,
/// which also predicts for each ball, took 1.7 to 1.8 times as long to scatter 200,000 discs at an area
/// fraction of 0.4.
class CellLists {
 public:
  CellLists(const Table& table, double reach, std::size_t items) : next_(items) {
    const auto count = static_cast<double>(items);
    const double side = std::max(reach, std::sqrt(table.width) * std::sqrt(table.height / count));
    const auto axis = [&](double length) {
      const int cells = static_cast<int>(std::clamp(length / side, 1.0, count));
      return Axis{cells, cells / length};
    };
    x_ = axis(table.width);
    y_ = axis(table.height);
    first_.assign(static_cast<std::size_t>(x_.cells) * static_cast<std::size_t>(y_.cells), none);
  }

  void link(std::uint32_t item, Vec2 place) {
    std::uint32_t& first = first_at(place);
    next_[item] = first;
    first = item;
  }

  /// From the place at which it was linked.
  void unlink(std::uint32_t item, Vec2 place) {
    std::uint32_t* at = &first_at(place);
    while (*at != item) at = &next_[*at];
    *at = next_[item];
  }

  /// Whether an item passes the test. All that are within reach are tried, and some others.
  template <class Test>
  [[nodiscard]] bool any_near(Vec2 place, const Test& test) const {
    const int column = x_.line_of(place.x);
    const int row = y_.line_of(place.y);
    for (int y = row - 1; y <= row + 1; ++y) {
      for (int x = column - 1; x <= column + 1; ++x) {
        for (std::uint32_t item = first_[index(x, y)]; item != none; item = next_[item]) {
          if (test(item)) return true;
        }
      }
    }
    return false;
  }

 private:
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

  struct Axis {
    int cells = 1;
    double per_length = 0;

    [[nodiscard]] int line_of(double coordinate) const {
      return static_cast<int>(std::min(coordinate * per_length, cells - 1.0));
    }
    // Cells wrap round on any table: between walls, those on the far side just hold nothing near.
    [[nodiscard]] int wrapped(int line) const { return line < 0 ? cells - 1 : line == cells ? 0 : line; }
  };

  [[nodiscard]] std::size_t index(int x, int y) const {
    const int cell = y_.wrapped(y) * x_.cells + x_.wrapped(x);
    return static_cast<std::size_t>(cell);
  }

  std::uint32_t& first_at(Vec2 place) { return first_[index(x_.line_of(place.x), y_.line_of(place.y))]; }

  Axis x_;
  Axis y_;
  std::vector<std::uint32_t> first_;
  std::vector<std::uint32_t> next_;
};

}  // namespace carom::detail
