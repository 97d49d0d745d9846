#include <algorithm>
#include <limits>
#include <numbers>
#include <vector>

#include "base/periodic.hpp"
#include "carom/generate.hpp"
#include "scene/checks.hpp"

namespace carom {
namespace {

double covered(const Scene& scene) {
  double area = 0;
  for (const Ball& ball : scene.balls) area += std::numbers::pi * ball.radius * ball.radius;
  return area / (scene.table.width * scene.table.height);
}

// Equal numbers of two sizes in the ratio 1.4.
std::vector<Component> binary(std::size_t balls, double unit = 1) {
  return {{.balls = balls / 2, .radius = {0.5 * unit, 0.5 * unit}},
          {.balls = balls / 2, .radius = {0.7 * unit, 0.7 * unit}}};
}

// The mean number of contacts, once the rattlers, which have fewer than three, are taken out.
double contacts_a_ball(const Scene& scene, double tolerance) {
  std::vector<Ball> held = scene.balls;
  while (true) {
    std::vector<Ball> kept;
    double contacts = 0;
    for (const Ball& ball : held) {
      const auto touches = [&](const Ball& other) {
        const Vec2 offset = detail::offset_between(ball.position, other.position, scene.table);
        return &other != &ball && norm(offset) < (ball.radius + other.radius) * (1 + tolerance);
      };
      const auto count = std::count_if(held.begin(), held.end(), touches);
      contacts += static_cast<double>(count);
      if (count >= 3) kept.push_back(ball);
    }
    if (kept.size() == held.size()) return contacts / static_cast<double>(held.size());
    held = kept;
  }
}

TEST(Mixture, HasItsSpeciesAtTheirTemperaturesOnAnyTable) {
  const std::vector<Component> species{{"hot", 60, {0.3, 0.3}, 1, Color{255, 0, 0}, 5},
                                       {"heavy", 30, {0.6, 0.9}, 20, std::nullopt, 0.5},
                                       {"still", 6, {0.1, 0.1}, 2, std::nullopt, 0},
                                       {"points", 4, {0, 0}, 3, std::nullopt, 1}};
  for (const Boundary boundary : all_boundaries) {
    for (const double fraction : {1e-6, 0.3, 0.6, 0.75}) {
      const Scene scene = make_mixture({.species = species, .fraction = fraction, .boundary = boundary});
      EXPECT_TRUE(can_run(scene));
      EXPECT_EQ(scene.table.boundary, boundary);
      EXPECT_NEAR(covered(scene), fraction, 1e-13 * fraction);
      ASSERT_EQ(scene.balls.size(), 100);
      auto ball = scene.balls.begin();
      for (const Component& kind : species) {
        double energy = 0;
        Vec2 momentum;
        for (std::size_t i = 0; i < kind.balls; ++i, ++ball) {
          ASSERT_TRUE(ball->species == kind.name && ball->mass == kind.mass && ball->color == kind.color &&
                      ball->radius >= kind.radius.min && ball->radius <= kind.radius.max);
          energy += ball->mass * dot(ball->velocity, ball->velocity) / 2;
          momentum = momentum + ball->velocity * ball->mass;
        }
        const double share = boundary == Boundary::periodic ? 0.99 : 1;
        EXPECT_NEAR(energy / static_cast<double>(kind.balls), share * kind.temperature, 1e-13);
        EXPECT_LT(norm(momentum), 1e-12);
      }
    }
  }
}

TEST(Mixture, IsStirred) {
  for (const double fraction : {0.2, 0.7}) {
    const Scene scene = make_mixture({.species = binary(1000), .fraction = fraction});
    std::array<double, 4> small_by_quarter{};
    const double half = scene.table.width / 2;
    for (std::size_t i = 0; i < 500; ++i) {
      const Vec2 place = scene.balls[i].position;
      ++small_by_quarter.at((place.x < half ? 0 : 1) + (place.y < half ? 0 : 2));
    }
    for (const double count : small_by_quarter) EXPECT_NEAR(count, 125, 35);
  }
}

TEST(Mixture, TakesAGrainAHundredTimesTheSizeOfTheRest) {
  const Scene scene =
      make_mixture({.species = {{.balls = 1, .radius = {50, 50}}, {.balls = 3000}}, .fraction = 0.6});
  EXPECT_TRUE(can_run(scene));
  EXPECT_EQ(scene.balls.front().velocity, Vec2{});
}

// Progress is reported once a round, and a round costs as much as a collision of every ball. Were the
// neighbours listed anew whenever the grain had grown by a share of the spacing, it would take over 30.
TEST(Packing, AGrainDoesNotMultiplyTheRounds) {
  for (const Boundary boundary : {Boundary::walls, Boundary::periodic}) {
    int rounds = 0;
    const Scene scene = make_packing({.species = {{.balls = 1, .radius = {50, 50}}, {.balls = 16'000}},
                                      .fraction = 0.5,
                                      .boundary = boundary,
                                      .on_progress = [&](double) { ++rounds; }});
    EXPECT_TRUE(can_run(scene));
    EXPECT_LT(rounds, 20);
  }
}

// O'Hern, Silbert, Liu and Nagel (2003) give 0.842.
TEST(Packing, TheBinaryMixtureJamsAtThePublishedFraction) {
  for (std::uint64_t seed = 1; seed <= 2; ++seed) {
    const Scene scene = make_packing({.species = binary(256), .boundary = Boundary::periodic, .seed = seed});
    EXPECT_NEAR(covered(scene), 0.842, 0.006);
    EXPECT_LE(World(scene).max_overlap(), 0);
  }
}

// By Maxwell's count, discs need 4 contacts each to hold each other still.
TEST(Packing, SlowGrowthEndsWithFourContactsABall) {
  const Scene scene =
      make_packing({.species = binary(128), .boundary = Boundary::periodic, .growth_rate = 0.001});
  EXPECT_NEAR(contacts_a_ball(scene, 1e-5), 4, 0.1);
}

// The densest packings of equal discs in a square are known in closed form for these counts.
TEST(Packing, FindsTheBestPackingsOfAFewDiscsInASquare) {
  constexpr double quarter = std::numbers::pi / 4;
  constexpr double root = std::numbers::sqrt2;
  for (const auto& [balls, best] : {std::pair{1U, quarter},
                                    {2U, 4 * quarter / (3 + 2 * root)},
                                    {4U, quarter},
                                    {5U, 5 * quarter / (3 + 2 * root)}}) {
    double densest = 0;
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
      densest = std::max(densest, covered(make_packing({.species = {{.balls = balls}}, .seed = seed})));
    }
    EXPECT_NEAR(densest, best, 1e-6) << balls;
  }
}

TEST(Packing, FastGrowthEndsLooser) {
  const auto at = [](double rate) {
    return covered(
        make_packing({.species = binary(128), .boundary = Boundary::periodic, .growth_rate = rate}));
  };
  EXPECT_LT(at(0.3), at(0.01) - 0.005);
}

TEST(Packing, ARefusalNamesAFractionThatWorks) {
  for (const Boundary boundary : all_boundaries) {
    for (const std::size_t balls : {2, 4, 6, 30}) {
      Packing packing{.species = binary(balls), .boundary = boundary};
      const double reached = std::floor(covered(make_packing(packing)) * 1e4) / 1e4;
      packing.fraction = 0.95;
      EXPECT_THAT([&] { make_packing(packing); },
                  refused_with("at " + testing::PrintToString(reached) + " "));
      packing.fraction = reached;
      EXPECT_TRUE(can_run(make_packing(packing)));
    }
  }
}

TEST(Packing, IsTheSameAtAnyScale) {
  const Scene plain = make_packing({.species = binary(20)});
  for (const double unit : {0x1p-100, 0x1p100}) {
    const Scene scaled = make_packing({.species = binary(20, unit)});
    for (std::size_t i = 0; i < 20; ++i) ASSERT_EQ(scaled.balls[i].position, plain.balls[i].position * unit);
  }
}

TEST(Packing, ReportsItsProgress) {
  std::vector<double> steps;
  make_packing(
      {.species = binary(40), .fraction = 0.75, .on_progress = [&](double step) { steps.push_back(step); }});
  ASSERT_GT(steps.size(), 10);
  EXPECT_TRUE(std::is_sorted(steps.begin(), steps.end()));
  EXPECT_NEAR(steps.back(), 0.74, 0.01);
}

TEST(Packing, RefusesBadRequests) {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  const std::vector<std::pair<Packing, std::string>> cases{
      {{}, "no species"},
      {{.species = {{}, {.balls = 0}}}, "species number 2: it cannot have 0 balls"},
      {{.species = {{}, {.balls = max_balls}}}, "in all"},
      {{.species = {{.radius = {2, 1}}}}, "lower first"},
      {{.species = {{.radius = {1, nan}}}}, "radius is NaN"},
      {{.species = {{.radius = {0, 0}}}}, "no area"},
      {{.species = {{.mass = 0}}}, "mass is 0"},
      {{.species = {{.temperature = -1}}}, "temperature is -1"},
      {{.species = binary(2), .fraction = nan}, "fraction is NaN"},
      {{.species = binary(2), .fraction = 1}, "whole table"},
      {{.species = binary(2), .fraction = 1e-300}, "larger table"},
      {{.species = binary(2), .growth_rate = 0}, "growth rate is 0"}};
  for (const auto& one : cases) EXPECT_THAT([&] { make_packing(one.first); }, refused_with(one.second));
}

TEST(Packing, HasTheSameBitsEverywhere) {
  const std::vector<Component> species{{.balls = 60, .radius = {0.3, 0.7}},
                                       {.balls = 4, .radius = {2, 2}, .mass = 9}};
  EXPECT_EQ(World(make_mixture({.species = species})).state_hash(), 0x8a403fffe3a82b99U);
  EXPECT_EQ(World(make_packing({.species = species})).state_hash(), 0xd57b9c2f621d0943U);
  EXPECT_EQ(World(make_packing({.species = species, .boundary = Boundary::periodic})).state_hash(),
            0x36e5655e777e006cU);
}

}  // namespace
}  // namespace carom
