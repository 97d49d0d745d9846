#pragma once

#include <cmath>

namespace carom::detail {

/// In radians, of a slope from 0 to 1, from + - * / and sqrt alone. Halving the angle twice makes the series
/// short.
inline double arctangent(double slope) {
  for (int i = 0; i < 2; ++i) slope /= 1 + std::sqrt(1 + slope * slope);
  double series = 0;
  for (int power = 25; power > 0; power -= 2) series = 1.0 / power - series * (slope * slope);
  return 4 * slope * series;
}

}  // namespace carom::detail
