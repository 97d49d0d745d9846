#include <cmath>

#include "base/overloaded.hpp"
#include "physics/shapes/piece.hpp"
#include "validate/checks.hpp"

namespace carom::detail {

std::optional<std::string> restitution_problem(const std::string& name, std::optional<double> value) {
  if (!value || (*value >= 0 && *value <= 1)) return std::nullopt;
  return "the " + name + " is " + shown(*value) + "; give a number from 0 (no bounce) to 1 (elastic)";
}

std::optional<std::string> obstacle_problem(const Obstacle& obstacle, const Table& table) {
  using Message = std::optional<std::string>;
  const Overloaded shape_problem{
      [](const Segment&) -> Message { return std::nullopt; },
      [](const Circle& circle) -> Message {
        if (circle.radius == 0 || (circle.radius >= smallest_value && circle.radius <= largest_value))
          return std::nullopt;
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
    if (!(std::abs(point.x) <= largest_value && std::abs(point.y) <= largest_value)) {
      return "the obstacle has the point " + shown(point) + "; give finite numbers up to 1e50";
    }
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
