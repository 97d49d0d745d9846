#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "base/huge_vector.hpp"
#include "base/scene_view.hpp"

namespace carom::detail {

/// Finds the overlaps among numbered discs at rest, in linear time for any mix of sizes. Each octave of radii
/// has a hashed grid of its own, and a disc looks into its own grid and the coarser ones.
///
/// The engine's `Grid` lists a large ball along its rim, and so misses a disc that lies inside another.
/// Asking `Grid::near` for each of 200,000 discs was as quick for equal ones, but took 3.7 times as long
/// beside one of 1,000 times the radius. It also needs a `Motion`: 83 bytes a ball with its cells, and this
/// index 7 to 10.
class OverlapIndex {
 public:
  /// Gets two indices, the lower first, and the shortest way from the first centre to the second.
  using Visitor = std::function<bool(std::size_t, std::size_t, Vec2)>;

  /// Visits each pair that touches or overlaps once, until `visit` returns false. Points never pair up.
  static void for_each_pair(const Table& table, const LazyList<Disc>& discs, const Visitor& visit);

  /// Where the discs will be put. If evenly over the table, there is about one cell for each.
  enum class Spread : std::uint8_t { as_given, even };
  /// Starts empty, with room for these finite discs.
  OverlapIndex(const Table& table, const LazyList<Disc>& discs, Spread spread);

  // From here on, centres are wrapped onto a periodic table, and only a question may be about a point.

  void insert(std::size_t item, Disc disc) {
    std::uint32_t& first = first_beside(disc);
    next_[item] = first;
    first = static_cast<std::uint32_t>(item);
  }

  /// From the place at which it was inserted.
  void erase(std::size_t item, Disc disc) {
    std::uint32_t* link = &first_beside(disc);
    while (*link != item) link = &next_[*link];
    *link = next_[item];
  }

  /// Whether an item passes the test. All that touch the disc and are no smaller are tried, and some others.
  template <class Test>
  [[nodiscard]] bool any_near(Disc disc, const Test& test) const {
    return any_around(disc, [&](std::size_t item, const Level&, Cell) { return test(item); });
  }

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};
  using Cell = std::array<std::int64_t, 2>;  ///< A column and a row.

  struct Axis {
    double cell = 0;
    std::int64_t count = 0;  ///< Cells across a periodic table; else 0.

    [[nodiscard]] std::int64_t index(double x) const {
      const double cells = x / cell;
      const auto whole = static_cast<std::int64_t>(cells);  // std::floor may be a slow call.
      return count > 0 ? std::min(whole, count - 1) : whole - (cells < static_cast<double>(whole) ? 1 : 0);
    }
    /// A lone cell is not its own neighbour.
    [[nodiscard]] std::int64_t wrapped(std::int64_t index) const {
      return count < 3 ? index : index < 0 ? count - 1 : index == count ? 0 : index;
    }
  };
  struct Level {
    double max_radius = 0;
    Axis x;
    Axis y;
    /// From one row to the next, in 2^-32 buckets. Cells side by side stay side by side in memory.
    std::uint64_t row_step = 0;
    HugeVector<std::uint32_t> firsts;  ///< Of each bucket's linked list.

    [[nodiscard]] Cell cell_of(Vec2 centre) const { return {x.index(centre.x), y.index(centre.y)}; }
    [[nodiscard]] std::size_t bucket(Cell cell) const {
      const std::uint64_t row_start = (static_cast<std::uint64_t>(cell[1]) * row_step) >> 32U;
      return static_cast<std::size_t>((row_start + static_cast<std::uint64_t>(cell[0])) &
                                      (firsts.size() - 1));
    }
  };

  std::uint32_t& first_beside(Disc disc) {
    Level* level = levels_.data();
    while (level->max_radius < disc.radius) ++level;
    return level->firsts[level->bucket(level->cell_of(disc.centre))];
  }

  /// The test also gets the level and the cell that are being searched.
  template <class Test>
  [[nodiscard]] bool any_around(Disc disc, const Test& test) const {
    for (const Level& level : levels_) {
      if (level.max_radius < disc.radius) continue;
      const auto [column, row] = level.cell_of(disc.centre);
      const std::int64_t columns[] = {level.x.wrapped(column - 1), column, level.x.wrapped(column + 1)};
      for (const std::int64_t y : {level.y.wrapped(row - 1), row, level.y.wrapped(row + 1)}) {
#pragma GCC unroll 3
        for (const std::int64_t x : columns) {
          for (std::uint32_t item = level.firsts[level.bucket({x, y})]; item != none; item = next_[item]) {
            if (test(item, level, Cell{x, y})) return true;
          }
        }
      }
    }
    return false;
  }

  std::vector<Level> levels_;  ///< Finest first.
  HugeVector<std::uint32_t> next_;
};

}  // namespace carom::detail
