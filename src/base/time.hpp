#pragma once

#include <limits>

#include "carom/scene.hpp"

// Arithmetic on two-word times. Every Time is normalised: `high` is the double nearest to the sum.

namespace carom {

constexpr bool operator<(Time a, Time b) { return a.high < b.high || (a.high == b.high && a.low < b.low); }

/// Swapping the two times changes only the sign of the result.
constexpr double operator-(Time a, Time b) { return (a.high - b.high) + (a.low - b.low); }

/// Knuth's two-sum recovers what the first addition rounded away.
constexpr Time operator+(Time time, double delay) {
  const double sum = time.high + delay;
  const double taken = sum - time.high;
  const double rest = ((time.high - (sum - taken)) + (delay - taken)) + time.low;
  const double high = sum + rest;
  return {high, rest - (high - sum)};
}

namespace detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr Time never{infinity, 0};

/// A time this late or later stands for never. Speeds that would take longer are close to underflow.
inline constexpr double forever = 1e100;

constexpr Time after(Time time, double delay) {
  if (!(delay < forever)) return never;
  const Time sum = time + delay;
  return sum.high < forever ? sum : never;
}

constexpr Time later(Time a, Time b) { return a < b ? b : a; }

}  // namespace detail
}  // namespace carom
