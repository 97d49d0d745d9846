#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "carom/world.hpp"
#include "measure/geometry/region.hpp"

namespace carom::measure {

/// The chambers of a table with obstacles or fixed balls: the regions that hold moving balls.
struct Survey {
  struct Space {
    /// That of its smallest ball, but with the `surface` for the mean radius. Balls that have no room to
    /// move share a space without one.
    std::optional<Region> region{};
    std::size_t balls = 0;
    double virial_area = 0;  ///< What takes the place of the area in Clausius's theorem.
    double mean_radius = 0;
    double covered_area = 0;
    bool sieved = false;  ///< Part of it is out of the reach of its larger balls.

    [[nodiscard]] bool closed() const { return region && region->closed; }
    void serialize(Archive& archive) {
      archive(region, balls, virial_area, mean_radius, covered_area, sieved);
    }
  };
  struct Member {
    BallId id = 0;
    std::uint32_t space = 0;
    double radius = 0;

    void serialize(Archive& archive) { archive(id, space, radius); }
  };

  /// Nothing for a fixed ball.
  [[nodiscard]] const Member* find(BallId id) const;
  void serialize(Archive& archive);

  std::vector<Space> spaces;    ///< From left to right. None if the obstacles are too intricate.
  std::vector<Member> members;  ///< The moving balls, by rising id.
  /// The mean free path by Santalo, pi times area over rim, if no ball can meet another.
  std::optional<double> billiard_path;
};

Survey survey_of(const World& world);

}  // namespace carom::measure
