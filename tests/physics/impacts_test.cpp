#include <gtest/gtest.h>

#include <cmath>

#include "physics/impacts/collision.hpp"
#include "support/random_scenes.hpp"

namespace carom::testing {
namespace {

using namespace detail;

TEST(Impacts, TwoBallsFollowTheTextbookAlongTheNormalAndKeepTheRest) {
  Body one{.position = {}, .velocity = {3, 1}, .time = {}, .radius = 1, .signed_mass = 2};
  Body other{.position = {2, 0}, .velocity = {-1, 5}, .time = {}, .radius = 1, .signed_mass = 6};
  Spin none;
  const Sphere second{other, none};
  Effect effect;
  resolve({one, none}, &second, {.normal = {1, 0}, .line = {2, 0}}, {.restitution = 0.5}, effect);
  EXPECT_DOUBLE_EQ(one.velocity.x, -1.5);
  EXPECT_DOUBLE_EQ(other.velocity.x, 0.5);
  EXPECT_EQ(one.velocity.y, 1);
  EXPECT_EQ(other.velocity.y, 5);
  EXPECT_DOUBLE_EQ(effect.impact.impulse, 9);
  EXPECT_DOUBLE_EQ(effect.lost, 9);
}

TEST(Impacts, AMovingSurfaceReflectsInItsOwnFrame) {
  Body ball{.position = {}, .velocity = {3, 1}, .time = {}, .radius = 1, .signed_mass = 2};
  Spin none;
  Effect effect;
  resolve({ball, none}, nullptr, {.normal = {1, 0}, .line = {1, 0}, .velocity = {-1, 0}}, {}, effect);
  EXPECT_EQ(ball.velocity, (Vec2{-5, 1}));
}

TEST(Impacts, TheSharesOfAnImpulseLeanNeitherWay) {
  for (const double ratio : {1.5, 2.0, 3.0, 7.0, 9.0, 20.0, 40.0, 62.0, 100.0}) {
    Dice dice(5);
    double excess = 0;
    constexpr int count = 400'000;
    for (int i = 0; i < count; ++i) {
      const double change = dice.between(1, 2);
      const Shares shares = split(change, 0.1, 0.1 * ratio, significand(change * 0.35));
      excess += (shares.large - change) + shares.small;
    }
    EXPECT_LT(std::abs(excess / count), 4e-19) << ratio;  // Four times the noise of this mean.
  }
}

}  // namespace
}  // namespace carom::testing
