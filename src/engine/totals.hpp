#pragma once

#include <cstdint>
#include <span>

#include "base/exact_sum.hpp"
#include "carom/world.hpp"

namespace carom::detail {

struct ImpulseSums {
  ExactSum virial;
  ExactSum walls;
  ExactSum obstacles;
};

/// The counts and sums of some collisions. Adding them up rounds nothing.
struct Totals {
  std::uint64_t ball_collisions = 0;
  std::uint64_t wall_collisions = 0;
  std::uint64_t made_elastic = 0;
  ImpulseSums impulses;

  [[nodiscard]] std::uint64_t collisions() const { return ball_collisions + wall_collisions; }

  Totals& operator+=(const Totals& more) {
    ball_collisions += more.ball_collisions;
    wall_collisions += more.wall_collisions;
    made_elastic += more.made_elastic;
    impulses.virial.add(more.impulses.virial);
    impulses.walls.add(more.impulses.walls);
    impulses.obstacles.add(more.impulses.obstacles);
    return *this;
  }
};

/// Gives the balls of a log other numbers.
template <class Number>
void renumber(std::span<Collision> log, Number number) {
  for (Collision& collision : log) {
    collision.ball = number(collision.ball);
    if (collision.kind == Collision::Kind::ball) collision.other = number(collision.other);
  }
}

}  // namespace carom::detail
