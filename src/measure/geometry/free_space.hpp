#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "carom/world.hpp"
#include "measure/geometry/gap_map.hpp"
#include "measure/geometry/region.hpp"

namespace carom::measure {

/// The obstacles and fixed balls of a world, and the work that may still be spent on them.
struct Solids {
  Solids(const World& of, const std::vector<Ball>& balls);

  const World& world;
  std::vector<Capsule> capsules;
  Budget budget;
};

/// Where a ball of one radius can go among the walls, the piston, the obstacles and the fixed balls.
///
/// The ball is taken as larger by a few times the tolerance of a contact. So a gap that it would just fit is
/// shut, and obstacles that just touch overlap by much more than rounding.
class FreeSpace {
 public:
  /// Throws `Budget::Exhausted` if the solids cross too often.
  FreeSpace(Solids& solids, double radius);

  [[nodiscard]] const std::vector<Region>& regions() const { return map_.regions; }
  /// The index of the region in which a centre lies, if any.
  [[nodiscard]] std::optional<std::uint32_t> region_at(Vec2 centre) const;
  /// The same for a ball of the world, which may touch a solid. Nothing if it has no room to move.
  [[nodiscard]] std::optional<std::uint32_t> region_of(const Ball& ball) const;
  /// For each bin of distance, the chance that a step so long, from anywhere in the region and in any
  /// direction, ends in it: the share of its pairs that an ideal gas keeps there. It is sampled, and the list
  /// ends early where too few samples are left.
  [[nodiscard]] std::vector<double> self_overlap(std::uint32_t region, double bin_width,
                                                 std::size_t bins) const;

 private:
  Table table_;
  double margin_ = 0;  ///< By which the ball is larger.
  Vec2 low_{};         ///< The corner of the map.
  GapMap map_;
};

}  // namespace carom::measure
