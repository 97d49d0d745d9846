#pragma once

#include <vector>

#include "measure/gauge.hpp"
#include "measure/series.hpp"

namespace carom::measure {

/// Weights by speed, in bins that widen to take any speed.
class SpeedHistogram {
 public:
  void add(double speed, double weight);
  /// The probability density in 32 to 64 bins, or nothing if no ball ever moved.
  [[nodiscard]] std::optional<Curve> density() const;
  void serialize(Archive& archive) { archive(bins_, width_); }

 private:
  std::vector<double> bins_ = std::vector<double>(1024);
  double width_ = 0;
};

/// All that comes from the balls' velocities: temperatures, speeds and the mean free path.
class VelocityGauge {
 public:
  struct Wanted {
    bool temperature = false;
    bool collision_rate = false;
    bool speeds = false;
  };

  VelocityGauge() = default;
  VelocityGauge(const Census& census, Wanted wanted) : wanted_(wanted), kinds_(census.kinds.size()) {}

  static Clock clock(const World& world, const Census& census);
  void read(const Reading& reading);
  void report(Report& report) const;
  void serialize(Archive& archive) {
    archive(wanted_.temperature, wanted_.collision_rate, wanted_.speeds, kinds_, summed_speeds_, meetings_,
            has_speeds_, temperatures_, areas_, energies_, cooling_, rates_, paths_, speeds_);
  }

 private:
  struct Kind {
    double temperature = 0;  ///< At the last reading.
    Series temperatures;
    History history;
    SpeedHistogram speeds;

    void serialize(Archive& archive) { archive(temperature, temperatures, history, speeds); }
  };

  void report_temperatures(Report& report) const;
  void report_collisions(Report& report) const;
  void report_speeds(Report& report) const;

  Wanted wanted_;
  std::vector<Kind> kinds_;
  double summed_speeds_ = 0;  ///< At the last reading.
  double meetings_ = 0;
  bool has_speeds_ = false;
  History temperatures_;
  History areas_;
  History energies_;
  History cooling_;
  Series rates_;
  Series paths_;
  SpeedHistogram speeds_;
};

}  // namespace carom::measure
