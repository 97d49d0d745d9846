// The engine against outside truth: closed forms, conservation laws and the digits of pi.

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "carom/world.hpp"
#include "support/random_scenes.hpp"

namespace carom::testing {
namespace {

Vec2 vector_of(const nlohmann::json& pair) { return {pair.at(0), pair.at(1)}; }

Scene scene_of(const nlohmann::json& text, double scale) {
  const auto& table = text.at("table");
  Scene scene{.table = {scale * table.at("width").get<double>(), scale * table.at("height").get<double>(),
                        table.at("boundary") == "open" ? Boundary::open : Boundary::walls}};
  for (const auto& ball : text.at("balls")) {
    scene.balls.push_back({scale * vector_of(ball.at("position")), scale * vector_of(ball.at("velocity")),
                           scale * ball.at("radius").get<double>(), ball.at("mass")});
  }
  for (const auto& obstacle : text.value("obstacles", nlohmann::json::array())) {
    const auto point = [&](const char* key) { return scale * vector_of(obstacle.at(key)); };
    scene.obstacles.push_back(
        obstacle.at("type") == "circle"
            ? Obstacle{Circle{point("center"), scale * obstacle.at("radius").get<double>()}}
            : Obstacle{Segment{point("from"), point("to")}});
  }
  scene.restitution = text.value("restitution", 1.0);
  return scene;
}

void expect_near(const std::vector<Vec2>& actual, const nlohmann::json& expected, double scale) {
  double largest = 0;
  for (const auto& pair : expected)
    largest = std::max({largest, std::abs(vector_of(pair).x), std::abs(vector_of(pair).y)});
  ASSERT_EQ(actual.size(), expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i) {
    EXPECT_NEAR(actual[i].x / scale, vector_of(expected[i]).x, 1e-7 * largest);
    EXPECT_NEAR(actual[i].y / scale, vector_of(expected[i]).y, 1e-7 * largest);
  }
}

// The answers come from an independent simulator that works to 80 digits.
TEST(Accuracy, SmallScenesHaveTheirKnownAnswersAtAnyScale) {
  auto cases = nlohmann::json::parse(std::ifstream(CAROM_SOURCE_DIR "/tests/cases/engine.json"));
  for (const auto& row : nlohmann::json::parse(std::ifstream(CAROM_SOURCE_DIR "/tests/cases/lab.json")))
    cases.push_back(row);
  ASSERT_EQ(cases.size(), 20U);
  for (const auto& row : cases) {
    for (const double scale : {1.0, 1e-9, 1e9}) {
      // An exact graze does not survive the rounding of a decimal scale.
      if (scale != 1 && row.at("name") == "graze") continue;
      SCOPED_TRACE(row.at("name").get<std::string>() + " scaled by " + std::to_string(std::log10(scale)));
      World world(scene_of(row.at("scene"), scale));
      const Outcome outcome = world.advance({.until = row.at("until").get<double>()});
      const auto& expect = row.at("expect");
      EXPECT_EQ(outcome.ball_collisions, expect.at("ball_collisions"));
      EXPECT_EQ(outcome.wall_collisions, expect.at("wall_collisions"));
      expect_near(world.positions(), expect.at("positions"), scale);
      expect_near(world.velocities(), expect.at("velocities"), scale);
    }
  }
}

TEST(Accuracy, ObliqueCollisionsFollowTheHeadOnFormulaAlongTheNormal) {
  Dice dice(5);
  for (int trial = 0; trial < 500; ++trial) {
    const double m1 = std::pow(10, dice.between(-3, 3));
    const double m2 = std::pow(10, dice.between(-3, 3));
    const double angle = dice.between(0, 7);
    const Vec2 n{std::cos(angle), std::sin(angle)};
    const Vec2 t{-n.y, n.x};
    const double u1 = dice.between(0.1, 2);
    const double u2 = dice.between(-2, 0);
    const Vec2 v1 = n * u1 + t * 0.3;
    const Vec2 v2 = n * u2 - t * 0.7;
    World world(
        {.table = {.boundary = Boundary::open}, .balls = {{-v1, v1, 0.25, m1}, {n - v2, v2, 0.75, m2}}});

    const Collision collision = world.next_collision().value_or(Collision{});
    const std::vector<Vec2> after = world.velocities();
    EXPECT_NEAR(collision.time.high, 1, 1e-13);
    EXPECT_NEAR(cross(collision.normal, n), 0, 1e-13);
    EXPECT_NEAR(dot(collision.point, n), 0.25, 1e-13);
    EXPECT_NEAR(collision.impulse * (m1 + m2) / (2 * m1 * m2), u1 - u2, 1e-12);
    EXPECT_NEAR(dot(after[0], n), ((m1 - m2) * u1 + 2 * m2 * u2) / (m1 + m2), 1e-12);
    EXPECT_NEAR(dot(after[1], n), ((m2 - m1) * u2 + 2 * m1 * u1) / (m1 + m2), 1e-12);
    EXPECT_NEAR(dot(after[0], t), 0.3, 1e-12);
    EXPECT_NEAR(dot(after[1], t), -0.7, 1e-12);
  }
}

TEST(Accuracy, AnOldClockIsAsSharpAsANewOne) {
  Dice dice(2);
  Scene scene = lattice_gas(dice, 8, 1.3, Boundary::walls);
  World young(scene);
  scene.time = 1e15;  // One double would now tick in eighths.
  World old(scene);
  young.advance({.collisions = 100});
  old.advance({.collisions = 100});
  for (std::size_t i = 0; i < young.size(); ++i) {
    EXPECT_NEAR(young.positions()[i].x, old.positions()[i].x, 1e-10);
    EXPECT_NEAR(young.velocities()[i].y, old.velocities()[i].y, 1e-10);
  }
}

TEST(Accuracy, ContactsArePlacedWellAMillionDistancesOut) {
  Dice dice(3);
  for (int trial = 0; trial < 200; ++trial) {
    const Vec2 start = dice.within(7e5);
    const Vec2 target = dice.within(7e5);
    World world({.table = {.boundary = Boundary::open},
                 .balls = {{start, (target + dice.within(0.6) - start) / 3, 0.5}, {target, {}, 0.5}}});
    ASSERT_TRUE(world.next_collision());
    const Vec2 offset = world.positions()[1] - world.positions()[0];
    EXPECT_NEAR(std::sqrt(dot(offset, offset)), 1, 1e-9);
  }
}

std::uint64_t galperin_count(int power, double gap) {
  World world(
      {.table = {1e9, 10},
       .balls = {{{0.25 + gap, 5}, {}, 0.25}, {{1.5 + 2 * gap, 5}, {-1, 0}, 1, std::pow(100.0, power)}}});
  EXPECT_EQ(world.advance({.until = 1000}).stop_reason, StopReason::time);
  return world.collisions();
}

TEST(Accuracy, GalperinsCountSpellsPi) {
  std::uint64_t digits = 314159;
  for (int power = 5; power >= 0; --power, digits /= 10) {
    EXPECT_EQ(galperin_count(power, 2), digits);
    EXPECT_EQ(galperin_count(power, 0), digits) << "with no gaps, all at one instant";
  }
}

TEST(Long, GalperinsCountHasEightDigitsOfPi) { EXPECT_EQ(galperin_count(7, 2), 31415926U); }

/// Runs 1e8 collisions, and follows each ball through the log in extended precision to see where it was.
void expect_no_ageing(const Scene& scene) {
  struct Path {
    long double x, y, vx, vy;
    Time time;
  };
  World world(scene);
  const double energy = world.energy();
  std::vector<Path> paths;
  long double worst = 0;
  std::uint64_t checked = 0;
  const auto fly = [&](BallId id, Time time) -> Path& {
    Path& path = paths[id];
    const long double wait = (0.0L + time.high - path.time.high) + (0.0L + time.low - path.time.low);
    return path = {path.x + path.vx * wait, path.y + path.vy * wait, path.vx, path.vy, time};
  };
  const auto kick = [&](BallId id, Vec2 impulse) {
    paths[id].vx += impulse.x / scene.balls[id].mass;
    paths[id].vy += impulse.y / scene.balls[id].mass;
  };
  const auto follow = [&](std::span<const Collision> batch) {
    for (const Collision& collision : batch) {
      const Path& a = fly(collision.ball, collision.time);
      long double contact = scene.balls[collision.ball].radius;
      long double distance = 0;
      if (collision.kind == Collision::Kind::ball) {
        const Path& b = fly(collision.other, collision.time);
        contact += scene.balls[collision.other].radius;
        distance = std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
        kick(collision.other, collision.normal * collision.impulse);
      } else {
        distance = std::array{a.x, scene.table.width - a.x, a.y,
                              scene.table.height - a.y}[std::size_t(collision.wall)];
      }
      kick(collision.ball, collision.normal * -collision.impulse);
      worst = std::max(worst, std::abs(distance / contact - 1));
      ++checked;
    }
  };
  // The follower's own errors would add up, so it starts afresh from the world now and then.
  const std::uint64_t stretch = scene.balls.size() > 2 ? 20'000 : 500;
  const char* wanted = std::getenv("CAROM_TEST_COLLISIONS");
  const std::uint64_t total = wanted != nullptr ? std::strtoull(wanted, nullptr, 10) : 10'000'000;
  while (world.collisions() < total) {
    const Scene now = world.scene();
    paths.clear();
    for (const Anchor& anchor : now.resume.value_or(Resume{}).anchors) {
      const Vec2 velocity = now.balls[anchor.id].velocity;
      paths.push_back({anchor.position.x, anchor.position.y, velocity.x, velocity.y, anchor.time});
    }
    world.advance({.collisions = stretch, .on_collisions = follow});
  }
  const double drift = world.energy() / energy - 1;
  std::printf("energy drift %.2g, worst contact %.2Lg\n", drift, worst);
  EXPECT_GE(checked, total);
  EXPECT_LT(std::abs(drift), 1e-11 * std::sqrt(double(total) / 1e8));  // It may wander, but not creep.
  EXPECT_LT(worst, 1e-9);
}

TEST(Long, TwoBallsKeepTheirEnergyAndTheirContacts) {
  expect_no_ageing(
      {.table = {1, 1}, .balls = {{{0.2, 0.3}, {1, 0.3}, 0.15, 0.1}, {{0.7, 0.6}, {-0.4, 0.9}, 0.2, 0.7}}});
}

TEST(Long, AThousandBallsKeepTheirEnergyAndTheirContacts) {
  Dice dice(4);
  expect_no_ageing(lattice_gas(dice, 32, 1.15, Boundary::walls));
}

}  // namespace
}  // namespace carom::testing
