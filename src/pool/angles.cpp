// Angles in degrees, from + - * / and sqrt alone.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/arctangent.hpp"
#include "carom/error.hpp"
#include "carom/pool/shot.hpp"
#include "validate/checks.hpp"

namespace carom::pool {

constexpr double radians_a_degree = std::numbers::pi / 180;

double aim(Vec2 from, Vec2 to) {
  const Vec2 line = to - from;
  if (line == Vec2{}) return 0;
  const double across = std::abs(line.x);
  const double up = std::abs(line.y);
  const double off_axis = detail::arctangent(std::min(up, across) / std::max(up, across)) / radians_a_degree;
  const double acute = up <= across ? off_axis : 90 - off_axis;
  const double angle = line.x < 0 ? 180 - acute : acute;
  return line.y < 0 ? -angle : angle;
}

// Whole quarter turns come off exactly, so a stroke along an axis stays on it. Taylor's series does the rest.
Vec2 direction(double angle) {
  if (!std::isfinite(angle)) throw Error("angle is " + detail::shown(angle) + "; give a number of degrees");
  const double turn = std::fmod(angle, 360.0);
  const int quarters = static_cast<int>((turn + 405) / 90) - 4;
  const double x = (turn - 90 * quarters) * radians_a_degree;
  Vec2 unit{1, 1};
  for (int n = 18; n > 0; n -= 2) {
    unit = {1 - unit.x * (x * x) / (n * (n - 1)), 1 - unit.y * (x * x) / (n * (n + 1))};
  }
  unit.y *= x;
  for (int i = 0; i < (quarters + 4) % 4; ++i) unit = {0 - unit.y, unit.x};
  return unit;
}

}  // namespace carom::pool
