// The shots at which an engine would loop or leak: the jaws, and a great many at random.

#include <algorithm>
#include <iostream>

#include "base/random.hpp"
#include "pool/pool_support.hpp"

namespace carom::pool {
namespace {

using detail::Random;

/// The worst that was seen.
struct Record {
  std::uint64_t shots = 0;
  std::uint64_t collisions = 0;
  std::uint64_t most_collisions = 0;
  double overlap = 0;
  double rise = 0;  ///< Of the energy in one step, as a share of the first.
};

/// Goes to rest one collision at a time, and gives the balls that are left.
std::vector<Ball> step_to_rest(const Scene& scene, const Stroke& stroke, Record& record) {
  World world(strike(scene, stroke));
  const double initial = world.energy();
  double last = initial;
  for (bool moving = true; moving;) {
    const auto collision = world.next_collision();
    moving = collision.has_value();
    // The walls lie behind the cushions, so only a ball that has escaped can reach one.
    EXPECT_FALSE(collision && collision->kind == Collision::Kind::wall);
    record.overlap = std::max(record.overlap, world.max_overlap());
    record.rise = std::max(record.rise, (world.energy() - last) / initial);
    last = world.energy();
    if (world.collisions() > 100'000) {
      ADD_FAILURE() << "the shot does not end";
      return {};
    }
  }
  EXPECT_EQ(world.energy(), 0);
  EXPECT_LT(record.overlap, touch_tolerance);
  EXPECT_LT(record.rise, 1e-14);
  // At rest, a ball is on the playing surface or in the mouth of a pocket.
  const Vec2 low = std::get<Polygon>(scene.obstacles[5].shape).points[1];
  const Vec2 high = Vec2{scene.table.width, scene.table.height} - Vec2{low.x, low.x};
  for (const Ball& each : world.balls()) {
    const Vec2 at = each.position;
    EXPECT_TRUE((std::min(at.x, at.y) > low.x && at.x < high.x && at.y < high.y) ||
                std::ranges::any_of(scene.pockets, [&](auto p) { return distance(p.center, at) < 0.09; }));
  }
  ++record.shots;
  record.collisions += world.collisions();
  record.most_collisions = std::max(record.most_collisions, world.collisions());

  return world.balls();
}

/// Plays the shot whole as well, which must end the same.
Shot expect_sound(const Scene& scene, const Stroke& stroke, Record& record) {
  const std::vector<Ball> left = step_to_rest(scene, stroke, record);
  if (::testing::Test::HasFailure()) return {};
  Shot shot = shoot(scene, stroke);
  EXPECT_EQ(shot.stop_reason, StopReason::rest);
  EXPECT_EQ(shot.end.balls, left);
  return shot;
}

Stroke any_stroke(Random& random, double angle) {
  const Vec2 tip = random.in_disc() * miscue_limit;
  const double force = random.uniform();
  const bool raised = random.uniform() < 0.25;
  return {0.05 + (max_speed - 0.05) * force * force, angle, tip.x, tip.y,
          raised ? random.uniform(0, max_elevation) : 0};
}

std::size_t cushions_hit(const Shot& shot) {
  return static_cast<std::size_t>(
      std::ranges::count(shot.collisions, Collision::Kind::obstacle, &Collision::kind));
}

TEST(PoolJaws, ABallRollsAlongEachRailIntoTheCorner) {
  const Geometry shape = geometry();
  Record record;
  for (std::size_t rail = 0; rail < 6; ++rail) {
    const auto& points = shape.cushions[rail].points;
    for (const bool forwards : {true, false}) {
      const Vec2 along = (points[2] - points[1]) / distance(points[2], points[1]);
      const Vec2 frozen = (points[1] + points[2]) / 2 + Vec2{-along.y, along.x} * ball_radius;
      const Stroke stroke{.speed = 1.2, .angle = aim({}, forwards ? along : -along), .height = 0.4};
      const Shot shot = expect_sound(table_with({ball(0, frozen)}), stroke, record);
      ASSERT_THAT(shot.pocketed, ElementsAre(0));
      std::size_t pocket = (rail + (forwards ? 1 : 0)) % 6;
      if (pocket % 3 == 1) pocket = forwards ? pocket + 1 : pocket - 1;  // It runs past a side pocket.
      EXPECT_EQ(shot.collisions.back().other, pocket);
    }
  }
}

TEST(PoolJaws, BallsRattleInAndOut) {
  const Geometry shape = geometry();
  Random random(1);
  Record record;
  int rattled_in = 0;
  int rattled_out = 0;
  for (std::size_t i = 0; i < 600 && !HasFailure(); ++i) {
    const Vec2 mouth = (shape.cushions[(i + 5) % 6].points[2] + shape.cushions[i % 6].points[1]) / 2;
    const double inwards = aim(shape.pockets[i % 6].center, mouth);
    const Vec2 from = mouth + direction(inwards + random.uniform(-42, 42)) * 0.3;
    const double angle = aim(from, mouth + random.in_disc() * 0.06);
    const Shot shot = expect_sound(table_with({ball(0, from)}), any_stroke(random, angle), record);
    const auto in_jaws =
        std::ranges::find_if(shot.collisions, [&](auto c) { return distance(c.point, mouth) > 0.1; });
    if (in_jaws - shot.collisions.begin() < 2 || cushions_hit(shot) < 2) continue;
    ++(in_jaws == shot.collisions.end() && !shot.pocketed.empty() ? rattled_in : rattled_out);
  }
  EXPECT_GT(rattled_in, 10);
  EXPECT_GT(rattled_out, 10);
}

TEST(PoolJaws, BallsFrozenInTheJawsAreDrivenEveryWay) {
  const Geometry shape = geometry();
  Random random(2);
  Record record;
  for (std::size_t i = 0; i < 600 && !HasFailure(); ++i) {
    // One ball on a jaw or its nose, a second frozen to it, and the cue ball frozen to that.
    const auto& points = shape.cushions[i % 6].points;
    const Vec2 jaw = (points[1] - points[0]) / distance(points[1], points[0]);
    const Vec2 first =
        points[1] - jaw * (i % 5 == 0 ? 0 : random.uniform(0, 0.01)) + Vec2{-jaw.y, jaw.x} * ball_radius;
    const double inwards = aim(shape.pockets[i % 6].center, shape.pockets[(i + 3) % 6].center);
    const Vec2 second = first + direction(inwards + random.uniform(-10, 10)) * diameter;
    const Vec2 cue = second + direction(inwards + random.uniform(-30, 30)) * diameter;
    const double angle = aim(cue, second) + (i % 4 == 0 ? 0 : random.uniform(-80, 80));
    expect_sound(table_with({ball(0, cue), ball(1, first), ball(2, second)}), any_stroke(random, angle),
                 record);
  }
}

// A corner's mouth is just two balls wide, and its jaws close in, so a blow wedges two balls between them.
TEST(PoolJaws, TwoBallsWedgedInAMouthComeToRest) {
  const Geometry shape = geometry();
  const Vec2 mouth = (shape.cushions[5].points[2] + shape.cushions[0].points[1]) / 2;
  const double back = ball_radius * std::tan(3.5 * degree);  // Each then touches a jaw.
  Random random(3);
  Record record;
  for (int i = 0; i < 60 && !HasFailure(); ++i) {
    const Vec2 middle = mouth + direction(45) * (back + (i % 2 == 0 ? 0 : random.uniform(0, 0.02)));
    const Vec2 across = direction(135) * ball_radius;
    const Vec2 cue = middle + direction(45 + (i % 3 == 0 ? 0 : random.uniform(-25, 25))) * 0.2;
    expect_sound(table_with({ball(0, cue), ball(1, middle + across), ball(2, middle - across)}),
                 any_stroke(random, aim(cue, middle)), record);
  }
}

/// A break, and nine more shots from where the balls stopped.
void play_ten_shots(std::uint64_t seed, Record& record) {
  SCOPED_TRACE("the ten shots from " + std::to_string(10 * seed));
  Random random(seed);
  const pool::Setup setup{seed % 2 == 0 ? Rack::eight_ball : Rack::nine_ball, all_sizes[seed % 3], seed,
                          std::array{0.0, 1e-4, 1e-7, 0.0, 1e-3}[seed % 5]};
  Scene scene;
  for (int i = 0; i < 10 && !::testing::Test::HasFailure(); ++i) {
    // If the cue ball has dropped, the first of the others takes its place.
    const bool breaks = scene.balls.size() < 2;
    if (breaks) scene = rack(setup);
    if (breaks && seed % 7 != 0) scene.balls[0].position.y += random.uniform(-0.4, 0.4);
    const Vec2 target = breaks ? geometry(setup.size).foot_spot
                               : scene.balls[1 + random.bits() % (scene.balls.size() - 1)].position;
    const Vec2 stray = random.in_disc() * (seed % 7 == 0 ? 0 : diameter);
    const double angle =
        i % 4 == 3 ? random.uniform(-180, 180) : aim(scene.balls[0].position, target + stray);
    scene.balls = step_to_rest(scene, any_stroke(random, angle), record);
  }
}

// In this break a ball rolls past another with side spin. The other brakes along the line of centres and
// falls back on it ever sooner, each time just after the instant for which throw left them sliding.
TEST(PoolSoundness, ABallBrushesPastAnother) {
  Record record;
  play_ten_shots(2412, record);
  EXPECT_LT(record.most_collisions, 100U);
}

TEST(PoolSoundness, RandomShotsComeToRest) {
  const std::uint64_t first = from_environment("CAROM_POOL_FIRST", 0) / 10;
  const std::uint64_t racks = from_environment("CAROM_POOL_SHOTS", 400) / 10;
  Record record;
  for (std::uint64_t seed = first; seed < first + racks && !HasFailure(); ++seed) {
    play_ten_shots(seed, record);
  }
  std::cout << record.shots << " shots, " << record.collisions << " collisions, at most "
            << record.most_collisions << " in one; overlap " << record.overlap << ", rise " << record.rise
            << "\n";
}

}  // namespace
}  // namespace carom::pool
