// The quartic solver against bisection in 113-bit arithmetic.

#include "physics/paths/roots.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "physics/paths/path.hpp"
#include "support/random_scenes.hpp"

namespace carom::testing {
namespace {

#ifdef __SIZEOF_FLOAT128__
using Wide = __float128;
#else
using Wide = long double;
#endif
using Polynomial = std::vector<Wide>;  // From the constant up.

Wide value_of(const Polynomial& p, Wide t) {
  Wide sum = 0;
  for (std::size_t i = p.size(); i-- > 0;) sum = sum * t + p[i];
  return sum;
}

Polynomial derivative(const Polynomial& p) {
  Polynomial result;
  for (std::size_t i = 1; i < p.size(); ++i) result.push_back(p[i] * Wide(i));
  return result;
}

/// The changes of sign from 0 to `end`, in order.
std::vector<Wide> roots_of(const Polynomial& p, Wide end) {
  if (p.size() < 2) return {};
  std::vector<Wide> ends = roots_of(derivative(p), end);
  ends.push_back(end);
  std::vector<Wide> roots;
  Wide start = 0;
  for (const Wide next : ends) {
    const bool positive = value_of(p, start) > 0;
    if (positive != (value_of(p, next) > 0)) {
      Wide high = next;
      for (int i = 0; i < 90; ++i)
        ((value_of(p, (start + high) / 2) > 0) == positive ? start : high) = (start + high) / 2;
      roots.push_back(start);
    }
    start = next;
  }
  return roots;
}

Polynomial quartic_of(const detail::Sweep& sweep, double s) {
  const auto wide = [](Vec2 a, Vec2 b) { return Wide(a.x) * b.x + Wide(a.y) * b.y; };
  const auto [r, u, a, ignored] = sweep;
  return {wide(r, r) - Wide(s) * s, 2 * wide(r, u), wide(u, u) + wide(r, a), wide(u, a), wide(a, a) / 4};
}

/// Gives whether there was a contact. The balls start apart.
bool expect_right(const detail::Sweep& sweep, double s, double within) {
  const Polynomial f = quartic_of(sweep, s);
  const double end = std::min(within, 1e4);
  const double delay = detail::closing_delay(sweep, s, within);
  const double travel = detail::length(sweep.r) + s;
  const Wide rounding = 0x1p-46 * s * travel;  // In f, which is about 2 s times the gap.
  const Wide graze = 2 * detail::graze * s * s;

  // Nothing deeper than a graze is passed over.
  std::vector<Wide> lows = roots_of(derivative(f), std::min(delay, end));
  lows.push_back(std::min(delay, end));
  for (const Wide t : lows) EXPECT_GT(double(value_of(f, t) + graze + rounding), 0) << "at " << double(t);
  if (delay == detail::infinity) return false;

  // The contact is at the right distance, and at the first root that leads deeper than a graze.
  const double path = (detail::length(sweep.u) + detail::length(sweep.a) * delay) * delay;
  const Wide there = value_of(f, delay);
  const bool turns_back_within_a_graze =
      there < 0 && there > -graze && std::abs(double(value_of(derivative(f), delay))) < double(rounding);
  if (turns_back_within_a_graze) return true;
  EXPECT_LT(std::abs(double(there)), 0x1p-48 * s * (travel + path));
  EXPECT_LT(double(value_of(derivative(f), delay)), 0);
  return true;
}

/// The path that is at `r` with the velocity `u` at time `t`.
detail::Sweep passing(Vec2 r, Vec2 u, Vec2 a, double t) {
  return {r - u * t + a * (t * t / 2), u - a * t, a};
}

TEST(Roots, RandomPathsOfEveryScale) {
  Dice dice(1);
  int contacts = 0;
  for (int i = 0; i < 1500; ++i) {
    const double s = std::ldexp(1, int(dice.below(40)) - 20);
    const detail::Sweep sweep =
        passing(dice.within(2 * s), dice.within(s), dice.within(std::ldexp(s, 4 - int(dice.below(50)))),
                std::ldexp(dice.between(1, 2), int(dice.below(8))));
    if (detail::length(sweep.r) <= s) continue;
    contacts += expect_right(sweep, s, dice.chance(0.5) ? detail::infinity : dice.between(0, 300)) ? 1 : 0;
  }
  EXPECT_GT(contacts, 300);
}

TEST(Roots, GrazesHitOrMissByTheirDepth) {
  Dice dice(2);
  for (int i = 0; i < 1000; ++i) {
    const Vec2 out = dice.direction();
    const double depth = std::pow(10, dice.between(-10, -2)) * (i % 2 == 0 ? 1 : -1);
    const detail::Sweep sweep = passing(
        out * (1 - depth), Vec2{-out.y, out.x} * dice.between(1, 3),
        out * dice.between(0, 2) + Vec2{-out.y, out.x} * dice.between(-0.1, 0.1), dice.between(0.5, 4));
    EXPECT_EQ(expect_right(sweep, 1, 8), depth > 0) << depth;
  }
}

// Where the path bends as the disc does, three or four roots lie together.
TEST(Roots, PathsThatHugTheDisc) {
  Dice dice(3);
  int contacts = 0;
  for (int i = 0; i < 1000; ++i) {
    const auto small = [&] { return std::pow(10, dice.between(-12, -1)) * (dice.chance(0.5) ? 1 : -1); };
    const Vec2 out = dice.direction();
    const Vec2 along{-out.y, out.x};
    const detail::Sweep sweep =
        passing(out * (1 + small()), along, out * (small() - 1) + along * small(), dice.between(1, 3));
    contacts += expect_right(sweep, 1, 6) ? 1 : 0;
  }
  EXPECT_GT(contacts, 300);
  EXPECT_LT(contacts, 900);
}

TEST(Roots, TouchingBodiesMeetNowLaterOrNever) {
  EXPECT_EQ(detail::closing_delay(detail::Sweep{{1, 0}, {-1, 0}, {1, 0}}, 1, 5), 0);
  EXPECT_EQ(detail::closing_delay(detail::Sweep{{1, 0}, {}, {-1, 0}}, 1, 5), 0);
  EXPECT_EQ(detail::closing_delay(detail::Sweep{{1, 0}, {}, {1, 0}}, 1, 5), detail::infinity);
  EXPECT_EQ(detail::closing_delay(detail::Sweep{{1, 0}, {0, 2}, {-1, 0}}, 1, 5), detail::infinity);
  EXPECT_NEAR(detail::closing_delay(detail::Sweep{{1, 0}, {1e-12, 0}, {-1, 0}}, 1, 5), 2e-12, 1e-26);
}

}  // namespace
}  // namespace carom::testing
