#include "scene/melt.hpp"

#include <cmath>
#include <cstdint>

#include "scene/cell_lists.hpp"
#include "scene/room.hpp"

namespace carom::detail {

void melt(const Table& table, std::span<Ball> balls, int sweeps, Random& random) {
  CellLists cells(table, 1, balls.size());
  for (std::uint32_t ball = 0; ball < balls.size(); ++ball) cells.link(ball, balls[ball].position);
  // Twice the mean gap between neighbours: about a third of the steps are taken in a dense fluid.
  const double reach = 2 * (table.width / std::sqrt(static_cast<double>(balls.size())) - 0.93);
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (std::uint32_t ball = 0; ball < balls.size(); ++ball) {
      const Vec2 aim = balls[ball].position + random.in_disc() * reach;
      const Vec2 place = nearest_allowed(table, aim, 0.5);
      if (table.boundary != Boundary::periodic && place != aim) continue;
      const auto in_the_way = [&](std::uint32_t other) {
        const Vec2 offset = offset_between(place, balls[other].position, table);
        return dot(offset, offset) <= 1 && other != ball;
      };
      if (cells.any_near(place, in_the_way)) continue;
      cells.unlink(ball, balls[ball].position);
      cells.link(ball, place);
      balls[ball].position = place;
    }
  }
}

}  // namespace carom::detail
