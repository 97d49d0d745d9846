#include <cmath>

#include "base/overloaded.hpp"
#include "physics/shapes/piece.hpp"
#include "validate/checks.hpp"

namespace carom::detail {
namespace {

constexpr std::size_t most_pockets = 1000;

bool is_bounded(Vec2 point) {
  return std::abs(point.x) <= largest_value && std::abs(point.y) <= largest_value;
}
bool is_size(double value) { return value == 0 || (value >= smallest_value && value <= largest_value); }

std::optional<std::string> pockets_problem(const Scene& scene) {
  if (scene.pockets.empty()) return std::nullopt;
  if (!scene.cloth) return "pockets are holes in the cloth; add a cloth, whose frictions may be 0";
  if (scene.table.boundary == Boundary::periodic)
    return "a periodic table has no pockets; use walls or an open one";
  if (scene.pockets.size() > most_pockets) {
    return "there are " + std::to_string(scene.pockets.size()) + " pockets; the most is " +
           std::to_string(most_pockets);
  }
  for (const Pocket& pocket : scene.pockets) {
    if (is_bounded(pocket.center) && pocket.radius > 0 && is_size(pocket.radius)) continue;
    return "a pocket has the radius " + shown(pocket.radius) + " at " + shown(pocket.center) +
           "; give a positive radius and a finite centre";
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> forces_problem(const Scene& scene) {
  if (!is_size(std::abs(scene.gravity.x) + std::abs(scene.gravity.y))) {
    return "the gravity is " + shown(scene.gravity) + "; give 0, or a size from 1e-50 to 1e50";
  }
  if (scene.gravity != Vec2{} && scene.cloth) {
    return "there is both gravity and cloth, but a cloth lies level and already has the balls' weight; drop "
           "one of the two";
  }
  if (scene.gravity != Vec2{} && scene.table.boundary == Boundary::periodic) {
    return "under gravity, the balls of a periodic table would fall ever faster; use walls or an open table";
  }
  for (const auto& [name, field] : cloth_fields) {
    if (!scene.cloth || is_size(*scene.cloth.*field)) continue;
    return "the cloth's " + std::string(name) + " is " + shown(*scene.cloth.*field) +
           "; give 0, or a positive number from 1e-50 to 1e50";
  }
  return pockets_problem(scene);
}

std::optional<std::string> cloth_problem(const Ball& ball, bool cloth) {
  const Spin& spin = ball.spin;
  if (spin != Spin{} && ball.fixed) return "the ball is fixed but has a spin; drop one of the two";
  if (spin != Spin{} && !cloth)
    return "the ball has a spin, but only cloth gives spin an effect; add a cloth or drop the spin";
  if (cloth && ball.radius == 0 && !ball.fixed) return "a point cannot roll on cloth; give the ball a radius";
  return std::nullopt;
}

std::optional<std::string> restitution_problem(const std::string& name, std::optional<double> value) {
  if (!value || (*value >= 0 && *value <= 1)) return std::nullopt;
  return "the " + name + " is " + shown(*value) + "; give a number from 0 (no bounce) to 1 (elastic)";
}

std::optional<std::string> obstacle_problem(const Obstacle& obstacle, const Table& table) {
  using Message = std::optional<std::string>;
  const Overloaded shape_problem{[](const Segment&) -> Message { return std::nullopt; },
                                 [](const Circle& circle) -> Message {
                                   if (is_size(circle.radius)) return std::nullopt;
                                   return "the circle's radius is " + shown(circle.radius) +
                                          "; give a positive radius (from 1e-50 to 1e50)";
                                 },
                                 [](const Polygon& polygon) -> Message {
                                   if (polygon.points.size() >= 3) return std::nullopt;
                                   return "the polygon has " + std::to_string(polygon.points.size()) +
                                          " points; give 3 or more, or use a segment";
                                 }};
  if (auto problem = std::visit(shape_problem, obstacle.shape)) return problem;
  const std::vector<Vec2> points = points_of(obstacle);
  const bool periodic = table.boundary == Boundary::periodic;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 point = points[i];
    if (!is_bounded(point))
      return "the obstacle has the point " + shown(point) + "; give finite numbers up to 1e50";
    if (periodic &&
        (std::abs(point.x / table.width - 0.5) > 1.5 || std::abs(point.y / table.height - 0.5) > 1.5)) {
      return "the point " + shown(point) +
             " is more than a table away from the periodic table; move it nearer";
    }
    const Vec2 span = points[(i + 1) % points.size()] - point;
    if (periodic && (std::abs(span.x) > table.width || std::abs(span.y) > table.height)) {
      return "the segment from " + shown(point) +
             " spans more than the periodic table; shorten it, as it repeats anyway";
    }
  }
  ContactReach reach;
  reach.add(radius_of(obstacle), true);
  if (auto problem = reach_problem(reach, table)) return problem;
  return restitution_problem("obstacle's restitution", obstacle.restitution);
}

std::optional<std::string> piston_problem(const Piston& piston, const Table& table) {
  if (table.boundary != Boundary::walls) return "a piston is a moving wall; use it on a table with walls";
  if (piston.wall > Wall::top) return "the piston's wall is unknown; use left, right, bottom or top";
  const double side = is_upright(piston.wall) ? table.width : table.height;
  if (!(piston.position >= 0 && piston.position <= side && piston.end >= 0 && piston.end <= side)) {
    return "the piston goes from " + shown(piston.position) + " to " + shown(piston.end) +
           "; keep both on the table, from 0 to " + shown(side);
  }
  if (!(piston.speed >= 0 && piston.speed <= largest_value)) {
    return "the piston's speed is " + shown(piston.speed) + "; give 0 or more, as its end sets the direction";
  }
  return std::nullopt;
}

}  // namespace carom::detail
