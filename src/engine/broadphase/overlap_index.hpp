#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "base/huge_vector.hpp"
#include "base/scene_view.hpp"
#include "carom/scene.hpp"
#include "carom/vec2.hpp"

namespace carom::detail {

/// Finds the overlaps among discs at rest, in linear time for any mix of sizes. Each octave of radii has
/// a hashed grid of its own, and a disc looks into its own grid and the coarser ones.
class OverlapIndex {
 public:
  /// Gets two indices, the lower first, and the shortest way from the first centre to the second.
  using Visitor = std::function<bool(std::size_t, std::size_t, Vec2)>;

  /// The discs are finite, and must outlive the index unchanged.
  OverlapIndex(const Table& table, LazyList<Disc> discs);

  /// Visits each pair that touches or overlaps once, until `visit` returns false. Points never pair up.
  void for_each_pair(const Visitor& visit) const;

 private:
  struct Axis {
    double cell = 0;
    std::int64_t count = 0;  ///< Cells across a periodic table; else 0.

    [[nodiscard]] std::int64_t index(double x) const;
    [[nodiscard]] std::int64_t step(std::int64_t index, int by) const;
  };
  struct Level {
    double max_radius = 0;
    Axis x;
    Axis y;
    HugeVector<std::uint32_t> ends;  ///< Where each bucket ends in `members`.
    HugeVector<std::uint32_t> members;

    [[nodiscard]] std::size_t bucket(std::int64_t column, std::int64_t row) const;
  };

  void fill(Level& level, int octave, std::size_t count, double min_cell) const;
  [[nodiscard]] bool visit_level(std::size_t index, Disc disc, const Level& level, bool own,
                                 const Visitor& visit) const;

  Table table_;
  LazyList<Disc> discs_;
  std::vector<Level> levels_;  ///< Finest first.
};

}  // namespace carom::detail
