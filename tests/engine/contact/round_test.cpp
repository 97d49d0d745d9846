// Impacts at one instant, and the end of inelastic collapse.

#include <numeric>

#include "support.hpp"

namespace carom::testing {
namespace {

/// Touching balls on a triangular lattice that rests on the floor, some of them moving.
Scene cluster(Dice& dice) {
  const double elastic = dice.chance(0.3) ? 1 : 0;
  Scene scene{.table = {16, 16},
              .restitution = std::max(elastic, dice.between(0.5, 1)),
              .wall_restitution = std::max(elastic, 0.7)};
  for (int row = 0; row < 4; ++row) {
    for (int i = 0; i < 4 - row % 2; ++i) {
      if (dice.chance(0.2)) continue;
      Ball ball{{6.5 + i + row % 2 / 2.0, 0.5 + row * std::sqrt(0.75)}, {}, 0.5, dice.between(0.5, 4)};
      if (dice.chance(0.4)) ball.velocity = dice.within(1);
      if (elastic == 0 && dice.chance(0.2)) ball.restitution = dice.between(0.5, 1);
      scene.balls.push_back(ball);
    }
  }
  return scene;
}

std::vector<Vec2> velocities_after(const Scene& scene, double time = 1e-3) {
  World world(scene);
  EXPECT_EQ(expect_sound_until(world, time, time), StopReason::time);
  return world.velocities();
}

TEST(AtOneInstant, MirrorImagesGiveMirroredResultsAndIdsDecideNothing) {
  Dice dice(1);
  for (int trial = 0; trial < 300 && !HasFailure(); ++trial) {
    const Scene scene = cluster(dice);
    const std::size_t count = scene.balls.size();
    Scene mirrored = scene;
    for (Ball& ball : mirrored.balls) {
      ball.position.x = 16 - ball.position.x;
      ball.velocity.x = -ball.velocity.x;
    }
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t i = 1; i < count; ++i) std::swap(order[i], order[dice.below(i + 1)]);
    Scene shuffled = scene;
    for (std::size_t i = 0; i < count; ++i) shuffled.balls[i] = scene.balls[order[i]];

    const std::vector<Vec2> plain = velocities_after(scene);
    const std::vector<Vec2> in_mirror = velocities_after(mirrored);
    const std::vector<Vec2> renumbered = velocities_after(shuffled);
    for (std::size_t i = 0; i < count; ++i) {
      EXPECT_LT(speed_of(Vec2{-in_mirror[i].x, in_mirror[i].y} - plain[i]), 1e-8) << trial;
      EXPECT_LT(speed_of(renumbered[i] - plain[order[i]]), 1e-8) << trial;
    }
  }
}

TEST(AtOneInstant, ElasticClustersKeepTheirEnergyAndMomentum) {
  Dice dice(2);
  for (int trial = 0; trial < 200; ++trial) {
    Scene scene = cluster(dice);
    scene.table.boundary = Boundary::open;
    scene.restitution = 1;
    for (Ball& ball : scene.balls) ball.restitution.reset();
    World world(scene);
    const World before = world;
    world.advance({.until = 100});
    EXPECT_NEAR(world.energy(), before.energy(), 1e-12 * before.energy()) << trial;
    EXPECT_LT(speed_of(world.momentum() - before.momentum()), 1e-12) << trial;
  }
}

TEST(AtOneInstant, EachContactIsOneCollisionAndTheCountNeverPartsThem) {
  const Scene scene{.table = open_table,
                    .balls = {{{-2, 0}, {1, 0}, 0.5}, {{0, 0.5}, {}, 0.5}, {{0, -0.5}, {}, 0.5}}};
  EXPECT_EQ(World(scene).advance({.collisions = 1}).ball_collisions, 2U);
  World world(scene);
  for (const BallId other : {1, 2}) {
    const Collision collision = world.next_collision().value_or(Collision{});
    EXPECT_EQ(collision.other, other);
    EXPECT_NEAR(collision.impulse, std::sqrt(0.48), 1e-14);
  }
  EXPECT_FALSE(world.next_collision());
}

TEST(AtOneInstant, TheJointOfTwoWallsIsOneContact) {
  World world({.table = open_table,
               .balls = {{{0, 2}, {0, -1}, 0.5}},
               .obstacles = {{Segment{{-1, 0}, {0, 0}}}, {Segment{{0, 0}, {1, 0}}}}});
  EXPECT_EQ(world.advance({.until = 5}).wall_collisions, 1U);
  EXPECT_EQ(world.velocities()[0], (Vec2{0, 1}));
}

TEST(Collapse, EndsWithTheBallsMovingAsOneAtAnyScale) {
  for (const double scale : {1e-9, 1.0, 1e9}) {
    for (const int count : {3, 20}) {
      Scene scene{.table = open_table, .restitution = 0.05};
      for (int i = 0; i < count; ++i)
        scene.balls.push_back({{2 * i * scale, 0}, {i == 0 ? scale : 0, 0}, scale / 2});
      World world(scene);
      EXPECT_EQ(expect_sound_until(world, 1000, 10), StopReason::time);
      for (const Vec2 velocity : world.velocities())
        EXPECT_NEAR(velocity.x / scale, 1.0 / count, 1e-9) << count;
    }
  }
}

TEST(Collapse, ABallStopsDeadInAWedge) {
  World world({.table = open_table,
               .balls = {{{-90, 0}, {1, 0}, 0.5}},
               .obstacles = {{Segment{{-100, 1.75}, {}}}, {Segment{{-100, -1.75}, {}}}},
               .wall_restitution = 0});
  EXPECT_EQ(run_to_rest(world), StopReason::rest);
  EXPECT_NEAR(world.positions()[0].x, -0.5 * std::hypot(100, 1.75) / 1.75, 1e-9);
}

TEST(Collapse, APointThatBouncesEndsInSomeCusp) {
  for (const double restitution : {0.3, 0.5, 0.9}) {
    for (const double x : {0.2, 1.7, 3.3}) {
      World world(jar({4, 10}, {{{x, 5}}}, restitution, {{Circle{{1, 2}, 1}}, {Circle{{3, 2}, 1}}}));
      EXPECT_EQ(run_to_rest(world), StopReason::rest);
      EXPECT_NEAR(world.positions()[0].y, 2, 1e-3) << restitution << ' ' << x;
    }
  }
}

TEST(Collapse, APointStaysInTheCuspOfTwoCircles) {
  for (const double offset : {1e-6, 0.01, 0.3}) {
    for (const double gravity : {0.0, -g}) {
      World world({.table = open_table,
                   .balls = {{{offset, 3}, {0, -1}}},
                   .obstacles = {{Circle{{-1, 0}, 1}}, {Circle{{1, 0}, 1}}},
                   .wall_restitution = 0,
                   .gravity = {0, gravity}});
      EXPECT_EQ(expect_sound_until(world, 100, 1), StopReason::time);
      EXPECT_GE(world.positions()[0].y, 0) << offset << ' ' << gravity;
      EXPECT_LT(world.positions()[0].y, 1e-3) << offset << ' ' << gravity;
    }
  }
}

}  // namespace
}  // namespace carom::testing
