#pragma once

#include <cstdint>

#include "base/bits.hpp"
#include "base/random.hpp"
#include "carom/scene.hpp"

namespace carom::detail {

/// A 64-bit hash of numbers, by their values and order. Saved files hold its results: it must not change.
class Hash {
 public:
  /// Each word goes through one step of SplitMix64.
  Hash& operator<<(std::uint64_t word) {
    state_ = Random(state_ ^ word).bits();
    return *this;
  }
  Hash& operator<<(std::uint32_t word) { return *this << std::uint64_t{word}; }
  /// Negative zero counts as zero: it changes no trajectory, and other programs drop its sign.
  Hash& operator<<(double number) { return *this << bits_of(number + 0.0); }
  Hash& operator<<(Vec2 vector) { return *this << vector.x << vector.y; }
  Hash& operator<<(Spin spin) { return *this << spin.x << spin.y << spin.z; }
  Hash& operator<<(Time time) { return *this << time.high << time.low; }

  [[nodiscard]] std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace carom::detail
