// Shots and a game, pinned to the bit. Links replay moves, so a change to the hash of a shot is a new
// physics_revision. That of the game also moves with any change to the computer's judgement.

#include <sstream>

#include "pool/pool_support.hpp"

namespace carom::pool {
namespace {

std::string hash_of(const Shot& shot) { return (std::ostringstream() << std::hex << shot.state_hash).str(); }

TEST(PoolPinned, ShotsEndAtTheirHashes) {
  EXPECT_EQ(hash_of(shoot(rack(), {.speed = 12})), "b43ad621ded0606a");
  EXPECT_EQ(hash_of(shoot(rack({Rack::nine_ball, TableSize::seven_foot, 7, 0}), {9, 0.3, 0.2, -0.3, 10})),
            "b507a88f33c6c51a");
  EXPECT_EQ(hash_of(shoot(rack({.size = TableSize::eight_foot, .frictionless = true}), {}, 10)),
            "306ff6ec81d51e5f");
}

TEST(PoolPinned, TheComputerPlaysTheSameGame) {
  Game game({.setup = {.rack = Rack::nine_ball}});
  Turn last;
  for (int i = 0; i < 4; ++i) last = game.play(choose_move(game, Strength::amateur));
  EXPECT_EQ(hash_of(last.shot), "c0ec84d3084ee9d3");
}

}  // namespace
}  // namespace carom::pool
