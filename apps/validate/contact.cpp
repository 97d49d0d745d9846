// Hits at one instant, and bodies that press on each other.

#include <cmath>

#include "carom/generate.hpp"
#include "validate/lab.hpp"

namespace carom::validate {
namespace {

constexpr double gravity = 9.81;

/// By symmetry, momentum and the restitution, the striker keeps (2 - 3e) / 5 of its velocity, and the other
/// two leave along the lines of centres with sqrt(3) (1 + e) / 5 of it.
void strike_two(Findings& findings) {
  World world({.table = {10, 10, Boundary::open},
               .balls = {{{-3, 0}, {1, 0}, 0.5}, {{0, 0.5}, {}, 0.5}, {{0, -0.5}, {}, 0.5}}});
  world.advance({.until = 5});
  const std::vector<Vec2> velocities = world.velocities();
  const auto speed = [&](std::size_t ball) { return std::hypot(velocities[ball].x, velocities[ball].y); };
  for (const Check& check :
       {is_exact({"One strikes two: its rebound", "e = 1"}, -velocities[0].x, 0.2, 1e-12),
        is_exact({"Speed of the left one", "e = 1"}, speed(1), 2 * std::sqrt(3) / 5, 1e-12),
        is_exact({"Speed of the right one", "e = 1"}, speed(2), 2 * std::sqrt(3) / 5, 1e-12)}) {
    findings.checks.push_back(check);
  }
}

/// A smooth ball leaves a dome where the cosine of its angle from the top is 2/3 of the first, with
/// v^2 = g R cos. In flight it keeps vx and its energy, which tell that place: vx = v cos.
void slide_off_a_dome(Findings& findings) {
  constexpr double reach = 1.5;
  constexpr double start = 0.01;
  World world({.table = {10, 10, Boundary::open},
               .balls = {{{reach * std::sin(start), reach * std::cos(start)}, {}, 0.5}},
               .obstacles = {{Circle{{0, 0}, 1}}},
               .wall_restitution = 0,
               .gravity = {0, -gravity}});
  while (world.positions()[0].y > 0 && world.time() < 10) world.advance({.until = world.time() + 0.01});
  const double vx = world.velocities()[0].x;
  const double cosine = std::cbrt(vx * vx / (gravity * reach));
  const double speed = std::sqrt(2 * (world.energy() - gravity * reach * cosine));
  const double textbook = 2 * std::cos(start) / 3;
  findings.checks.push_back(is_exact({"Dome: angle of leaving, in radians", "from 0.01"}, std::acos(cosine),
                                     std::acos(textbook), 0.005));
  findings.checks.push_back(
      is_exact({"Speed there", "from 0.01"}, speed, std::sqrt(gravity * reach * textbook), 0.005));
}

/// Smooth upright walls bear no weight, so the floor bears it all.
void weigh_a_heap(Findings& findings) {
  World world({.table = {8, 16}, .restitution = 0.3, .wall_restitution = 0.3, .gravity = {0, -gravity}});
  scatter(world, {.balls = 50, .radius = {0.4, 0.6}, .mass = {1, 10}, .speed = {0, 1}, .seed = 1});
  world.advance({.until = 1000});
  double weight = 0;
  for (const double mass : world.masses()) weight += mass * gravity;
  double on_floor = 0;
  for (const ContactForce& contact : world.contact_forces()) {
    if (contact.kind == Collision::Kind::wall && contact.wall == Wall::bottom) on_floor += contact.force;
  }
  std::uint64_t moving = 0;
  for (const Vec2 velocity : world.velocities()) moving += velocity == Vec2{} ? 0 : 1;
  findings.checks.push_back(equals({"Heap: balls that still move", "50 balls"}, moving, 0));
  findings.checks.push_back(is_exact({"Force on the floor", "50 balls"}, on_floor, weight, 1e-6));
}

}  // namespace

Verdict contact(Lab& /*lab*/) {
  return [] {
    Findings findings;
    strike_two(findings);
    slide_off_a_dome(findings);
    weigh_a_heap(findings);
    return findings;
  };
}

}  // namespace carom::validate
