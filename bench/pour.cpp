// A block of balls falls into a heap, beside Box2D; and what the heap costs once it rests.

#include <box2d/box2d.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <random>

#include "carom/carom.hpp"
#include "measure.hpp"

namespace carom::bench {
namespace {

constexpr int frames = 1200;
constexpr double frame = 1.0 / 60;

/// A square block at a pitch of 1.3, in a box of its own width.
Scene block(std::size_t balls, unsigned seed) {
  std::mt19937 random(seed);
  const auto between = [&](double low, double high) {
    return low + (high - low) * double(random()) * 0x1p-32;
  };
  const auto columns = static_cast<std::size_t>(std::lround(std::sqrt(balls)));
  const double width = 1.3 * double(columns);
  Scene scene{
      .table = {width, 2 * width}, .restitution = 0.3, .wall_restitution = 0.3, .gravity = {0, -9.81}};
  for (std::size_t i = 0; i < balls; ++i) {
    const std::size_t row = i / columns;
    const double radius = between(0.4, 0.6);
    const Vec2 place{1.3 * (double(i % columns) + 0.5) + between(-0.04, 0.04), 1.3 * (double(row) + 0.5)};
    scene.balls.push_back({place, {}, radius, 4 * radius * radius});
  }
  return scene;
}

struct Cost {
  double seconds = 0;
  double overlap = 0;  ///< The deepest at any frame, over the contact distance.

  template <class Step, class Overlap>
  void add(Step step, Overlap deepest) {
    for (int i = 1; i <= frames; ++i) {
      const double start = cpu_seconds();
      step(i * frame);
      seconds += cpu_seconds() - start;
      overlap = std::max(overlap, deepest());
    }
  }
};

b2Vec2 to_box2d(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

/// With its default settings, sleep among them, and no friction.
void pour_in_box2d(const Scene& scene, Cost& cost) {
  const auto world = std::make_unique<b2World>(to_box2d(scene.gravity));
  b2FixtureDef fixture;
  fixture.friction = 0;
  fixture.restitution = static_cast<float>(scene.restitution);
  b2BodyDef definition;
  const auto [width, height, boundary] = scene.table;
  const b2Vec2 corners[] = {{0, 0}, to_box2d({0, height}), to_box2d({width, height}), to_box2d({width, 0})};
  b2ChainShape walls;
  walls.CreateLoop(corners, 4);
  fixture.shape = &walls;
  world->CreateBody(&definition)->CreateFixture(&fixture);

  definition.type = b2_dynamicBody;
  for (const Ball& ball : scene.balls) {
    definition.position = to_box2d(ball.position);
    b2CircleShape circle;
    circle.m_radius = static_cast<float>(ball.radius);
    fixture.shape = &circle;
    fixture.density = static_cast<float>(ball.mass / (std::numbers::pi * ball.radius * ball.radius));
    world->CreateBody(&definition)->CreateFixture(&fixture);
  }
  const auto deepest = [&] {
    float overlap = 0;
    for (const b2Contact* contact = world->GetContactList(); contact != nullptr;
         contact = contact->GetNext()) {
      const b2Fixture& one = *contact->GetFixtureA();
      const b2Fixture& other = *contact->GetFixtureB();
      if (one.GetType() != b2Shape::e_circle) continue;
      const float apart = b2Distance(one.GetBody()->GetPosition(), other.GetBody()->GetPosition());
      overlap = std::max(overlap, 1 - apart / (one.GetShape()->m_radius + other.GetShape()->m_radius));
    }
    return double{overlap};
  };
  cost.add([&](double) { world->Step(static_cast<float>(frame), 8, 3); }, deepest);
}

void compare(std::size_t balls, unsigned seeds) {
  Cost ours;
  Cost theirs;
  for (unsigned seed = 1; seed <= seeds; ++seed) {
    const Scene scene = block(balls, seed);
    World world(scene);
    ours.add([&](double time) { world.advance({.until = time}); }, [&] { return world.max_overlap(); });
    pour_in_box2d(scene, theirs);
  }
  fmt::print("{:>6} {:>5} {:>9.3f} {:>9.1e} {:>9.3f} {:>9.2f} {:>6.2f}\n", balls, seeds, ours.seconds / seeds,
             ours.overlap, theirs.seconds / seeds, theirs.overlap, ours.seconds / theirs.seconds);
  std::fflush(stdout);
}

void disturb(std::size_t balls) {
  World world(block(balls, 1));
  const Advance to_rest{.collisions = 1'000'000'000};
  world.advance(to_rest);
  double start = cpu_seconds();
  world.advance({.until = world.time() + 1e6});
  fmt::print("A heap of {} at rest advances by 1e6 in {:.1e} s.\n", balls, cpu_seconds() - start);

  const std::vector<Vec2> places = world.positions();
  const double top = std::ranges::max(places, {}, &Vec2::y).y;
  world.add({{world.table().width / 2, top + 3}, {}, 0.5});
  start = cpu_seconds();
  world.advance(to_rest);
  const double seconds = cpu_seconds() - start;
  const std::vector<Vec2> after = world.positions();
  std::size_t moved = 0;
  for (std::size_t i = 0; i < places.size(); ++i) moved += places[i] == after[i] ? 0 : 1;
  fmt::print("A ball dropped on it moves {} of them, and all rest again after {:.2f} s.\n", moved, seconds);
}

void run(const std::vector<std::string>& words) {
  const bool large = words == std::vector<std::string>{"--large"};
  if (!large && !words.empty()) throw std::runtime_error("usage: pour [--large]");
  fmt::print("{:>6} {:>5} {:>9} {:>9} {:>9} {:>9} {:>6}\n", "balls", "pours", "carom, s", "overlap",
             "Box2D, s", "overlap", "ratio");
  if (large) return compare(10'000, 1);
  compare(200, 8);
  compare(1000, 3);
  disturb(1000);
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) { return carom::bench::run_main(argc, argv, carom::bench::run); }
