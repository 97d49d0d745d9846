#pragma once

#include "engine/broadphase/contact_reach.hpp"
#include "engine/motion.hpp"

// How a run ends when it reaches none of its limits.

namespace carom::detail {

/// Balls on a periodic table may fly for ever and never meet. A run with no `until` gives up at the horizon:
/// when the fastest ball has made many laps since the last collision.
class Horizon {
 public:
  void aim(const Motion& motion, double until);
  /// After a collision, or a run.
  void reset() { time_ = infinity; }
  /// For a ball that crosses into another box. The time is worked out only once some ball is halfway.
  void watch(const Motion& motion, Slot slot, Time crossing) {
    const Vec2 flown = motion.bodies[slot].velocity * (2 * (crossing - motion.now));
    if (dot(flown, flown) >= distance_ * distance_ && time_ == infinity) set_time(motion);
  }
  [[nodiscard]] double time() const { return time_; }

 private:
  void set_time(const Motion& motion);

  double distance_ = infinity;
  double time_ = infinity;
};

/// Spares points, and balls in convoy, from crossing boxes for as long as a run asks.
bool nothing_can_meet(const Motion& motion, const ContactReach& reach);

/// Why a run with no `until` ends, once it has no collision left.
StopReason reason_for_quiet(const Motion& motion);

}  // namespace carom::detail
