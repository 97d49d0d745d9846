#include "window/feeder.hpp"

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <numbers>
#include <random>
#include <variant>
#include <vector>

#include "carom/camera.hpp"
#include "carom/pool/table.hpp"
#include "carom/text.hpp"

namespace carom::window {
namespace {

using namespace std::chrono_literals;

constexpr auto pause_between_rounds = 40ms;
constexpr auto longest_round = 25ms;

/// By the even-odd rule. On a periodic table, for the point's image that is nearest to the polygon's middle.
bool encloses(const Polygon& polygon, Vec2 point, const Table& table) {
  if (table.boundary == Boundary::periodic) {
    const auto [left, right] = std::ranges::minmax(polygon.points, {}, &Vec2::x);
    const auto [bottom, top] = std::ranges::minmax(polygon.points, {}, &Vec2::y);
    const Vec2 middle{(left.x + right.x) / 2, (bottom.y + top.y) / 2};
    point = middle + Vec2{std::remainder(point.x - middle.x, table.width),
                          std::remainder(point.y - middle.y, table.height)};
  }
  bool inside = false;
  Vec2 from = polygon.points.back();
  for (const Vec2 to : polygon.points) {
    const bool rises = to.y > point.y;
    if (rises != (from.y > point.y) && rises == (cross(to - from, point - from) > 0)) inside = !inside;
    from = to;
  }
  return inside;
}

bool fenced_apart(Vec2 a, Vec2 b, const std::vector<Obstacle>& obstacles, const Table& table) {
  return std::ranges::any_of(obstacles, [&](const Obstacle& obstacle) {
    const auto* polygon = std::get_if<Polygon>(&obstacle.shape);
    return polygon != nullptr && encloses(*polygon, a, table) != encloses(*polygon, b, table);
  });
}

/// Whether the place is over a pocket, or on the cushions or rails of a pool table.
bool is_off_cloth(const World& world, Vec2 place) {
  const auto shape = pool::find_geometry(world.table(), world.pockets());
  if (shape && !render::Rect::between(shape->low, shape->high).contains(place)) return true;
  return std::ranges::any_of(world.pockets(), [&](const Pocket& pocket) {
    return render::length(place - pocket.center) <= pocket.radius;
  });
}

/// Adds a copy of one of the scene's balls at a free place, on that ball's side of every polygon. Where a
/// large one finds no room, another may.
bool serve(const Simulation& simulation, World& world, const std::vector<Obstacle>& obstacles,
           std::mt19937_64& random) {
  std::uniform_real_distribution<double> share(0, 1);
  const Table& table = world.table();
  for (int attempt = 0; attempt < 2000; ++attempt) {
    Ball ball = simulation.sample_ball(random());
    const Vec2 home = ball.position;
    ball.position = {table.width * share(random), table.height * share(random)};
    if (!world.fits(ball.position, ball.radius) || is_off_cloth(world, ball.position) ||
        fenced_apart(home, ball.position, obstacles, table))
      continue;
    const double own_speed = render::length(ball.velocity);
    const double speed = own_speed > 0 ? own_speed : simulation.scales().top_speed / 4;
    const double angle = 2 * std::numbers::pi * share(random);
    ball.velocity = Vec2{std::cos(angle), std::sin(angle)} * speed;
    ball.spin = {};
    world.add(ball);
    return true;
  }
  return false;
}

/// Serves or takes off a part of the difference. Gives false if no ball could be.
bool feed(Simulation& simulation, std::size_t target, std::mt19937_64& random) {
  const std::size_t balls = simulation.world().size();
  const std::size_t gap = std::max(balls, target) - std::min(balls, target);
  const std::size_t batch = std::min(gap, std::max(gap / 8, target / 100) + 1);
  std::size_t done = 0;
  simulation.edit([&](World& world) {
    const std::vector<BallHandle> handles = target < balls ? world.handles() : std::vector<BallHandle>{};
    const std::vector<Obstacle> obstacles = world.obstacles();
    const Clock::time_point deadline = Clock::now() + longest_round;
    const auto more = [&] { return done == 0 || (done < batch && Clock::now() < deadline); };
    while (target > balls && more() && serve(simulation, world, obstacles, random)) ++done;
    for (auto handle = handles.rbegin(); handle != handles.rend() && more(); ++handle) {
      if (world.ball(*handle).fixed) continue;
      world.remove(*handle);
      ++done;
    }
  });
  return done > 0;
}

}  // namespace

struct Feeder::Order {
  std::mutex mutex;
  std::condition_variable_any changed;
  std::optional<std::size_t> target;
  bool round_under_way = false;
  std::mt19937_64 random;  ///< Used on the simulation's thread alone.

  void carry_out_round(Simulation& simulation, Notices& notices) {
    std::unique_lock lock(mutex);
    round_under_way = false;
    changed.notify_one();
    if (!target) return;
    const std::size_t wanted = *target;
    lock.unlock();
    bool stuck = true;
    std::size_t balls = 0;
    try {
      stuck = simulation.world().size() != wanted && !feed(simulation, wanted, random);
      balls = simulation.world().size();
      if (stuck) {
        notices.post({balls < wanted ? "There is no room for more than " + counted(balls, "ball") + "."
                                     : "Only fixed balls are left. A right click removes one.",
                      Notice::Kind::record});
      }
    } catch (const std::exception& error) {
      notices.post({error.what(), Notice::Kind::warning});
    }
    lock.lock();
    if (target == wanted && (stuck || balls == wanted)) target.reset();
  }
};

Feeder::Feeder(SimulationThread& simulation, Notices& notices)
    : order_(std::make_shared<Order>()),
      thread_([order = order_, &simulation, &notices](const std::stop_token& stop) {
        std::unique_lock lock(order->mutex);
        while (order->changed.wait(lock, stop, [&] { return order->target && !order->round_under_way; }) &&
               !stop.stop_requested()) {
          order->round_under_way = true;
          simulation.post([order, &notices](Simulation& s) { order->carry_out_round(s, notices); });
          order->changed.wait_for(lock, stop, pause_between_rounds, [] { return false; });
        }
      }) {}

void Feeder::aim_for(std::optional<std::size_t> balls) {
  const std::scoped_lock lock(order_->mutex);
  order_->target = balls;
  order_->changed.notify_one();
}

std::optional<std::size_t> Feeder::target() const {
  const std::scoped_lock lock(order_->mutex);
  return order_->target;
}

void place_ball(Simulation& simulation, Notices& notices, Vec2 position) {
  const World& world = simulation.world();
  const Table& table = world.table();
  const bool on_table =
      position.x >= 0 && position.x <= table.width && position.y >= 0 && position.y <= table.height;
  if ((!on_table && table.boundary != Boundary::open) || is_off_cloth(world, position)) return;
  std::mt19937_64 random(world.size());
  for (int attempt = 0; attempt < 50; ++attempt) {
    Ball ball = simulation.sample_ball(random());
    if (!world.fits(position, ball.radius)) continue;
    ball.position = position;
    ball.velocity = {};
    ball.spin = {};
    simulation.edit([&](World& edited) { edited.add(ball); });
    return;
  }
  notices.post({"There is no room for a ball here."});
}

}  // namespace carom::window
