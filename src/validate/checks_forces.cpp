#include <cmath>
#include <utility>

#include "validate/checks.hpp"

namespace carom::detail {
namespace {

constexpr std::size_t most_pockets = 1000;

bool is_bounded(double value) { return std::abs(value) <= largest_value; }
bool is_size(double value) { return value == 0 || (value >= smallest_value && value <= largest_value); }

std::optional<std::string> cloth_value_problem(const Cloth& cloth) {
  for (const auto& value : {std::make_pair("sliding_friction", cloth.sliding_friction),
                            std::make_pair("rolling_friction", cloth.rolling_friction),
                            std::make_pair("spin_deceleration", cloth.spin_deceleration),
                            std::make_pair("ball_friction", cloth.ball_friction),
                            std::make_pair("cushion_friction", cloth.cushion_friction),
                            std::make_pair("cushion_height", cloth.cushion_height)}) {
    if (is_size(value.second)) continue;
    return std::string("the cloth's ") + value.first + " is " + shown(value.second) +
           "; give 0, or a positive number from 1e-50 to 1e50";
  }
  return std::nullopt;
}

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
    if (is_bounded(pocket.center.x) && is_bounded(pocket.center.y) && pocket.radius > 0 &&
        is_size(pocket.radius))
      continue;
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
           "one "
           "of the two";
  }
  if (scene.gravity != Vec2{} && scene.table.boundary == Boundary::periodic) {
    return "under gravity, the balls of a periodic table would fall ever faster; use walls or an open table";
  }
  if (auto problem = scene.cloth ? cloth_value_problem(*scene.cloth) : std::nullopt) return problem;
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

}  // namespace carom::detail
