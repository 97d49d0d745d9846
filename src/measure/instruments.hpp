#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "measure/chambers.hpp"
#include "measure/displacement.hpp"
#include "measure/pressure.hpp"
#include "measure/structure.hpp"
#include "measure/velocities.hpp"

namespace carom::measure {

bool wants(const Measure& what, Quantity quantity);

/// The gauges of one measurement, each with its clock, from the end of the warm-up on.
class Instruments {
 public:
  Instruments() = default;
  Instruments(const World& world, const Census& census, const Measure& what);

  /// When the next gauge is due.
  [[nodiscard]] double next() const;
  /// The times at which the pressure gauge alone is due, up to so many, and last when the next gauge is, or
  /// `end`.
  [[nodiscard]] std::vector<double> pressure_ticks(double end, std::size_t most) const;
  /// Whether `hear` must get every collision.
  [[nodiscard]] bool listens() const;
  void hear(std::span<const Collision> batch, const Census& census);
  void count(const Tally& more);
  /// For one of those times, which the world may have passed if its temperature and its room are constant.
  void tick_pressure(const World& world, const Census& census);
  /// Reads the gauges that are due. The world must have had all collisions of its present time.
  void tick(const World& world, const Census& census);
  /// Takes a last reading, so call it on a copy.
  Measurements finish(const World& world, const Census& census, bool jammed);
  void serialize(Archive& archive);

 private:
  template <class Gauge>
  struct Timed {
    Gauge gauge;
    Clock clock;

    void serialize(Archive& archive) { archive(gauge, clock); }
  };

  /// Calls `visit(gauge, clock)` for each gauge in use.
  template <class Gauges, class Visit>
  static void each(Gauges& gauges, const Visit& visit) {
    std::apply([&](auto&... timed) { ((timed ? visit(timed->gauge, timed->clock) : void()), ...); }, gauges);
  }

  template <class... Gauge>
  using Set = std::tuple<std::optional<Timed<Gauge>>...>;

  double start_ = 0;
  Tally total_;
  Set<PressureGauge, ChamberGauge, VelocityGauge, PairGauge, DisplacementGauge, Psi6Gauge> gauges_;
};

}  // namespace carom::measure
