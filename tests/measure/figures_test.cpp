#include <algorithm>
#include <numbers>
#include <numeric>

#include "carom/error.hpp"
#include "measure/measuring.hpp"
#include "measure/series.hpp"

// The figures against closed forms and published values.
namespace carom::test {
namespace {

using std::numbers::pi;

Scene two_discs(double angle) {
  return {
      .balls = {
          {.position = {0.3, 0.3}, .velocity = {2 * std::cos(angle), 2 * std::sin(angle)}, .radius = 0.15},
          {.position = {0.7, 0.65}, .radius = 0.15}}};
}

TEST(Theory, GivesThePublishedEquationOfState) {
  EXPECT_NEAR(compressibility_factor(0.1).value(), 1.236144, 1e-6);
  EXPECT_NEAR(compressibility_factor(0.3).value(), 2.063261, 1e-6);
  EXPECT_NEAR(compressibility_factor(0.5).value(), 4.106364, 1e-6);
  EXPECT_FALSE(compressibility_factor(0.71));
  EXPECT_FALSE(compressibility_factor(-0.1));
}

TEST(Pressure, OfSeventyTwoDiscsIsThatOfLiEtAl) {
  const Measurements results = measured(gas(72, 0.65), {Quantity::pressure}, {.collisions = 1'000'000}, 50);
  expect_agrees(results.pressure, 6.901074, 2e-3);
  EXPECT_NEAR(results.temperature->value, 1, 1e-12);
}

TEST(Pressure, BarsCoverTheTruthAsOftenAsTheyClaim) {
  constexpr int runs = 300;
  int within_one = 0;
  int within_two = 0;
  for (int run = 0; run < runs; ++run) {
    const Measurements results = measured(two_discs(0.1 + run), {Quantity::pressure}, {.until = 1500}, 10);
    const Estimate estimate = (run % 2 == 0 ? results.pressure : results.virial_pressure).value();
    const double bars = std::abs(estimate.value - 3.543335) / estimate.error.value();
    within_one += bars < 1 ? 1 : 0;
    within_two += bars < 2 ? 1 : 0;
  }
  EXPECT_NEAR(within_one, 0.683 * runs, 24);  // Three standard deviations of the count.
  EXPECT_NEAR(within_two, 0.954 * runs, 11);
}

/// An autoregressive series about 10, which forgets in `memory` steps.
Estimate estimate_of_noise(std::uint64_t& state, int length, double memory) {
  measure::Series series;
  double value = 0;
  for (int i = -length; i < length; ++i) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    value += static_cast<double>(state >> 11U) * 0x1p-53 - 0.5 - value / memory;
    if (i >= 0) series.add(1, 10 + value);
  }
  return series.estimate().value();
}

TEST(Blocking, AllowsForCorrelationOrSaysThatItCannot) {
  constexpr int runs = 500;
  std::uint64_t state = 1;
  for (const double memory : {1, 5, 20}) {
    double squares = 0;
    int trusted = 0;
    for (int run = 0; run < runs; ++run) {
      const Estimate estimate = estimate_of_noise(state, 10'000, memory);
      squares += std::pow((estimate.value - 10) / estimate.error.value(), 2);
      trusted += estimate.reliable ? 1 : 0;
    }
    EXPECT_GT(trusted, 0.9 * runs) << memory;
    EXPECT_NEAR(std::sqrt(squares / runs), 1, 0.12) << memory;
  }
  int trusted = 0;
  for (int run = 0; run < runs; ++run) trusted += estimate_of_noise(state, 1000, 100).reliable ? 1 : 0;
  EXPECT_LT(trusted, 0.01 * runs);
}

TEST(Gas, FollowsKineticTheory) {
  const Measurements results = measured(gas(400, 0.3), everything(), {.until = 600}, 10);
  constexpr double z = 2.063261;
  const double rate = 4 * (z - 1) / std::sqrt(pi);
  const auto expect_both = [](const std::optional<Estimate>& figure, double truth, double tolerance) {
    EXPECT_NEAR(figure.value().value, truth, tolerance * truth);
    EXPECT_NEAR(figure.value().theory.value(), truth, 1e-5 * truth);
  };
  expect_both(results.pressure, z * 0.3 * 4 / pi, 0.005);
  expect_both(results.collision_rate, rate, 0.008);
  expect_both(results.mean_free_path, std::sqrt(pi / 2) / rate, 0.008);
  expect_both(results.contact_value, (z - 1) / 0.6, 0.08);

  const Curve& speeds = results.speeds.value();
  for (std::size_t i = 0; i < speeds.x.size(); ++i) {
    const double maxwell = speeds.x[i] * std::exp(-speeds.x[i] * speeds.x[i] / 2);
    EXPECT_NEAR(speeds.y[i], maxwell, 0.015);
    EXPECT_NEAR(speeds.theory[i], maxwell, 0.001);
  }
  const Curve& g = results.pair_correlation.value();
  EXPECT_THAT(std::vector(g.y.begin(), g.y.begin() + 64), testing::Each(0));  // Within a diameter.
  EXPECT_NEAR(std::accumulate(g.y.end() - 64, g.y.end(), 0.0) / 64, 1, 0.005);
  // Enskog leaves out the slow tail of the velocity's correlation, which adds to the diffusion.
  const Curve& msd = results.msd.value();
  EXPECT_NEAR(msd.y.front(), 2 * msd.x.front() * msd.x.front(), 0.03 * msd.y.front());
  for (std::size_t i = 0; i < msd.x.size(); ++i) EXPECT_NEAR(msd.y[i] / msd.theory[i], 1.15, 0.3);
  EXPECT_GT(msd.y.back(), 0.5 * 400 * pi / 4 / 0.3);  // Further than wrapped paths could be apart.
}

TEST(Gas, SpeciesShareTheEnergyEqually) {
  Scene scene = gas(12, 0.2);
  for (std::size_t i = 0; i < 3; ++i) scene.balls[i].mass = 9;
  const Measurements results = measured(scene, {Quantity::temperature}, {.until = 20'000}, 100);
  ASSERT_EQ(results.species.size(), 2);
  EXPECT_EQ(results.species[0].name, "mass 9 radius 0.5");
  EXPECT_EQ(results.species[1].balls, 9);
  for (const Species& species : results.species)
    expect_agrees(species.temperature, results.temperature->value, 0.02);
}

TEST(Gas, OfTwoSizesHasThePressureOfAMixture) {
  Scene scene = gas(300, 0.6);
  for (std::size_t i = 0; i < 300; i += 2) scene.balls[i].radius = 0.2;
  const Estimate pressure = measured(scene, {Quantity::pressure}, {.until = 400}, 20).pressure.value();
  EXPECT_NEAR(pressure.value / pressure.theory.value(), 1, 0.008);
}

TEST(Gas, CoolsByHaffsLaw) {
  Scene scene = gas(2000, 0.1);
  scene.restitution = 0.98;
  const Measurements results = measured(scene, {Quantity::temperature, Quantity::pressure}, {.until = 200});
  const Curve& cooling = results.cooling.value();
  const double haff = std::exp(-(1 - 0.98 * 0.98) * cooling.x.back() / 2);
  EXPECT_NEAR(cooling.y.back(), haff, 0.03 * haff);
  EXPECT_NEAR(cooling.theory.back(), haff, 1e-9);
  EXPECT_NEAR(results.temperature_history->theory.back(), cooling.y.back(), 0.03 * haff);
  // The mean of 1 / (1 + t / t0)^2 is the square root of its last value.
  EXPECT_NEAR(results.temperature->value, std::sqrt(cooling.y.back()), 0.01);
  EXPECT_FALSE(results.pressure->reliable);
  EXPECT_FALSE(results.pressure->theory);
  EXPECT_THAT(results.notes, has_note("changed"));
}

TEST(Gas, WarmsUnderASlowPistonAndPressesOnWhatIsLeftOfTheWalls) {
  Scene scene = gas(200, 0.02, Boundary::walls);
  const double side = scene.table.width;
  scene.piston = {.position = side, .end = side / 2, .speed = side / 8000};
  const Curve history = measured(scene, {Quantity::temperature}, {.until = 4000}).temperature_history.value();
  EXPECT_NEAR(history.y.back(), 2.09, 0.08);  // ln T = ln 2 + 2 (0.04 - 0.02) + ...
  EXPECT_NEAR(history.theory.back(), 2.086, 0.002);

  const Measurements after = measured(scene, {Quantity::pressure}, {.until = 20'000}, 4100);
  expect_agrees(after.pressure, after.virial_pressure->value, 0.01);
  EXPECT_NEAR(after.pressure->value / after.pressure->theory.value(), 1.035,
              0.02);  // The centres have 3.4% less room.
}

TEST(Billiard, HasSantalosMeanFreePathAroundAnObstacleOrAFixedBall) {
  Scene around_obstacle{.balls = {{.position = {0.125, 0.0625}, .velocity = {1.2, 1.6}}}};
  Scene around_ball = around_obstacle;
  around_obstacle.obstacles = {{.shape = Circle{{0.5, 0.5}, 0.25}}};
  around_ball.balls.push_back({.position = {0.5, 0.5}, .radius = 0.25, .fixed = true});
  // Long flights along the walls make the mean converge slowly.
  const Measurements results =
      measured(around_obstacle, {Quantity::collision_rate}, {.collisions = 1'500'000});
  expect_agrees(results.mean_free_path, 0.4532103, 2e-3);
  expect_agrees(results.collision_rate, 2 / 0.4532103, 2e-3);
  EXPECT_NEAR(results.mean_free_path->theory.value(), 0.4532103, 1e-7);

  const Estimate path =
      measured(around_ball, {Quantity::collision_rate}, {.collisions = 100'000}).mean_free_path.value();
  EXPECT_NEAR(path.value, 0.4532103, 3 * path.error.value());
  EXPECT_NEAR(path.theory.value(), 0.4532103, 1e-7);
}

TEST(Points, HaveNoPairCorrelationAndFlyFreely) {
  for (const Boundary boundary : {Boundary::walls, Boundary::periodic}) {
    Scene scene = gas(30, 0.1, boundary);
    for (Ball& ball : scene.balls) ball.radius = 0;
    const Measurements results =
        measured(scene, {Quantity::pair_correlation, Quantity::msd}, {.until = 50'000});
    const Curve& g = results.pair_correlation.value();
    for (std::size_t start = 0; start + 64 <= g.y.size(); start += 64) {
      double sum = 0;
      for (std::size_t i = start + 16; i < start + 64; ++i) sum += g.y[i];
      EXPECT_NEAR(sum / 48, 1, 0.04);
    }
    if (boundary == Boundary::walls) continue;
    const Curve& msd = results.msd.value();
    for (std::size_t i = 0; i < msd.x.size(); ++i)
      EXPECT_NEAR(msd.y[i] / std::pow(msd.x[i], 2), 2 * 29 / 30.0, 1e-9);
  }
}

std::vector<Vec2> lattice(double shift, double row_height) {
  std::vector<Vec2> points;
  for (int row = 0; row < 8; ++row) {
    for (int column = 0; column < 8; ++column)
      points.push_back({0.3 + column + row % 2 * shift, (row + 0.5) * row_height});
  }
  return points;
}

TEST(Psi6, IsOneThroughoutATriangularCrystalAndTurnsWithIt) {
  const double height = std::sqrt(0.75);
  std::vector<Vec2> points = lattice(0.5, height);
  for (const auto value : psi6(points, {8, 8 * height, Boundary::periodic}))
    EXPECT_NEAR(value.real(), 1, 1e-12);

  std::vector<Vec2> rack;
  for (int row = 0; row < 5; ++row) {
    for (int i = 0; i <= row; ++i) {
      const auto place = std::complex<double>(i - row / 2.0, row * height) * std::polar(1e-7, 0.1);
      rack.push_back({place.real(), place.imag()});
    }
  }
  for (const auto value : psi6(rack, {1, 1, Boundary::open}))
    EXPECT_LT(std::abs(value - std::polar(1.0, 0.6)), 1e-9);
}

TEST(Psi6, IsZeroInASquareLatticeOrWithoutNeighbours) {
  for (const auto value : psi6(lattice(0, 1), {8, 8, Boundary::periodic})) EXPECT_LT(std::abs(value), 1e-12);
  EXPECT_THAT(psi6(std::vector<Vec2>(40, {0.5, 0.5}), {}), testing::Each(std::complex<double>()));
  EXPECT_THAT(psi6({}, {}), testing::IsEmpty());
  EXPECT_THROW(psi6(std::vector<Vec2>{{std::nan(""), 0}}, {}), Error);
}

TEST(Psi6, AgreesWithDelaunayTrianglesFoundByBruteForce) {
  World world(gas(40, 0.5));
  world.advance({.until = 20});
  const std::vector<Vec2> points = world.positions();
  const double side = world.table().width;
  const auto order = psi6(points, world.table());
  for (std::size_t i = 0; i < points.size(); ++i) {
    std::vector<Vec2> offsets;
    offsets.reserve(points.size());
    for (const Vec2 point : points)
      offsets.push_back(
          {std::remainder(point.x - points[i].x, side), std::remainder(point.y - points[i].y, side)});
    std::complex<double> sum;
    double count = 0;
    for (const Vec2 a : offsets) {
      for (const Vec2 b : offsets) {
        if (cross(a, b) <= 0) continue;
        const Vec2 centre =
            Vec2{b.y * dot(a, a) - a.y * dot(b, b), a.x * dot(b, b) - b.x * dot(a, a)} / (2 * cross(a, b));
        if (std::ranges::any_of(offsets, [&](Vec2 c) { return dot(c, c) - 2 * dot(c, centre) < -1e-9; }) ||
            dot(centre, centre) > 4)
          continue;
        sum += std::polar(1.0, 6 * std::atan2(a.y, a.x));
        ++count;
      }
    }
    EXPECT_LT(std::abs(order[i] - sum / count), 1e-9) << i;
  }
}

TEST(Psi6, TellsASolidFromAFluid) {
  EXPECT_GT(measured(gas(224, 0.78), {Quantity::psi6}, {.until = 2}).psi6->value, 0.7);
  const Measurements fluid = measured(gas(224, 0.3), {Quantity::psi6}, {.until = 30}, 10);
  EXPECT_LT(fluid.psi6->value, 0.1);
  EXPECT_GT(fluid.local_psi6->value, 0.3);
}

}  // namespace
}  // namespace carom::test
