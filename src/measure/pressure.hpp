#pragma once

#include "measure/gauge.hpp"
#include "measure/series.hpp"

namespace carom::measure {

/// The pressure on a bare table and the mean temperature, from sums that the world keeps anyway. It reads all
/// balls only while the energy changes, and then once in several collisions a ball.
class PressureGauge {
 public:
  PressureGauge() = default;
  PressureGauge(const World& world, bool with_pressure);

  static Clock clock(const World& world, const Census& census);
  void read(const Reading& reading);
  void report(Report& report) const;
  void serialize(Archive& archive) {
    archive(with_pressure_, room_, first_room_, temperature_, first_temperature_, known_temperature_,
            known_gain_, hits_since_known_, temperatures_, on_walls_, virial_);
  }

  /// As the energy account has it. An edit to the world makes it differ from the world's.
  [[nodiscard]] double temperature() const { return temperature_; }

 private:
  void follow_temperature(const Reading& reading);
  void report_pressure(Report& report) const;

  bool with_pressure_ = false;
  Room room_;
  Room first_room_;
  double temperature_ = 0;
  double first_temperature_ = 0;
  double known_temperature_ = 0;  ///< When all balls were last read.
  double known_gain_ = 0;         ///< The piston's work less the losses, then.
  double hits_since_known_ = 0;
  Series temperatures_;
  Series on_walls_;
  Series virial_;
};

}  // namespace carom::measure
