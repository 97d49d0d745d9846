#pragma once

#include <cstdint>
#include <optional>

#include "engine/accelerators.hpp"
#include "engine/parallel/stride.hpp"

namespace carom::detail {

/// Decides when a stride would pay, how long it should be, and how to cut the table. Like the tuner, it goes
/// by counts and never by a clock, and no choice of its changes a result.
class TilePlanner {
 public:
  /// Gives nothing where the event loop should go on by itself. A stride holds its `log` in memory, so it is
  /// then kept short.
  std::optional<StridePlan> plan(const EngineState& state, const Tuning& tuning, const Limits& limits,
                                 bool log);
  void note_result(const Motion& motion, const StridePlan& plan, const Stride& stride, Stride::Result result);
  void end_call(const Motion& motion) { wait_until_ = motion.collisions + prelude_; }

 private:
  void watch_pace(const Motion& motion);

  double rate_ = 0;      ///< Collisions in a unit of time.
  double evidence_ = 0;  ///< The collisions from which that was taken, or 0 if it is not to be trusted.
  Time sample_start_;
  std::optional<std::uint64_t> collisions_at_sample_;

  double caution_ = 1;  ///< A factor on the halo.
  // These count collisions.
  std::uint64_t setback_ = 0;       ///< The wait after a failure.
  std::uint64_t recovered_at_ = 0;  ///< The end of that wait.
  std::uint64_t prelude_ = 0;       ///< The wait at the start of a call, once strides have been interrupted.
  std::uint64_t wait_until_ = 0;    ///< In this call.
};

}  // namespace carom::detail
