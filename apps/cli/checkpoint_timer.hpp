#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "cli/progress.hpp"

namespace carom::cli {

/// Says when a checkpoint is due, and cuts a run into laps between which one can be taken. A meter cannot
/// be saved from within its `advance`, and a lap, unlike an interrupt, never changes where a run ends.
class CheckpointTimer {
 public:
  CheckpointTimer(double seconds, std::size_t balls)
      : seconds_(seconds), shortest_lap_(std::max<std::uint64_t>(balls, 256)), lap_(shortest_lap_) {}

  [[nodiscard]] bool due() const { return seconds_since(last_) >= seconds_; }
  void restart() { last_ = Clock::now(); }

  /// In collisions. A long lap suits the threads, and a short one the interval.
  [[nodiscard]] std::uint64_t lap() const { return lap_; }
  void note_lap(double seconds) {
    lap_ = std::clamp(seconds < seconds_ / 16 ? 2 * lap_ : lap_ / 2, shortest_lap_, 256 * shortest_lap_);
  }

 private:
  double seconds_;
  std::uint64_t shortest_lap_;
  std::uint64_t lap_;
  Clock::time_point last_ = Clock::now();
};

}  // namespace carom::cli
