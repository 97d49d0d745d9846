#include <gtest/gtest.h>

#include <algorithm>

#include "engine/state.hpp"
#include "support/random_scenes.hpp"
#include "world/resume.hpp"

namespace carom::testing {
namespace {

TEST(Grid, ListsEveryBallNearAPointAndFewOthers) {
  for (const Boundary boundary : {Boundary::walls, Boundary::periodic, Boundary::open}) {
    Dice dice(1);
    const Scene scene = lattice_gas(dice, 30, 1.4, boundary);
    detail::EngineState state{detail::contents_of(scene).motion};
    state.reset(plan_layout(state.motion, {}, {}), {});
    for (int query = 0; query < 200; ++query) {
      const Vec2 point{dice.between(0, scene.table.width), dice.between(0, scene.table.height)};
      const double distance = dice.between(0, 2);
      const std::vector<detail::Slot> listed = state.near(point, distance);
      EXPECT_LT(listed.size(), scene.balls.size() / 4);
      for (detail::Slot slot = 0; slot < scene.balls.size(); ++slot) {
        const Ball& ball = scene.balls[slot];
        const bool near = detail::length(detail::offset_between(point, ball.position, scene.table)) <=
                          distance + ball.radius;
        EXPECT_TRUE(!near || std::binary_search(listed.begin(), listed.end(), slot)) << "ball " << slot;
      }
    }
  }
}

TEST(ObstacleGrid, FindsTheContactThatTryingEveryPieceFinds) {
  Dice dice(2);
  Scene scene{.table = {10, 10}};
  for (int i = 0; i < 40; ++i) scene.obstacles.push_back(random_obstacle(dice, scene.table));
  const detail::Motion motion = detail::contents_of(scene).motion;
  std::vector<detail::Piece> pieces;
  for (const Obstacle& obstacle : scene.obstacles) take_apart(obstacle, 0, {}, scene.table, pieces);
  int hits = 0;
  for (int shot = 0; shot < 300; ++shot) {
    const detail::Body ball{Vec2{5, 5} + dice.within(5), dice.direction(), {}, dice.between(0, 0.1), 1};
    if (motion.obstacles.deepest_overlap(ball.position, ball.radius).depth > 0) continue;
    Time first = detail::never;
    for (const detail::Piece& piece : pieces)
      first = std::min(first, contact_time(ball, piece, {}, scene.table));
    EXPECT_TRUE(motion.obstacles.first_contact(ball, 0, {}).time == first) << "shot " << shot;
    hits += first == detail::never ? 0 : 1;
  }
  EXPECT_GT(hits, 20);
}

}  // namespace
}  // namespace carom::testing
