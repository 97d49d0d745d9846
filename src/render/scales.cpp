#include "render/scales.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "carom/picture.hpp"

namespace carom::render {

double round_up(double value, std::initializer_list<double> steps) {
  const double decade = std::pow(10.0, std::floor(std::log10(value)));
  for (const double step : steps) {
    if (step * decade >= value * (1 - 1e-9)) return step * decade;
  }
  return 10 * decade;
}

Scales measure_scales(const World& world) {
  Scales scales;
  std::vector<double> speeds;
  double twice_energy = 0;
  double inverse_masses = 0;
  const Vec2 lowest{world.gravity().x > 0 ? world.table().width : 0,
                    world.gravity().y > 0 ? world.table().height : 0};
  for (const Ball& ball : world.balls()) {
    if (ball.fixed) continue;
    if (speeds.empty()) scales.mass = {ball.mass, ball.mass};
    scales.mass = {std::min(scales.mass.min, ball.mass), std::max(scales.mass.max, ball.mass)};
    // About half of the energy of a ball's height will turn into speed.
    const double fall = std::max(dot(world.gravity(), lowest - ball.position), 0.0);
    const double squared_speed = dot(ball.velocity, ball.velocity) + fall;
    speeds.push_back(std::sqrt(squared_speed));
    twice_energy += ball.mass * squared_speed;
    inverse_masses += 1 / ball.mass;
  }

  const double side = std::max(world.table().width, world.table().height);
  const double count = std::max(static_cast<double>(speeds.size()), 1.0);
  double typical = side / 4;
  double top = typical;
  if (twice_energy > 0) {
    // The root mean square speed once collisions have shared the energy out evenly, within reason.
    const double fastest = *std::max_element(speeds.begin(), speeds.end());
    typical = std::min(std::sqrt(twice_energy / count) * std::sqrt(inverse_masses / count), 2 * fastest);
    const auto fast = speeds.end() - 1 - static_cast<std::ptrdiff_t>(speeds.size() / 50);
    std::nth_element(speeds.begin(), fast, speeds.end());
    top = std::max(*fast, speeds.size() > 1 ? 1.6 * typical : 0);
  }
  scales.top_speed = round_up(top, {1, 1.5, 2, 2.5, 3, 4, 5, 6, 8});

  const double spacing = side / std::sqrt(count);
  scales.arrow_time = std::min(side / 7, spacing) / top;
  scales.trail_time = std::min(side / 4, 0.8 * spacing) / typical;
  // In a large gas the eye follows a neighbourhood, not the whole table.
  const double crossing_time = std::min(side, 30 * spacing) / typical;
  // Cloth is in seconds, and under gravity the eye expects a quick fall.
  const double quickest = world.gravity() == Vec2{} ? 1 : 0.25;
  if (!world.cloth() && (crossing_time < quickest || crossing_time > 30))
    scales.speed = round_up(crossing_time / 15);
  return scales;
}

}  // namespace carom::render
