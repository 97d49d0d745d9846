#include "base/random.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace carom::detail {

double Random::uniform(double low, double high) { return std::min(high, low + (high - low) * uniform()); }

Vec2 Random::in_disc() {
  while (true) {
    const double x = 2 * uniform() - 1;
    const double y = 2 * uniform() - 1;
    const double square = x * x + y * y;
    if (square > 0 && square < 1) return {x, y};
  }
}

Vec2 Random::direction() {
  const Vec2 point = in_disc();
  return point / std::sqrt(dot(point, point));
}

// The polar method (Marsaglia and Bray, 1964).
Vec2 Random::normal() {
  const Vec2 point = in_disc();
  const double square = dot(point, point);
  return point * std::sqrt(-2 * log_of_fraction(square) / square);
}

// ln x = 2 (z + z^3/3 + z^5/5 + ...) with z = (x - 1) / (x + 1). Within a factor of sqrt 2 of x = 1,
// the terms after the eleventh are below rounding.
double log_of_fraction(double x) {
  int doublings = 0;
  for (; x < std::numbers::sqrt2 / 2; x *= 2) ++doublings;
  const double z = (x - 1) / (x + 1);
  double series = 0;
  for (int power = 21; power > 0; power -= 2) series = series * (z * z) + 1.0 / power;
  return 2 * z * series - doublings * std::numbers::ln2;
}

}  // namespace carom::detail
