#include "engine/contact/jam.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "physics/shapes/wall.hpp"

namespace carom::detail {
namespace {

/// Balls that touch, directly or through others. Node 0 stands for all that cannot move.
struct Cluster {
  struct Link {
    std::size_t from = 0;
    std::size_t to = 0;
    Vec2 normal;
    double gap = 0;
    bool on_piston = false;

    [[nodiscard]] double opening(const std::vector<Vec2>& motion) const {
      return dot(motion[to] - motion[from], normal);
    }
  };
  std::vector<Slot> balls{};
  std::vector<Link> links{};  ///< The coming collision is the first.
};

struct Touch {
  Partner partner = 0;
  Vec2 normal;
  double gap = 0;
};

/// Finds what a ball touches at the moment of a collision, within a fraction of each contact distance.
struct ContactFinder {
  const Motion& motion;
  const NeighbourQuery& neighbours;
  Time time;
  double largest_radius = 0;
  double tolerance = 0;

  [[nodiscard]] std::vector<Touch> touches(Slot ball) const {
    const Table& table = motion.table;
    const double radius = motion.bodies[ball].radius;
    const Vec2 position = motion.position(ball, time);
    const double rounding = 0x1p-50 * std::max(std::abs(position.x), std::abs(position.y));
    std::vector<Touch> found;
    const auto add = [&](Partner partner, Vec2 normal, double gap, double scale) {
      if (gap <= tolerance * scale + rounding) found.push_back({partner, normal, gap});
    };
    const auto add_at = [&](Partner partner, Vec2 offset, double contact, double scale) {
      const double distance = std::sqrt(dot(offset, offset));
      if (distance > 0 && contact > 0) add(partner, offset / distance, distance - contact, scale);
    };

    for (const Slot other :
         neighbours(position, radius + 2 * tolerance * (radius + largest_radius) + 2 * rounding)) {
      const double contact = radius + motion.bodies[other].radius;
      add_at(other, offset_between(position, motion.position(other, time), table), contact, contact);
    }
    const double scale = wall_scale(radius, table);
    const double reach = radius + 2 * tolerance * (scale + motion.obstacles.largest_radius()) + 2 * rounding;
    for (const ObstacleSet::Touch& touch : motion.obstacles.near(position, reach)) {
      const Solid& piece = motion.obstacles.piece(touch.piece).solid();
      add_at(first_piece + touch.piece, touch.offset, piece.contact_distance(radius),
             piece.scale(radius, table));
    }
    if (motion.piston) {
      const Piston piston = motion.piston->at(time);
      add(the_piston, wall_normal(piston.wall), piston_gap(position, radius, piston), scale);
    }
    for (const Wall wall : all_walls) {
      if (table.boundary != Boundary::walls) break;
      add(as_partner(wall), wall_normal(wall), wall_gap(position, radius, wall, table), scale);
    }
    return found;
  }
};

Cluster find_cluster(const ContactFinder& finder, const Event& collision, std::size_t most_links) {
  const auto& bodies = finder.motion.bodies;
  Slot seed = std::min(collision.ball, collision.partner);
  Partner seed_partner = std::max(collision.ball, collision.partner);
  if (bodies[seed].fixed()) std::swap(seed, seed_partner);

  Cluster cluster{.balls = {0, seed}};
  std::unordered_map<Slot, std::size_t> nodes{{seed, 1}};
  for (std::size_t i = 1; i < cluster.balls.size() && cluster.links.size() < most_links; ++i) {
    std::vector<Touch> touches = finder.touches(cluster.balls[i]);
    if (i == 1) {
      const auto coming = std::find_if(touches.begin(), touches.end(), [&](const Touch& touch) {
        return touch.partner == seed_partner &&
               (!is_piece(seed_partner) || dot(touch.normal, finder.motion.velocity(seed, finder.time)) > 0);
      });
      if (coming == touches.end()) break;
      std::iter_swap(touches.begin(), coming);
    }
    for (const Touch& touch : touches) {
      std::size_t node = 0;
      if (is_ball(touch.partner) && !bodies[touch.partner].fixed()) {
        const auto entry = nodes.emplace(touch.partner, cluster.balls.size());
        if (entry.second) cluster.balls.push_back(touch.partner);
        node = entry.first->second;
        if (node < i) continue;  // It was linked from the other side.
      }
      cluster.links.push_back({i, node, touch.normal, touch.gap, touch.partner == the_piston});
    }
  }
  return cluster;
}

/// The step along `rates` that leaves the least sum of squared shortfalls: Newton's method on a function
/// that is quadratic piece by piece.
double best_step(const std::vector<double>& shortfalls, const std::vector<double>& rates) {
  double step = 0;
  for (int round = 0; round < 6; ++round) {
    double slope = 0;
    double curvature = 0;
    for (std::size_t i = 0; i < rates.size(); ++i) {
      const double left = shortfalls[i] - step * rates[i];
      if (left < 0 || (left == 0 && rates[i] >= 0)) continue;
      slope += left * rates[i];
      curvature += rates[i] * rates[i];
    }
    if (curvature == 0) break;
    const double change = slope / curvature;
    step += change;
    if (std::abs(change) <= 1e-12 * std::abs(step)) break;
  }
  return step;
}

/// Seeks, by conjugate gradients, a motion that opens the first link by 1 and closes none. Where there is no
/// such motion, the shortfalls that remain are forces in balance (Farkas' lemma), and are returned.
std::vector<double> balanced_forces(const Cluster& cluster, std::size_t most_rounds) {
  // A chain with less of a kink than this would take millions of collisions to buckle.
  constexpr double straight = 1e-7;
  const std::size_t links = cluster.links.size();
  std::vector<double> shortfalls(links);
  std::vector<double> rates(links);
  std::vector<Vec2> net(cluster.balls.size());
  std::vector<Vec2> last_net(net);
  std::vector<Vec2> direction(net);
  shortfalls[0] = 1;
  double last_imbalance = 1;
  for (std::size_t round = 0; round < most_rounds; ++round) {
    std::fill(net.begin(), net.end(), Vec2{});
    double size = 0;
    for (std::size_t i = 0; i < links; ++i) {
      const Cluster::Link& link = cluster.links[i];
      const double force = std::max(shortfalls[i], 0.0);
      net[link.to] = net[link.to] + link.normal * force;
      net[link.from] = net[link.from] - link.normal * force;
      size += force * force;
    }
    net[0] = {};
    if (size * static_cast<double>(links) < 1e-6) break;  // The link opens.

    double imbalance = 0;
    double overlap = 0;
    for (std::size_t i = 0; i < net.size(); ++i) {
      imbalance += dot(net[i], net[i]);
      overlap += dot(net[i], last_net[i]);
    }
    if (imbalance <= straight * straight * size) return shortfalls;

    const double memory = std::max(imbalance - overlap, 0.0) / last_imbalance;  // Polak and Ribière.
    for (std::size_t i = 0; i < net.size(); ++i) direction[i] = net[i] + direction[i] * memory;
    for (std::size_t i = 0; i < links; ++i) rates[i] = cluster.links[i].opening(direction);
    const double step = best_step(shortfalls, rates);
    for (std::size_t i = 0; i < links; ++i) shortfalls[i] -= step * rates[i];
    net.swap(last_net);
    last_imbalance = imbalance;
  }
  return {};
}

/// Whether the piston has further to go than the gaps along the forces allow.
bool is_crushed(const Cluster& cluster, const std::vector<double>& forces, const Piston& piston) {
  double room = 0;
  for (std::size_t i = 0; i < forces.size(); ++i) {
    const Cluster::Link& link = cluster.links[i];
    room +=
        std::max(forces[i], 0.0) * (link.gap - (link.on_piston ? std::abs(piston.end - piston.position) : 0));
  }
  return room < 0;
}

std::vector<Slot> balls_under(const Cluster& cluster, const std::vector<double>& forces) {
  const double strongest = *std::max_element(forces.begin(), forces.end());
  std::vector<Slot> jammed;
  for (std::size_t i = 0; i < forces.size(); ++i) {
    if (forces[i] < 1e-5 * strongest) continue;
    for (const std::size_t node : {cluster.links[i].from, cluster.links[i].to}) {
      if (node != 0) jammed.push_back(cluster.balls[node]);
    }
  }
  std::sort(jammed.begin(), jammed.end());
  jammed.erase(std::unique(jammed.begin(), jammed.end()), jammed.end());
  return jammed;
}

}  // namespace

std::vector<Slot> find_jam(const Motion& motion, const Event& collision, double largest_radius,
                           const NeighbourQuery& neighbours) {
  // A check may cost in proportion to the largest power of two in the count. Any jam is then found in the
  // end, and a large cluster that is not jammed slows the run only a little.
  const std::uint64_t power = motion.collisions & (~motion.collisions + 1);
  const auto budget = static_cast<std::size_t>(std::clamp<std::uint64_t>(power, 4096, 1U << 30U));

  // Speeds grow without bound as a piston closes the last gaps, and so does the count of collisions. Balls
  // that it is sure to crush are jammed while they still have this much play.
  constexpr double crushing_tolerance = 1e-3;
  const PistonPath* piston = motion.piston ? &*motion.piston : nullptr;
  const bool closing =
      piston != nullptr && dot(piston->velocity_at(collision.time), wall_normal(piston->piston.wall)) < 0;

  for (const bool crushing : {false, true}) {
    if (crushing && !closing) break;
    const ContactFinder finder{motion, neighbours, collision.time, largest_radius,
                               crushing ? crushing_tolerance : touch_tolerance};
    const Cluster cluster = find_cluster(finder, collision, budget / 32);
    if (cluster.links.size() < 2) continue;
    const std::vector<double> forces = balanced_forces(cluster, budget / cluster.links.size() * 2);
    if (!forces.empty() && (!crushing || is_crushed(cluster, forces, piston->at(collision.time)))) {
      return balls_under(cluster, forces);
    }
  }
  return {};
}

}  // namespace carom::detail
