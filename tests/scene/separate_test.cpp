#include <algorithm>

#include "base/random.hpp"
#include "carom/generate.hpp"
#include "scene/checks.hpp"

namespace carom {
namespace {

Ball at(double x, double y, double radius = 0.5) { return {.position = {x, y}, .radius = radius}; }

Ball pinned(double x, double y, double radius) {
  return {.position = {x, y}, .radius = radius, .fixed = true};
}

// Separates the scene, checks what must hold of any result, and returns the longest move.
double mend(Scene& scene) {
  Scene expected = scene;
  double longest = 0;
  for (const Move& move : separate(scene)) {
    EXPECT_FALSE(scene.balls[move.ball].fixed);
    EXPECT_EQ(move.from, expected.balls[move.ball].position);
    expected.balls[move.ball].position = move.to;
    longest = std::max(longest, norm(move.to - move.from));
  }
  EXPECT_TRUE(scene.balls == expected.balls);
  EXPECT_TRUE(can_run(scene));
  return longest;
}

// Balls of every kind dropped anywhere on the table and a little beyond it.
Scene jumble(Boundary boundary, std::uint64_t seed, double scale = 1) {
  detail::Random random(seed);
  Scene scene{.table = {20 * scale, 12 * scale, boundary}};
  for (int i = 0; i < 150; ++i) {
    const double x = random.uniform(-1, 21);
    const double y = random.uniform(-1, 13);
    const double radius = i % 10 == 0 ? 0 : i % 10 == 1 ? 0.002 : i == 2 ? 2 : random.uniform(0.2, 0.8);
    scene.balls.push_back(at(x * scale, y * scale, radius * scale));
    if (i % 50 == 3) scene.balls.insert(scene.balls.end(), 9, scene.balls.back());
  }
  for (const double x : {4, 5, 6}) scene.balls.push_back(pinned(x * scale, 2 * scale, scale));
  return scene;
}

TEST(Separate, APairPartsAlongItsLineOfCentresByJustTheOverlap) {
  Scene scene{.table = {10, 10}, .balls = {at(5, 5), at(5.48, 5.64), at(1, 1), at(2 - 5e-10, 1)}};
  EXPECT_EQ(separate(scene).size(), 2);
  EXPECT_LT(norm(scene.balls[0].position - Vec2{4.94, 4.92}), 1e-6);
  EXPECT_LT(norm(scene.balls[1].position - Vec2{5.54, 5.72}), 1e-6);
}

TEST(Separate, ARowStaysInLine) {
  Scene scene{.table = {10, 10}};
  for (int i = 0; i < 5; ++i) scene.balls.push_back(at(3 + 0.999 * i, 5));
  EXPECT_LT(mend(scene), 0.003);
  for (const Ball& ball : scene.balls) EXPECT_EQ(ball.position.y, 5);
}

TEST(Separate, BringsStraysToTheNearestPlaceOnTheTable) {
  Scene scene{.table = {10, 10}, .balls = {at(-3, 4), at(50, 50), at(5, 10.1, 0), at(5, 0.5 - 1e-10)}};
  EXPECT_EQ(separate(scene).size(), 3);
  EXPECT_EQ(scene.balls[0].position, (Vec2{0.5, 4}));
  EXPECT_EQ(scene.balls[1].position, (Vec2{9.5, 9.5}));
  EXPECT_EQ(scene.balls[2].position, (Vec2{5, 10}));
}

TEST(Separate, SeesAcrossAPeriodicEdge) {
  Scene scene{.table = {10, 10, Boundary::periodic}, .balls = {at(0.3, 5), at(9.7, 5), at(25, 5)}};
  EXPECT_NEAR(mend(scene), 0.2, 1e-6);
  EXPECT_EQ(scene.balls[2], at(25, 5));
}

TEST(Separate, SpreadsThousandsFromOnePointNoFurtherThanTheyNeed) {
  for (const Boundary boundary : all_boundaries) {
    Scene scene{.table = {200, 200, boundary}, .balls = std::vector(5000, at(100, 100))};
    scene.balls.push_back(at(10, 10));
    EXPECT_LT(mend(scene), 1.5 * 37.1);  // The radius of 5000 balls in the densest packing.
    EXPECT_EQ(scene.balls.back(), at(10, 10));
  }
}

TEST(Separate, SpreadsAHeapFromACornerAndAlongANarrowTable) {
  for (const Table& table :
       {Table{32, 32}, Table{32, 32, Boundary::periodic}, Table{1000, 1.3}, Table{2.5, 500}}) {
    Scene scene{.table = table, .balls = std::vector(900, at(0, 0))};
    mend(scene);
  }
}

TEST(Separate, LetsALargeCrowdExpandAndPourOutOfAFixedBall) {
  Scene crowd = make_gas({.balls = 6000, .fraction = 0.7, .boundary = Boundary::open});
  for (Ball& ball : crowd.balls) ball.radius = 1;
  EXPECT_LT(mend(crowd), crowd.table.width);  // Doubling every distance would move a corner by 0.71 of it.
  Scene buried{.table = {200, 200}, .balls = std::vector(5000, at(100, 100))};
  buried.balls.push_back(pinned(90, 100, 60));
  EXPECT_LT(mend(buried), 90);
}

TEST(Separate, FreesABallThatFixedBallsWedgeIn) {
  Scene scene{.table = {10, 10}, .balls = {pinned(2, 2, 2), pinned(3, 2, 2), at(0.6, 0.6), at(2.5, 2)}};
  EXPECT_LT(mend(scene), 5);
}

TEST(Separate, BucklesARowThatIsTooLongAndFitsOneThatIsJustRight) {
  Scene too_long{.table = {10, 5}};
  for (int i = 0; i < 12; ++i) too_long.balls.push_back(at(0.5 + 0.8 * i, 2.5));
  EXPECT_LT(mend(too_long), 2);
  Scene just_right{.table = {10, 1}};
  for (int i = 0; i < 10; ++i) just_right.balls.push_back(at(0.5 + 0.9 * i, 0.5));
  EXPECT_NEAR(mend(just_right), 0.9, 1e-8);
}

TEST(Separate, MendsJumblesOfEveryKindAtAnyScale) {
  for (const Boundary boundary : all_boundaries) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
      SCOPED_TRACE(seed);
      Scene scene = jumble(boundary, seed);
      mend(scene);
      const double scale = seed % 2 == 0 ? 0x1p-40 : 0x1p40;
      Scene scaled = jumble(boundary, seed, scale);
      separate(scaled);
      for (std::size_t i = 0; i < scene.balls.size(); ++i) {
        ASSERT_EQ(scaled.balls[i].position, scene.balls[i].position * scale);
      }
    }
  }
}

