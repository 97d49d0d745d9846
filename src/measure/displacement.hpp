#pragma once

#include <array>
#include <memory>
#include <vector>

#include "measure/gauge.hpp"

namespace carom::measure {

/// The mean squared displacement over lags of 2 and 3 times each power of two of the first step, from many
/// origins. As the clock slows, the short lags are closed, so that only a few looks are remembered.
class DisplacementGauge {
 public:
  DisplacementGauge() = default;
  DisplacementGauge(const World& world, const Census& census);

  static Clock clock(const World& world, const Census& census);
  void read(const Reading& reading);
  void report(Report& report) const;
  void serialize(Archive& archive) {
    archive(start_, first_step_, movers_, cut_short_, stride_, mean_squared_speed_, steps_, first_look_,
            levels_);
  }

 private:
  using Look = std::shared_ptr<const std::vector<Vec2>>;
  /// Takes a look once in `spacing`.
  struct Level {
    double spacing = 0;
    std::array<Look, 3> looks{};  ///< The latest first.
    std::array<double, 2> sums{};
    std::array<double, 2> origins{};

    void add(const Look& look);
    void serialize(Archive& archive) { archive(spacing, looks, sums, origins); }
  };

  [[nodiscard]] Look look_at(const World& world, const Census& census) const;

  double start_ = 0;
  double first_step_ = 0;
  std::size_t movers_ = 0;  ///< At the start.
  bool cut_short_ = false;
  std::size_t stride_ = 1;  ///< Of the balls that are followed.
  double mean_squared_speed_ = 0;
  double steps_ = 0;  ///< The time so far, in first steps.
  Look first_look_;
  std::vector<Level> levels_;
};

}  // namespace carom::measure
