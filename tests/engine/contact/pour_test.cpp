// Seeded pours all come to rest, with their weight on what bears them.

#include <cstdlib>

#include "support.hpp"

namespace carom::testing {
namespace {

Scene pour(Dice& dice) {
  const double width = double(2 + dice.below(6)) + (dice.chance(0.6) ? 0 : dice.between(0, 1));
  const double restitution = std::array{0.0, 0.1, 0.3, 0.5, 0.8}[dice.below(5)];
  Scene scene = jar({width, 45}, {}, restitution);
  if (dice.chance(0.3)) scene.wall_restitution = 0.5;

  const bool equal = dice.chance(0.5);
  const double heaviest = std::array{1.0, 1.0, 100.0, 1e6}[dice.below(4)];
  const auto columns = std::size_t(width / 1.25);
  for (std::size_t i = 3 + dice.below(22); i-- > 0;) {
    const std::size_t row = i / columns;
    const double x = (double(i % columns) + 0.5) * width / double(columns) +
                     (dice.chance(0.3) ? 0 : dice.between(-0.02, 0.02));
    const double share = dice.between(0, 1);
    scene.balls.push_back({{x, 9 + 1.3 * double(row)},
                           {},
                           equal ? 0.5 : dice.between(0.3, 0.6),
                           1 + (heaviest - 1) * std::pow(share, 8)});
  }

  const std::size_t kind = dice.below(3);
  if (kind == 0 && width >= 3) {
    const double neck = std::array{1.0, 1.5, 2.0}[dice.below(3)];
    scene.obstacles = {{Segment{{0, 8}, {(width - neck) / 2, 6}}},
                       {Segment{{width, 8}, {(width + neck) / 2, 6}}}};
  }
  for (int x = 1; kind == 1 && x < int(width); ++x)
    scene.obstacles.push_back({Circle{{1.0 * x, 4.0 + x % 2 * 2}, 0.2}});
  return scene;
}

void expect_forces_in_balance(const World& world) {
  std::vector<Vec2> sums;
  double weight = 0;
  for (const double mass : world.masses()) {
    sums.push_back(world.gravity() * mass);
    weight += mass * g;
  }
  double borne = 0;
  for (const ContactForce& contact : world.contact_forces()) {
    const Vec2 force = contact.normal * contact.force;
    sums[contact.ball] = sums[contact.ball] - force;
    if (contact.kind == Collision::Kind::ball) {
      sums[contact.other] = sums[contact.other] + force;
    } else {
      borne -= force.y;
    }
  }
  EXPECT_NEAR(borne / weight, 1, 1e-6);
  for (const Vec2 sum : sums) EXPECT_LT(speed_of(sum), 1e-5 * weight);
}

TEST(Pours, AllComeToRest) {
  const char* wanted = std::getenv("CAROM_TEST_POURS");
  const std::uint64_t count = wanted != nullptr ? std::strtoull(wanted, nullptr, 10) : 100;
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Dice dice(seed);
    World world(pour(dice));
    EXPECT_EQ(expect_sound_until(world, 6, 0.03), StopReason::time);
    ASSERT_EQ(run_to_rest(world), StopReason::rest);
    EXPECT_EQ(moving(world), 0U);
    EXPECT_LT(world.max_overlap(), touch_tolerance);
    expect_forces_in_balance(world);
  }
}

TEST(Pours, ALargeOneIsTheSameInSlicesAndResumed) {
  Dice dice(2);
  const Scene scene = block(dice, 12, 10);
  World whole(scene);
  ASSERT_EQ(run_to_rest(whole), StopReason::rest);
  expect_forces_in_balance(whole);

  World world(scene);
  while (world.time() < whole.time() && world.time() < 20) {
    expect_sound_until(world, std::min(world.time() + 0.3, whole.time()), 0.007);
    world = World(world.scene());
  }
  run_to_rest(world);
  EXPECT_EQ(world.positions(), whole.positions());
  EXPECT_EQ(world.collisions(), whole.collisions());
  EXPECT_EQ(world.energy_lost(), whole.energy_lost());
}

TEST(Pours, FillBinsExactlyTwoBallsWide) {
  Dice dice(4);
  Scene scene = jar({8, 60}, {}, 0.3);
  for (int x = 2; x < 8; x += 2) scene.obstacles.push_back({Segment{{1.0 * x, 0}, {1.0 * x, 12}}});
  for (int row = 0; row < 2; ++row) {
    for (int x = 2 + 2 * row; x < 8; x += 4)
      scene.obstacles.push_back({Circle{{1.0 * x, 15.0 + 3 * row}, 0.2}});
  }
  for (int i = 0; i < 32; ++i) scene.balls.push_back({{4 + dice.between(-0.5, 0.5), 20 + 1.2 * i}, {}, 0.5});
  World world(scene);
  ASSERT_EQ(run_to_rest(world), StopReason::rest);
  EXPECT_LT(world.max_overlap(), touch_tolerance);
  for (const Vec2 position : world.positions()) EXPECT_LT(position.y, 13);
  expect_forces_in_balance(world);
}

}  // namespace
}  // namespace carom::testing
