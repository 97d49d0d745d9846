#pragma once

#include <cstdint>

#include "carom/vec2.hpp"

namespace carom::detail {

/// Random numbers with the same bits on every platform, which those of <random> do not have.
///
/// Make at most one draw in an expression: C++ leaves the order of operands and arguments open.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// SplitMix64 (Steele, Lea and Flood, 2014).
  std::uint64_t bits() {
    state_ += 0x9e3779b97f4a7c15;
    std::uint64_t z = state_;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  /// From 0 up to, but never, 1.
  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  /// From `low` to `high`.
  double uniform(double low, double high);
  /// A point within the unit circle, never its centre.
  Vec2 in_disc();
  /// A unit vector.
  Vec2 direction();
  /// Two independent normal numbers of mean 0 and variance 1: a Maxwell velocity at kT/m = 1.
  Vec2 normal();

 private:
  std::uint64_t state_;
};

/// The natural logarithm of a number above 0 and up to 1, from + - * / alone.
double log_of_fraction(double x);

}  // namespace carom::detail
