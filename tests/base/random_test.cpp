#include "base/random.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace carom::detail {
namespace {

// The Kolmogorov-Smirnov statistic of numbers that should be uniform from 0 to 1. A true sample exceeds
// 1.95 once in a thousand.
template <class Draw>
double distance_from_uniform(Draw draw) {
  constexpr int count = 50'000;
  std::vector<double> sample(count);
  std::generate(sample.begin(), sample.end(), draw);
  std::sort(sample.begin(), sample.end());
  double largest = 0;
  for (int i = 0; i < count; ++i) largest = std::max(largest, std::abs(sample[i] - (i + 0.5) / count));
  return largest * std::sqrt(count);
}

TEST(Random, GivesTheReferenceSequenceOfSplitMix64) {
  Random random(1234567);
  EXPECT_EQ(random.bits(), 6457827717110365317U);
  EXPECT_EQ(random.bits(), 3203168211198807973U);
  EXPECT_EQ(random.bits(), 9817491932198370423U);
}

TEST(Random, LogarithmAgreesWithTheStandardLibrary) {
  EXPECT_EQ(log_of_fraction(1), 0);
  Random random(1);
  for (int i = 0; i < 10'000; ++i) {
    const double x = std::ldexp(1 - random.uniform(), -(i % 110));
    ASSERT_NEAR(log_of_fraction(x), std::log(x), -1e-15 * std::log(x)) << x;
  }
}

TEST(Random, DistributionsHaveTheirShapes) {
  Random random(2);
  const auto normal_below = [](double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; };
  EXPECT_LT(distance_from_uniform([&] { return (random.uniform(-3, 5) + 3) / 8; }), 1.95);
  EXPECT_LT(distance_from_uniform([&] { return normal_below(random.normal().x); }), 1.95);
  EXPECT_LT(distance_from_uniform([&] { return normal_below(random.normal().y); }), 1.95);
  EXPECT_LT(distance_from_uniform([&] {
              const Vec2 direction = random.direction();
              return std::atan2(direction.y, direction.x) / (2 * std::numbers::pi) + 0.5;
            }),
            1.95);
}

}  // namespace
}  // namespace carom::detail
