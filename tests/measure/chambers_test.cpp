#include <algorithm>
#include <array>
#include <numbers>
#include <numeric>

#include "base/random.hpp"
#include "measure/geometry/free_space.hpp"
#include "measure/measuring.hpp"
#include "measure/survey.hpp"

// Figures among obstacles, against closed forms and against the bare table of the same shape.
namespace carom::test {
namespace {

using std::numbers::pi;

Obstacle segment(Vec2 from, Vec2 to) { return {.shape = Segment{from, to}}; }
Obstacle circle(Vec2 center, double radius) { return {.shape = Circle{center, radius}}; }
Obstacle box(Vec2 low, Vec2 high) {
  return {.shape = Polygon{{low, {high.x, low.y}, high, {low.x, high.y}}}};
}

/// Adds balls of mass 1 at this kT exactly, wherever they fit within a rectangle.
void fill(Scene& scene, std::size_t count, double radius, Vec2 low, Vec2 high, double temperature = 1) {
  detail::Random random(scene.balls.size() + 1);
  World world(scene);
  std::vector<Ball> added;
  double energy = 0;
  while (added.size() < count) {
    const Vec2 position{random.uniform(low.x, high.x), random.uniform(low.y, high.y)};
    if (!world.fits(position, radius)) continue;
    world.add(added.emplace_back(Ball{.position = position, .velocity = random.normal(), .radius = radius}));
    energy += dot(added.back().velocity, added.back().velocity) / 2;
  }
  for (Ball& ball : added)
    ball.velocity = ball.velocity * std::sqrt(temperature * static_cast<double>(count) / energy);
  scene.balls.insert(scene.balls.end(), added.begin(), added.end());
}

Scene partitioned() { return {.table = {12, 8}, .obstacles = {segment({3, 0}, {3, 8})}}; }

/// The rim and the surface of all chambers together.
std::vector<double> lengths(const Scene& scene) {
  measure::Region all;
  const measure::Survey survey = measure::survey_of(World(scene));
  for (const measure::Survey::Space& space : survey.spaces) all.add(space.region.value_or(measure::Region{}));
  return {all.rim, all.surface};
}

/// The area of each chamber, with -1 for none.
std::vector<double> areas(const Scene& scene) {
  std::vector<double> found;
  for (const Chamber& chamber : measured(scene, {}, {.until = 0}).chambers)
    found.push_back(chamber.area.value_or(-1));
  return found;
}

auto are_about(const std::vector<double>& expected) {
  return testing::Pointwise(testing::DoubleNear(1e-6), expected);
}

Scene with_balls_at(Scene scene, double radius, const std::vector<Vec2>& places) {
  for (const Vec2 place : places)
    scene.balls.push_back({.position = place, .velocity = {0.6, 0.8}, .radius = radius});
  return scene;
}

TEST(Chamber, OfPointsHasThePressureOfAnIdealGasInItsOwnArea) {
  Scene scene = partitioned();
  fill(scene, 200, 0, {0, 0}, {3, 8}, 0.9648);
  const Measurements results = measured(scene, everything(), {.until = 4000});
  expect_agrees(results.pressure, 8.04, 2e-3);
  EXPECT_NEAR(results.pressure->theory.value(), 8.04, 1e-9);
  EXPECT_NEAR(results.virial_pressure.value().value, 8.04, 1e-9);
  EXPECT_NEAR(results.mean_free_path->theory.value(), pi * 24 / 22, 1e-9);
  EXPECT_NEAR(results.mean_free_path->value, pi * 24 / 22, 0.15);
  ASSERT_EQ(results.chambers.size(), 1);
  EXPECT_EQ(results.chambers[0].balls, 200);
  EXPECT_NEAR(results.chambers[0].area.value(), 24, 1e-12);
  EXPECT_NEAR(results.chambers[0].high.x, 3, 1e-12);
  const Curve& g = results.pair_correlation.value();
  EXPECT_EQ(g.y.size(), 384);
  for (std::size_t start = 64; start < g.y.size(); start += 64)
    EXPECT_NEAR(std::accumulate(&g.y[start], &g.y[start] + 64, 0.0) / 64, 1, 0.012);
}

TEST(Chamber, OverlapsItselfAsARectangleDoes) {
  const World world(partitioned());
  measure::Solids solids(world, {});
  const measure::FreeSpace free(solids, 0);
  const std::vector<double> chances = free.self_overlap(free.region_at({1, 1}).value(), 3.0 / 384, 384);
  ASSERT_EQ(chances.size(), 384);
  for (std::size_t i = 0; i < chances.size(); ++i) {
    const double r = (static_cast<double>(i) + 0.5) * 3 / 384;
    EXPECT_NEAR(chances[i] / (1 - (22 * r - r * r) / (24 * pi)), 1, 0.005) << r;
  }
}

TEST(Chamber, OfDiscsHasTheFiguresOfABareTableOfItsShape) {
  for (const double second_radius : {0.15, 0.05}) {
    Scene bare{.table = {3, 8}};
    fill(bare, 40, 0.15, {0, 0}, {3, 8});
    fill(bare, 40, second_radius, {0, 0}, {3, 8});
    const std::vector<Quantity> quantities{Quantity::pressure, Quantity::pair_correlation};
    const Measurements expected = measured(bare, quantities, {.until = 400}, 10);
    std::vector<Scene> scenes(3, partitioned());
    scenes[1] = {.table = {12, 8, Boundary::open}, .obstacles = {box({0, 0}, {3, 8})}};
    scenes[2] = {.table = {12, 9, Boundary::periodic}, .obstacles = {box({0, 0}, {3, 8})}};
    for (Scene& scene : scenes) {
      scene.balls = bare.balls;
      const Measurements results = measured(scene, quantities, {.until = 400}, 10);
      EXPECT_NEAR(results.chambers.at(0).area.value(), 24, 1e-6);
      const Estimate pressure = results.pressure.value();
      EXPECT_NEAR(pressure.theory.value(), expected.pressure->theory.value(), 1e-6);
      if (scene.table.boundary != Boundary::periodic) {
        EXPECT_NEAR(pressure.value, expected.pressure->value,
                    3 * std::hypot(*pressure.error, *expected.pressure->error));
      }
      // The virial weighs the short sides more, and in so narrow a chamber they bear a little more.
      EXPECT_NEAR(results.virial_pressure.value().value / expected.pressure->value, 1, 0.015);
      const auto mean = [](const Curve& g) {
        return std::accumulate(g.y.begin(), g.y.end(), 0.0) / static_cast<double>(g.y.size());
      };
      EXPECT_NEAR(mean(results.pair_correlation.value()), mean(*expected.pair_correlation), 0.015);
    }
  }
}

TEST(Chambers, EachHaveTheirOwnFiguresAndThereIsNoMean) {
  Scene scene = partitioned();
  scene.obstacles.push_back(segment({9, -1}, {9, 9}));  // The middle stays empty.
  scene.obstacles.push_back(circle({10.5, 4}, 1));
  fill(scene, 50, 0, {9, 0}, {12, 2}, 4);
  fill(scene, 200, 0, {0, 0}, {3, 8}, 1);
  const Measurements results = measured(scene, everything(), {.until = 1000}, 50);
  ASSERT_EQ(results.chambers.size(), 2);
  const std::array<std::array<double, 3>, 2> truths{{{200, 24, 1}, {50, 24 - pi, 4}}};
  for (std::size_t i = 0; i < 2; ++i) {
    const auto [balls, area, temperature] = truths[i];
    EXPECT_EQ(results.chambers[i].balls, balls);
    EXPECT_NEAR(results.chambers[i].area.value(), area, 1e-9);
    EXPECT_NEAR(results.chambers[i].temperature.value().value, temperature, 1e-12);

    // Points that bounce for long between two straight faces put the error bar itself in doubt.
    const Estimate pressure = results.chambers[i].pressure.value();
    EXPECT_LT(pressure.error.value(), 0.01 * pressure.value);
    EXPECT_NEAR(pressure.value, balls * temperature / area, 3 * pressure.error.value());
  }
  EXPECT_FALSE(results.pressure || results.virial_pressure || results.pressure_history ||
               results.temperature || results.temperature_history || results.pair_correlation ||
               results.contact_value || results.psi6);
  EXPECT_THAT(results.notes, has_note("2 separate chambers"));
}

TEST(Chambers, LieInsideAndOutsideAPolygonOnEveryTable) {
  for (const Boundary boundary : {Boundary::walls, Boundary::periodic, Boundary::open}) {
    Scene scene{.table = {10, 10, boundary},
                .obstacles = {{.shape = Polygon{{{5, 2}, {9, 5}, {7.5, 7}, {3.5, 4}}}}}};
    fill(scene, 60, 0, {5, 3}, {6, 4});
    fill(scene, 100, 0, {0, 0}, {3, 10});
    const Measurements results = measured(scene, {Quantity::pressure}, {.until = 2000}, 100);
    ASSERT_EQ(results.chambers.size(), 2);
    const bool open = boundary == Boundary::open;
    expect_agrees(results.chambers[open ? 0 : 1].pressure, 60 / 12.5, 0.01);
    const Chamber& outside = results.chambers[open ? 1 : 0];
    if (open) {
      EXPECT_FALSE(outside.area || outside.pressure);
      EXPECT_THAT(results.notes, has_note("open table"));
    } else {
      EXPECT_NEAR(outside.pressure.value().value, 100 / 87.5, 0.01);
    }
  }
}

TEST(Chambers, AreJoinedOnlyByGapsThatABallCanPass) {
  const auto with_gap = [](double gap, double radius) {
    return with_balls_at(
        {.table = {12, 8}, .obstacles = {segment({3, 0}, {3, 4}), segment({3, 4 + gap}, {3, 8})}}, radius,
        {{1, 1}, {5, 5}});
  };
  EXPECT_THAT(areas(with_gap(0, 0)), are_about({24, 72}));
  EXPECT_THAT(areas(with_gap(1e-9, 0)), are_about({96}));
  EXPECT_THAT(areas(with_gap(0.5, 0.5)), are_about({24, 72}));
  EXPECT_THAT(areas(with_gap(1, 0.5)), testing::SizeIs(2));
  EXPECT_THAT(areas(with_gap(1.000001, 0.5)), are_about({96}));

  // Fixed balls that just touch each other and the walls.
  Scene row = with_balls_at({.table = {12, 8}}, 0, {{1, 1}, {5, 5}});
  for (const double y : {1, 3, 5, 7}) row.balls.push_back({.position = {3, y}, .radius = 1, .fixed = true});
  EXPECT_THAT(areas(row), are_about({24 - 2 * pi, 72 - 2 * pi}));
}

TEST(Chambers, WrapAroundAPeriodicTable) {
  Scene scene = with_balls_at(partitioned(), 0.25, {{1, 1}, {5, 5}, {11, 5}});
  scene.table.boundary = Boundary::periodic;
  EXPECT_THAT(areas(scene), are_about({96}));
  scene.obstacles.push_back(segment({-3, -4}, {-3, 4}));
  scene.obstacles.push_back(segment({0, 0}, {12, 0}));
  EXPECT_THAT(areas(scene), are_about({48, 48}));
}

TEST(Chambers, TakeBallsThatTouchTheirSurfaceOrFitExactly) {
  EXPECT_THAT(areas(with_balls_at(partitioned(), 0.5, {{2.5, 0.5}, {3.5, 7.5}})), are_about({24, 72}));
  EXPECT_THAT(areas(with_balls_at(partitioned(), 0, {{0, 0}, {3, 4}, {12, 8}})), are_about({24, 72}));
  Scene lane = with_balls_at(partitioned(), 1.5, {{1.5, 4}, {8, 4}});
  lane.balls[0].velocity = {0, 1};
  EXPECT_THAT(areas(lane), are_about({72, -1}));
  EXPECT_THAT(measured(lane, {Quantity::pressure}, {.until = 9}).notes, has_note("fit exactly"));
}

TEST(Chambers, GoByTheSmallestBallThatIsInThem) {
  Scene scene{.table = {12, 8},
              .obstacles = {segment({3, 0}, {3, 8}), segment({6, 0}, {6, 4}), segment({6, 4.5}, {6, 8})}};
  scene = with_balls_at(with_balls_at(scene, 0.5, {{4, 4}, {8, 4}}), 0.1, {{1, 1}});
  EXPECT_THAT(areas(scene), are_about({24, 24, 48}));
  // A small ball in the sieve makes one chamber of it, with no one pressure.
  scene = with_balls_at(scene, 0.1, {{11, 1}});
  EXPECT_THAT(areas(scene), are_about({24, 72}));
  const Measurements results = measured(scene, {Quantity::pressure}, {.until = 50});
  EXPECT_TRUE(results.chambers.at(0).pressure && !results.chambers.at(1).pressure);
  EXPECT_THAT(results.notes, has_note("the larger cannot"));
}

/// Obstacles on a coarse grid within a box, so that they often touch, cross at their ends and coincide.
std::vector<Obstacle> tangle(detail::Random& random, int count) {
  const auto place = [&] {
    return Vec2{static_cast<double>(random.bits() % 9), static_cast<double>(random.bits() % 9)};
  };
  std::vector<Obstacle> obstacles{box({0, 0}, {8, 8})};
  for (int i = 0; i < count; ++i) {
    const Vec2 from = place();
    const Vec2 to = place();
    obstacles.push_back(i % 3 == 0 || from == to
                            ? circle(from, i % 2 == 0 ? 0.5 : 1)
                            : segment(from, i % 3 == 1 && from.y != to.y ? Vec2{from.x, to.y} : to));
  }
  return obstacles;
}

Scene turned(Scene scene, double angle) {
  const auto turn = [&](Vec2& p) {
    p = {p.x * std::cos(angle) - p.y * std::sin(angle), p.x * std::sin(angle) + p.y * std::cos(angle)};
  };
  for (Ball& ball : scene.balls) turn(ball.position);
  for (Obstacle& obstacle : scene.obstacles) {
    if (auto* disc = std::get_if<Circle>(&obstacle.shape)) turn(disc->center);
    if (auto* line = std::get_if<Segment>(&obstacle.shape)) turn(line->from), turn(line->to);
    if (auto* polygon = std::get_if<Polygon>(&obstacle.shape)) std::ranges::for_each(polygon->points, turn);
  }
  return scene;
}

TEST(Chambers, OfATangleAreTheSameAtAnyAngleAndKeepTheirBalls) {
  detail::Random random(1);
  for (int trial = 0; trial < 90; ++trial) {
    SCOPED_TRACE(trial);
    Scene scene{.table = {8, 8, Boundary::open}, .obstacles = tangle(random, 3 + trial % 20)};
    fill(scene, trial % 3 == 0 ? 100 : 4, trial % 3 * 0.25, {0, 0}, {8, 8});
    const auto sorted = [](std::vector<double> values) { return std::ranges::sort(values), values; };
    const std::vector<double> expected = sorted(areas(scene));
    for (const double angle : {pi / 2, pi / 4, 1.0, 1e-7, 1e-10, 1e-13, std::atan2(1, 2)}) {
      SCOPED_TRACE(angle);
      const Scene other = turned(scene, angle);
      EXPECT_THAT(sorted(areas(other)), testing::Pointwise(testing::DoubleNear(1e-3), expected));
      EXPECT_THAT(lengths(other), testing::Pointwise(testing::DoubleNear(5e-3), lengths(scene)));
    }
    for (const Boundary boundary : {Boundary::walls, Boundary::periodic}) {
      scene.table.boundary = boundary;
      if (boundary == Boundary::periodic) scene.table = {10, 10, boundary};
      World world(scene);
      world.advance({.until = 30, .collisions = 3000});
      Scene later = scene;
      later.balls = world.balls();
      EXPECT_THAT(sorted(areas(later)), testing::Pointwise(testing::DoubleNear(1e-3), expected));
    }
  }
}

TEST(Chamber, AmongThousandsOfPegsHasSantalosPathAndTheIdealPressure) {
  Scene scene{.table = {60, 60}};
  detail::Random random(3);
  for (int i = 0; i < 3600; ++i) {
    const int row = i / 60;
    scene.obstacles.push_back(
        circle({i % 60 + random.uniform(0.3, 0.7), row + random.uniform(0.3, 0.7)}, 0.25));
  }
  fill(scene, 500, 0, {0, 0}, {60, 60});
  const double area = 3600 * (1 - pi / 16);
  const Measurements results =
      measured(scene, {Quantity::pressure, Quantity::collision_rate}, {.until = 500});
  EXPECT_NEAR(results.chambers.at(0).area.value(), area, 1e-8);
  expect_agrees(results.pressure, 500 / area, 0.01);
  EXPECT_NEAR(results.mean_free_path->theory.value(), pi * area / (240 + 1800 * pi), 1e-8);
  expect_agrees(results.mean_free_path, results.mean_free_path->theory.value(), 0.01);
}

TEST(Chamber, OfDiscsAmongThinPegsHasThePressureOfTheBulk) {
  Scene scene{.table = {50, 50}};
  for (int i = 0; i < 25; ++i) {
    const int row = i / 5;
    scene.obstacles.push_back(circle({5.0 + 10 * (i % 5), 5.0 + 10 * row}, 0.05));
  }
  fill(scene, 955, 0.5, {0, 0}, {50, 50});
  const Measurements bare =
      measured({.table = scene.table, .balls = scene.balls}, {Quantity::pressure}, {.until = 300}, 20);
  const Measurements results = measured(scene, {Quantity::pressure}, {.until = 300}, 20);
  // The pegs take up 1% of the area, and a quarter of the surface.
  EXPECT_NEAR(results.pressure.value().value / bare.pressure.value().value, 1.01, 0.02);
}

TEST(Chamber, OnAPeriodicTableHasThePressureOfTheBulkAroundAFixedBall) {
  Scene scene = gas(400, 0.5);
  scene.balls[7].fixed = true;
  scene.balls[7].velocity = {};
  const Measurements results = measured(scene, {Quantity::pressure}, {.until = 200}, 10);
  EXPECT_NEAR(results.pressure.value().value / results.temperature->value, 4.106364 * 0.5 * 4 / pi, 0.025);
}

TEST(Chamber, FollowsThePistonAndLeavesTheOtherAlone) {
  Scene scene = partitioned();
  scene.piston = {.position = 12, .end = 7.5, .speed = 0.005};
  fill(scene, 50, 0, {0, 0}, {3, 8});
  fill(scene, 100, 0.01, {3, 0}, {12, 8});
  const Measurements results = measured(scene, {Quantity::pressure}, {.until = 900});
  EXPECT_NEAR(results.chambers.at(0).pressure.value().value, 50 / 24.0, 0.01);
  EXPECT_NEAR(results.chambers.at(0).temperature.value().value, 1, 1e-12);
  // Along the adiabat P A^2 is constant, and the mean of that pressure is twice the first.
  const Chamber& pressed = results.chambers.at(1);
  EXPECT_NEAR(pressed.area.value(), 36, 1e-6);
  EXPECT_NEAR(pressed.temperature_history.value().y.back(), 2, 0.06);
  EXPECT_NEAR(pressed.pressure.value().value, 2 * 100 / 72.0, 0.08);
  EXPECT_FALSE(pressed.pressure->reliable);
}

TEST(Chamber, ThatIsSmallFollowsThePistonAsClosely) {
  Scene scene{.table = {100, 8},
              .obstacles = {segment({98, 0}, {98, 8})},
              .piston = Piston{.position = 100, .end = 99, .speed = 0.002}};
  fill(scene, 100, 0.01, {98, 0}, {100, 8});
  const Measurements results = measured(scene, {Quantity::pressure}, {.until = 500});
  // kT goes as one over the width that centres have, which falls from 1.98 to 0.98.
  EXPECT_NEAR(results.virial_pressure.value().value, 100 * 1.98 / 8 * (1 / 0.98 - 1 / 1.98), 0.2);
  EXPECT_NEAR(results.virial_pressure->value / results.pressure.value().value, 1, 0.01);
}

TEST(Chamber, OfACrystalIsOrderedUpToItsSurface) {
  Scene scene{.table = {30, 30, Boundary::open}, .obstacles = {box({0, 0}, {8.5, 7.1})}};
  for (int row = 0; row < 8; ++row) {
    for (int column = 0; column < 8; ++column)
      scene.balls.push_back(
          {.position = {0.5 + column + row % 2 * 0.5, 0.5 + row * std::sqrt(0.75)}, .radius = 0.4});
  }
  const auto order = [](const Scene& of) {
    return measured(of, {Quantity::psi6}, {.until = 0}).psi6.value().value;
  };
  EXPECT_NEAR(order(scene), order({.table = {8.5, 7.1}, .balls = scene.balls}), 1e-6);
}

TEST(Chambers, AreLeftOutWhereObstaclesCrossTooOften) {
  Scene scene = with_balls_at({.table = {100, 100}}, 0, {{99, 99}});
  detail::Random random(5);
  for (int i = 0; i < 4000; ++i)
    scene.obstacles.push_back(segment({random.uniform(0, 90), 1}, {random.uniform(0, 90), 90}));
  const Measurements results = measured(scene, {Quantity::pressure}, {.until = 1});
  EXPECT_FALSE(results.pressure);
  EXPECT_THAT(results.notes, has_note("cross too often"));
}

TEST(Chambers, ThatThePistonPartsCountFromTheEndOfTheWarmUp) {
  Scene scene{.table = {12, 8},
              .obstacles = {segment({0, 4}, {8, 4})},
              .piston = Piston{.position = 12, .end = 6, .speed = 0.5}};
  fill(scene, 100, 0, {0, 0}, {12, 8});
  const Measurements during = measured(scene, {Quantity::pressure}, {.until = 20});
  EXPECT_TRUE(during.chambers.empty() && !during.pressure);
  EXPECT_THAT(during.notes, has_note("parted or joined"));
  const Measurements after = measured(scene, {Quantity::pressure}, {.until = 1000}, 20);
  ASSERT_EQ(after.chambers.size(), 2);
  for (const Chamber& chamber : after.chambers)
    expect_agrees(chamber.pressure, static_cast<double>(chamber.balls) * chamber.temperature->value / 24,
                  0.01);
}

TEST(Chambers, UnderGravityHaveATemperatureAndNoPressure) {
  Scene scene = partitioned();
  scene.gravity = {0, -1};
  fill(scene, 50, 0, {0, 0}, {3, 1}, 1);
  fill(scene, 50, 0, {3, 0}, {12, 1}, 9);
  const Measurements results = measured(scene, {Quantity::pressure}, {.until = 200}, 20);
  EXPECT_GT(results.chambers.at(1).temperature.value().value,
            5 * results.chambers.at(0).temperature.value().value);
  EXPECT_FALSE(results.temperature || results.chambers[0].pressure);
  EXPECT_THAT(results.notes, has_note("under gravity"));
}

}  // namespace
}  // namespace carom::test