TEST(Separate, DropsResumeDataOnlyWhenItMovesABall) {
  World world(make_gas({.balls = 20}));
  world.advance({.collisions = 100});
  Scene scene = world.scene();
  EXPECT_TRUE(separate(scene).empty());
  EXPECT_TRUE(resumes_exactly(scene));
  scene.balls[1].position = scene.balls[0].position;
  EXPECT_GT(mend(scene), 0);
  EXPECT_FALSE(scene.resume);
}

TEST(Separate, ARefusalLeavesTheSceneAsItWas) {
  const auto refuses = [](const Scene& original, const std::string& words) {
    Scene scene = original;
    EXPECT_THAT([&] { separate(scene); }, refused_with(words));
    EXPECT_TRUE(scene.balls == original.balls);
  };
  refuses({{10, 10}, std::vector(200, at(5, 5))}, "157.1% of the table");
  refuses({{10, 10}, std::vector(112, at(5, 5))}, "found no room");
  refuses({{1.7, 1.7}, {at(0, 0), at(1, 1)}}, "found no room");  // Two need 1 + sqrt(1/2).
  refuses({{10, 1}, {at(5, 0.5, 0.6)}}, "too large");
  refuses({{4, 4}, {pinned(2, 2, 2), at(2, 2)}}, "found no room");
  refuses({{10, 10}, {at(-1, 5), pinned(11, 5, 2)}}, "ball 1 at (11, 5) is fixed");
  refuses({{10, 10}, {at(5, 5), at(5, 5), at(1, 1, -1)}}, "ball 2");
}

