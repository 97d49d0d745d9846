// Closed formulas for a quartic lose half their digits near a double root, which every graze is, and need
// cube roots. So the solver finds the stretches on which the distance only falls, and searches those. It
// works with the vectors themselves: the coefficients would cancel where the balls start far apart.

#include "physics/paths/roots.hpp"

#include <algorithm>
#include <cmath>

#include "physics/paths/path.hpp"

namespace carom::detail {
namespace {

struct Sample {
  double value = 0;
  double step = 0;  ///< Newton's, towards the root.
};

/// The root of a function that is positive at `low`, not at `high`, and monotonic between. Newton's method
/// does the work, and bisection whenever that leaves the bracket or fails to halve its step.
template <class Function>
double falling_root(double low, double high, Function function) {
  double t = low;
  double last_step = infinity;
  double step_before = infinity;
  while (true) {
    const Sample sample = function(t);
    (sample.value > 0 ? low : high) = t;
    double next = t + sample.step;
    if (next >= low && next <= high && std::abs(sample.step) <= 0x1p-44 * t) return next;
    if (!(next > low && next < high && 2 * std::abs(sample.step) < step_before))
      next = low + (high - low) / 2;
    if (!(next > low && next < high)) return low;
    step_before = last_step;
    last_step = std::abs(next - t);
    t = next;
  }
}

/// f(t) = |r + u t + a t²/2|² − s² and its derivatives.
class Quartic {
 public:
  Quartic(const Sweep& sweep, double s)
      : r_(sweep.r),
        u_(sweep.u),
        a_(sweep.a),
        s_(s),
        gap_(dot(r_, r_) - s * s),
        first_slope_(sweep.approach_is_rounding ? 0 : dot(r_, u_)) {}

  [[nodiscard]] double value(double t) const {
    const Vec2 moved = moved_by(t);
    // Near contact, a small step would be lost in the rounding of r.
    return gap_ < 3 * s_ * s_ ? gap_ + dot(moved, r_ * 2 + moved) : dot(r_ + moved, r_ + moved) - s_ * s_;
  }

  /// f'/2.
  [[nodiscard]] double slope(double t) const {
    const Vec2 moved = moved_by(t);
    return gap_ < 3 * s_ * s_ ? first_slope_ + (dot(r_, a_) * t + dot(moved, u_ + a_ * t))
                              : dot(r_ + moved, u_ + a_ * t);
  }

  /// Where the slope, monotonic between the two times, changes its sign.
  [[nodiscard]] double turning_point(double low, double high, double sign_at_low) const {
    return falling_root(low, high, [&](double t) {
      const Vec2 velocity = u_ + a_ * t;
      const double here = slope(t);
      return Sample{here * sign_at_low, -here / (dot(velocity, velocity) + dot(r_ + moved_by(t), a_))};
    });
  }

  /// The root on a falling stretch. The steps are those for the distance, which is straighter than its
  /// square.
  [[nodiscard]] double entry(double low, double high) const {
    if (value(low) <= 0) return low;
    return falling_root(low, high, [&](double t) {
      const double here = value(t);
      const double distance = std::sqrt(std::max(here + s_ * s_, 0.0));
      return Sample{here, -here / slope(t) * (distance / (distance + s_))};
    });
  }

  [[nodiscard]] bool is_inside(double t) const { return value(t) < -2 * graze * s_ * s_; }

 private:
  [[nodiscard]] Vec2 moved_by(double t) const { return (u_ + a_ * (t / 2)) * t; }

  Vec2 r_;
  Vec2 u_;
  Vec2 a_;
  double s_;
  double gap_;
  double first_slope_;
};

/// Whether some line parts the whole path from the disc. This settles most pairs.
bool stays_clear(const Sweep& sweep, double s, double within) {
  const auto [r, u, a, ignored] = sweep;
  const double distance = length(r);
  const double closing = (std::min(dot(r, u), 0.0) + std::min(dot(r, a), 0.0) * (within / 2)) * within;
  if (distance > s && distance * (distance - s) + closing > 0) return true;
  const double first_miss = cross(u, r);
  const double last_miss = first_miss + cross(u, a) * (within / 2) * within;
  const double width = s * length(u);
  return std::min(first_miss, last_miss) > width || std::max(first_miss, last_miss) < -width;
}

}  // namespace

double closing_delay(const Gap& gap, double within, double depth) {
  const auto [size, rate, acceleration] = gap;
  if (rate >= 0 && acceleration >= 0) return infinity;
  const double deepest = acceleration > 0 ? std::min(-rate / acceleration, within) : within;
  const bool shrinks_in_time = rate < 0 || rate + acceleration * within < 0;
  if (deepest < infinity && !(shrinks_in_time && gap.after(deepest) < -depth)) return infinity;

  const double root = std::sqrt(std::max(rate * rate - 2 * acceleration * size, 0.0));
  return std::min(rate < 0 ? 2 * std::max(size, 0.0) / (root - rate) : (rate + root) / -acceleration, within);
}

double closing_delay(const Sweep& sweep, double s, double within) {
  const auto [r, u, a, ignored] = sweep;
  if (within == infinity) {  // By this time, the acceleration has carried the ball away for good.
    within = std::min(2 * (length(u) + std::sqrt(dot(u, u) + 2 * length(a) * (length(r) + s))) / length(a),
                      forever);
  }
  if (stays_clear(sweep, s, within)) return infinity;

  // The slope is monotonic between the roots of its derivative, 3 a² t²/2 + 3 u·a t + u² + r·a.
  double ends[] = {0, 0, within};
  const double half_linear = 1.5 * dot(u, a);
  const double constant = dot(u, u) + dot(r, a);
  const double discriminant = half_linear * half_linear - 1.5 * dot(a, a) * constant;
  if (discriminant > 0) {
    const double q = -(half_linear + std::copysign(std::sqrt(discriminant), half_linear));
    const double one = q / (1.5 * dot(a, a));
    const double other = constant / q;
    ends[0] = std::clamp(std::min(one, other), 0.0, within);
    ends[1] = std::clamp(std::max(one, other), 0.0, within);
  }

  const Quartic quartic(sweep, s);
  bool falling = quartic.slope(0) < 0;
  double falling_since = 0;
  double start = 0;
  for (const double end : ends) {
    if (end == start) continue;

    if (falling != (quartic.slope(end) < 0)) {
      const double turn = quartic.turning_point(start, end, falling ? -1 : 1);
      if (falling && quartic.is_inside(turn)) return quartic.entry(falling_since, turn);
      falling = !falling;
      falling_since = turn;
    }
    start = end;
  }
  return falling && quartic.is_inside(within) ? quartic.entry(falling_since, within) : infinity;
}

}  // namespace carom::detail
