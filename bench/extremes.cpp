// The cost of a collision in awkward scenes, against equal discs in the same run.

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <functional>
#include <numbers>
#include <string_view>

#include "carom/carom.hpp"
#include "measure.hpp"

namespace carom::bench {
namespace {

constexpr std::size_t balls = 16'384;

Scene gas(double fraction, Boundary boundary, std::size_t count = balls) {
  return make_gas({.balls = count, .fraction = fraction, .boundary = boundary});
}

/// A gas with one more ball in its middle, in the place of those that were there.
Scene with_giant(Scene scene, double radius, double mass) {
  const Vec2 middle{scene.table.width / 2, scene.table.height / 2};
  std::erase_if(scene.balls, [&](const Ball& ball) {
    return std::sqrt(dot(ball.position - middle, ball.position - middle)) < radius + ball.radius;
  });
  scene.balls.push_back({.position = middle, .radius = radius, .mass = mass});
  return scene;
}

Scene scattered(Table table, std::initializer_list<Scatter> requests) {
  World world({.table = table});
  for (const Scatter& request : requests) scatter(world, request);
  return {.table = table, .balls = world.balls()};
}

Scene every_octave() {
  World world({.table = {1e4, 1e4}});
  for (int octave = 9; octave >= 0; --octave) {  // Each octave covers about the same area.
    const double radius = std::ldexp(0.5, octave);
    scatter(world, {.balls = std::size_t{8} << static_cast<unsigned>(9 - octave) * 3 / 2,
                    .radius = {radius, 2 * radius}});
  }
  return {.table = world.table(), .balls = world.balls()};
}

Scene heavy_half() {
  Scene scene = gas(0.5, Boundary::periodic);
  for (std::size_t i = 0; i < scene.balls.size(); i += 2) {
    scene.balls[i].mass = 1e14;
    scene.balls[i].velocity = scene.balls[i].velocity * 1e-7;
  }
  return scene;
}

Scene on_table(Scene scene, Table table) {
  scene.table = table;
  return scene;
}

Scene cue_from_afar() {
  Scene scene = on_table(gas(0.7, Boundary::open), {1e7, 1e7});
  for (Ball& ball : scene.balls) ball.velocity = {};
  scene.balls.push_back({.position = {9e6, 50}, .velocity = {-1, 0}, .radius = 0.5});
  return scene;
}

/// A gas of fraction 0.1 among a lattice of short segments and small circles.
Scene with_obstacles(int side) {
  const Scene plain = gas(0.1, Boundary::periodic);
  World world({.table = plain.table});
  for (int i = 0; i < side * side; ++i) {
    const std::div_t at = std::div(i, side);
    const Vec2 place = Vec2{at.rem + 0.5, at.quot + 0.5} * (plain.table.width / side);
    world.add_obstacle(i % 2 == 0 ? Obstacle{Circle{place, 0.2}}
                                  : Obstacle{Segment{place, place + Vec2{0.4, 0.3}}});
  }
  scatter(world, {.balls = balls});
  return world.scene();
}

/// One ball inside a regular polygon.
Scene bowl(int sides) {
  Polygon polygon;
  for (int i = 0; i < sides; ++i) {
    const double angle = 2 * std::numbers::pi * i / sides;
    polygon.points.push_back({11 + 10 * std::cos(angle), 11 + 10 * std::sin(angle)});
  }
  Scene scene{.table = {22, 22}, .balls = {{.position = {14, 9}, .velocity = {3, 7}, .radius = 0.5}}};
  scene.obstacles = {{polygon}};
  return scene;
}

Scene inelastic(double restitution) {
  Scene scene = gas(0.5, Boundary::periodic);
  scene.restitution = restitution;
  return scene;
}

struct Case {
  const char* name;
  std::function<Scene()> make;
  std::uint64_t collisions = 2'000'000;
};

std::vector<Case> cases() {
  return {
      {"equal discs, fraction 0.5", [] { return gas(0.5, Boundary::periodic); }},
      {"equal discs, fraction 0.1", [] { return gas(0.1, Boundary::periodic); }},
      {"equal discs, fraction 0.01", [] { return gas(0.01, Boundary::periodic); }},

      {"half of the masses 1e14", heavy_half},

      {"one radius 1000:1, fraction 0.1",
       [] { return with_giant(gas(0.1, Boundary::walls, 200'000), 500, 1e6); }},
      {"radii even over 1000:1",
       [] { return scattered({220, 220}, {{.balls = balls, .radius = {0.001, 1}}}); }},
      {"radii in every octave of 1000:1", every_octave},
      {"fraction 0.1, 100 obstacles", [] { return with_obstacles(10); }},
      {"fraction 0.1, 10,000 obstacles", [] { return with_obstacles(100); }},
      {"1 ball in a hexagon", [] { return bowl(6); }},
      {"1 ball in a bowl of 10,000 sides", [] { return bowl(10'000); }},
      {"restitution 0.1, fraction 0.5", [] { return inelastic(0.1); }},
      {"2 balls", [] { return gas(0.1, Boundary::walls, 2); }},
      {"16 balls", [] { return gas(0.3, Boundary::walls, 16); }},
      {"16 balls, periodic", [] { return gas(0.5, Boundary::periodic, 16); }},
      {"16 balls on a table of 1e9", [] { return scattered({1e9, 1e9}, {{.balls = 16}}); }},
      {"100 balls on a table of 1e9", [] { return scattered({1e9, 1e9}, {{.balls = 100}}); }},
      {"cluster in a corner of a table of 1e6",
       [] { return on_table(gas(0.7, Boundary::walls), {1e6, 1e6}); }, 600'000},
      {"cluster on an open table", [] { return gas(0.7, Boundary::open); }, 600'000},
      {"the same, to its last collision", [] { return gas(0.7, Boundary::open); }, 1'000'000'000},
      {"cluster at rest, struck from 1e7 away", cue_from_afar, 1'000'000},
  };
}

void run(const std::vector<std::string>& words) {
  const std::string only = words.empty() ? "" : words[0];
  fmt::print("{:<40} {:>8} {:>11} {:>14} {:>12}\n", "scene", "balls", "collisions", "ns a collision",
             "over the first");
  double first = 0;
  for (const Case& each : cases()) {
    if (std::string_view(each.name).find(only) == std::string_view::npos) continue;
    World world(each.make());
    const Measurement row = time_collisions(world, each.collisions);
    if (first == 0) first = row.rate();
    fmt::print("{:<40} {:>8} {:>11.0f} {:>14.0f} {:>12.2f}\n", each.name, world.size(), row.collisions,
               1e9 / row.rate(), first / row.rate());
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) { return carom::bench::run_main(argc, argv, carom::bench::run); }