TEST(Separate, PushesBallsOutOfObstaclesByTheShortestWay) {
  for (const Boundary boundary : all_boundaries) {
    Scene scene{.table = {20, 10, boundary},
                .balls = {at(5.2, 3), at(4.82, 6.24), at(10, 5.5), at(16, 2.1), at(16, 4), at(1, 1)},
                .obstacles = {
                    {Segment{{5, 0}, {5, 6}}}, {Circle{{10, 5}, 2}}, {Polygon{{{16, 8}, {13, 2}, {19, 2}}}}}};
    const std::vector<Move> moves = separate(scene);
    const std::vector<Vec2> nearest{{5.5, 3}, {4.7, 6.4}, {10, 7.5}, {16, 2.5}};
    ASSERT_EQ(moves.size(), nearest.size());
    for (const Move& move : moves) EXPECT_LT(norm(move.to - nearest.at(move.ball)), 1e-5);
  }
}

TEST(Separate, MendsAJumbleAmongObstacles) {
  for (const Boundary boundary : all_boundaries) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
      Scene scene = jumble(boundary, seed);
      const Vec2 size{scene.table.width, scene.table.height};
      scene.obstacles = {{Segment{size * -0.2, size * 0.7}},
                         {Circle{{size.x, 0}, size.y / 5}},
                         {Polygon{{{0, size.y}, size * 0.5, size * 0.51}}}};
      separate(scene);
      EXPECT_TRUE(can_run(scene));
    }
  }
}

TEST(Separate, BringsBallsBackFromBehindThePiston) {
  for (const auto& [wall, stray, back] : {std::tuple{Wall::left, Vec2{1, 4}, Vec2{4.4, 4}},
                                          {Wall::right, Vec2{9, 2}, Vec2{3.4, 2}},
                                          {Wall::bottom, Vec2{4, 1}, Vec2{4, 4.4}},
                                          {Wall::top, Vec2{2, 9}, Vec2{2, 3.4}}}) {
    const double clear = wall == Wall::left || wall == Wall::bottom ? 8.1 : 0.7;
    Scene scene{.table = {10, 10},
                .balls = {at(clear, clear), at(stray.x, stray.y)},
                .piston = Piston{wall, 3.9, 3.9, 0}};
    const std::vector<Move> moves = separate(scene);
    ASSERT_EQ(moves.size(), 1);
    EXPECT_LT(norm(moves[0].to - back), 1e-14);
    scene.balls.assign(100, at(5, 5));
    EXPECT_THAT([&] { separate(scene); }, refused_with("would cover"));
  }
}

TEST(Separate, FreesABallBetweenThePistonAndFixedBalls) {
  Scene scene{.table = {20, 10},
              .balls = {pinned(4.5, 5, 1), pinned(7, 3, 2), pinned(7, 7, 2), pinned(8, 5, 2), at(5.6, 5)},
              .piston = Piston{Wall::left, 5, 5, 0}};
  EXPECT_GT(mend(scene), 2);
}

TEST(Separate, KeepsClothPocketsAndSpin) {
  Scene scene{.table = {5, 5}};
  scene.cloth = Cloth{};
  scene.pockets = {{{0, 0}, 0.1}};
  scene.balls = {{.position = {2, 2}, .radius = 0.5, .spin = {1, 2, 3}},
                 {.position = {2.1, 2}, .radius = 0.5}};
  EXPECT_EQ(separate(scene).size(), 2);
  EXPECT_TRUE(can_run(scene));
  EXPECT_EQ(scene.balls[0].spin, (Spin{1, 2, 3}));
  EXPECT_EQ(scene.pockets.size(), 1);
}

TEST(Separate, HasTheSameBitsEverywhere) {
  Scene scene = jumble(Boundary::walls, 1);
  separate(scene);
  EXPECT_EQ(World(scene).state_hash(), 0x81adad04eba39aa6U);
}

}  // namespace
}  // namespace carom
