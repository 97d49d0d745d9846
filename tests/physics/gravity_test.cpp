// Gravity against closed forms.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "carom/error.hpp"
#include "carom/world.hpp"
#include "support/random_scenes.hpp"

namespace carom::testing {
namespace {

constexpr double g = 9.81;

Scene under_gravity(std::vector<Ball> balls, double restitution, std::vector<Obstacle> obstacles = {}) {
  return {.table = {10, 10},
          .balls = std::move(balls),
          .obstacles = std::move(obstacles),
          .restitution = restitution,
          .wall_restitution = restitution,
          .gravity = {0, -g}};
}

TEST(Gravity, AnElasticBallReturnsToItsHeightForEver) {
  World world(under_gravity({{.position = {5, 7.3}, .radius = 0.3}}, 1));
  const double fall = std::sqrt(2 * 7 / g);
  world.advance({.collisions = 1});
  const double speed = world.velocities()[0].y;
  world.advance({.collisions = 199'999});
  EXPECT_EQ(world.velocities()[0].y, speed);
  EXPECT_NEAR(world.time(), 399'999 * fall, 1e-9);
  world.advance({.until = 400'000 * fall});
  EXPECT_NEAR(world.positions()[0].y, 7.3, 1e-13);
  EXPECT_EQ(world.energy_lost() + world.energy_added(), 0);
}

TEST(Gravity, AnInelasticBallComesToRestAtTheEndOfItsGeometricSeries) {
  for (const double e : {0.0, 0.5, 0.99}) {
    for (const bool on_ledge : {false, true}) {
      World world(under_gravity({{.position = {5, on_ledge ? 6.5 : 4.5}, .radius = 0.5, .mass = 2}}, e,
                                {{Segment{{on_ledge ? 1.0 : 8.0, 2}, {9, 2}}}}));
      EXPECT_EQ(world.advance({.collisions = 10'000}).stop_reason, StopReason::rest);
      const double series = std::sqrt(2 * 4 / g) * (1 + e) / (1 - e);
      EXPECT_NEAR(world.time(), series, 2e-5 * series);
      EXPECT_NEAR(world.positions()[0].y, on_ledge ? 2.5 : 0.5, 1e-14);
      EXPECT_NEAR(world.energy_lost(), 2 * g * 4, 1e-10);
      EXPECT_EQ(world.energy_added(), 0);
    }
  }
}

TEST(Gravity, ABallSlidesDownARampAndFliesOffItsEnd) {
  const Vec2 down{0.8, -0.6};
  const Vec2 top{1, 9};
  World world(under_gravity({{.position = top + down + Vec2{0.6, 0.8} * 0.25, .radius = 0.25}}, 0.5,
                            {{Segment{top, top + down * 5}}}));
  EXPECT_EQ(world.phase(world.handles()[0]), Phase::sliding);
  std::vector<Transition> transitions;
  const double end = std::sqrt(2 * 4 / (0.6 * g));
  world.advance({.until = end + 0.1,
                 .on_transitions = [&](auto batch) { transitions.assign(batch.begin(), batch.end()); }});
  ASSERT_EQ(transitions.size(), 1U);
  EXPECT_EQ(transitions[0].phase, Phase::flying);
  EXPECT_NEAR(transitions[0].time.high, end, 1e-9);
  EXPECT_NEAR(world.velocities()[0].x, 0.8 * 0.6 * g * end, 1e-8);
  EXPECT_EQ(world.collisions(), 0U);
}

TEST(Gravity, ABallGlidesOverTheJointOfTwoSegments) {
  World world(under_gravity({{.position = {1, 2.5}, .velocity = {1, 0}, .radius = 0.5}}, 0.5,
                            {{Segment{{0, 2}, {3, 2}}}, {Segment{{8, 2}, {3, 2}}}}));
  world.advance({.until = 5});
  EXPECT_NEAR(world.positions()[0].x, 6, 1e-14);
  EXPECT_EQ(world.positions()[0].y, 2.5);
  EXPECT_EQ(world.collisions(), 0U);
}

TEST(Gravity, ABallComesToRestInAnyGroove) {
  Dice dice(1);
  for (int i = 0; i < 60; ++i) {
    const Vec2 bottom{5, 1};
    const Vec2 left = bottom + Vec2{-dice.between(1, 4), dice.between(3, 8)};
    const Vec2 right = bottom + Vec2{i % 3 == 0 ? 0 : dice.between(1, 4), dice.between(3, 8)};
    World world(under_gravity({{.position = {4.9, 3}, .radius = i % 4 == 0 ? 0 : 0.05}}, i % 5 * 0.2,
                              {{Segment{left, bottom}}, {Segment{bottom, right}}}));
    ASSERT_EQ(world.advance({.collisions = 100'000}).stop_reason, StopReason::rest) << i;
    EXPECT_GT(world.positions()[0].y, 1 - 1e-7);
    EXPECT_LT(world.positions()[0].y, 1.9);
    EXPECT_LT(world.max_overlap(), touch_tolerance);
  }
}

TEST(Gravity, ABallFallsOnceItsLedgeIsRemoved) {
  World world(under_gravity({{.position = {5, 2.5}, .radius = 0.5}}, 1, {{Segment{{1, 2}, {9, 2}}}}));
  EXPECT_EQ(world.advance({.collisions = 1}).stop_reason, StopReason::rest);
  world.advance({.until = 3});
  world.remove_obstacle(world.obstacle_handles()[0]);
  world.advance({.collisions = 1});
  EXPECT_NEAR(world.time(), 3 + std::sqrt(2 * 2 / g), 1e-14);
}

TEST(Gravity, ACradleOnTheFloorKeepsItsRestitution) {
  World world(under_gravity({{{2, 0.5}, {1, 0}, 0.5}, {{4, 0.5}, {}, 0.5}, {{5, 0.5}, {}, 0.5}}, 1));
  world.advance({.until = 2});
  EXPECT_THAT(world.velocities(), ::testing::ElementsAre(Vec2{}, Vec2{}, Vec2{1, 0}));
  EXPECT_EQ(world.collisions(), 2U);
}

TEST(Gravity, BallsOnAnOpenTableFallAwayForGood) {
  Dice dice(3);
  Scene scene = lattice_gas(dice, 8, 1.5, Boundary::open);
  scene.gravity = {0, -1};
  scene.obstacles = {{Circle{{6, -5}, 2}}};
  EXPECT_EQ(World(scene).advance({.collisions = 100'000}).stop_reason, StopReason::no_more_collisions);
}

TEST(Gravity, IsRefusedOnClothAndOnAPeriodicTable) {
  using ::testing::HasSubstr;
  using ::testing::ThrowsMessage;
  EXPECT_THAT([] { World({.gravity = {0, -1}, .cloth = Cloth{}}); },
              ThrowsMessage<Error>(HasSubstr("cloth")));
  EXPECT_THAT([] { World({.table = {1, 1, Boundary::periodic}, .gravity = {0, -1}}); },
              ThrowsMessage<Error>(HasSubstr("periodic")));
  EXPECT_THAT([] { World({.gravity = {0, NAN}}); }, ThrowsMessage<Error>(HasSubstr("NaN")));
}

}  // namespace
}  // namespace carom::testing
