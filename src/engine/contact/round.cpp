#include "engine/contact/round.hpp"

#include <algorithm>
#include <cmath>

#include "engine/paths.hpp"
#include "physics/impacts/friction.hpp"

namespace carom::detail {
namespace {

/// Where two walls join, a ball touches both with nearly one normal: they differ by at most the root of twice
/// the tolerance.
bool is_same_contact(const Link& a, const Link& b) {
  return a.one == b.one && a.other == Link::immovable && b.other == Link::immovable &&
         a.velocity == b.velocity && dot(a.normal, b.normal) > 1 - 4 * touch_tolerance;
}

/// Whether an impulse at each link changes the approach at some other.
std::vector<bool> find_coupled(const Cluster& cluster, std::span<const std::uint32_t> round) {
  std::vector<std::pair<std::uint32_t, std::size_t>> ends;
  for (std::size_t i = 0; i < round.size(); ++i) {
    const Link& link = cluster.links[round[i]];
    ends.emplace_back(link.one, i);
    if (link.other != Link::immovable) ends.emplace_back(link.other, i);
  }
  std::sort(ends.begin(), ends.end());
  std::vector<bool> coupled(round.size());
  for (auto a = ends.begin(); a != ends.end(); ++a) {
    for (auto b = a + 1; b != ends.end() && b->first == a->first; ++b) {
      if (dot(cluster.links[round[a->second]].normal, cluster.links[round[b->second]].normal) != 0)
        coupled[a->second] = coupled[b->second] = true;
    }
  }
  return coupled;
}

/// Throw, for all links from the same state. Each has a share, so that together they gain no energy.
void rub(Cluster& cluster, std::span<const std::uint32_t> round, std::span<const double> impulses,
         double friction) {
  const std::vector<Cluster::Node> before = cluster.nodes;
  std::vector<double> counts(before.size());
  const auto rubs = [&](std::size_t i) {
    return cluster.links[round[i]].other != Link::immovable && impulses[i] > 0;
  };
  for (std::size_t i = 0; i < round.size(); ++i) {
    if (!rubs(i)) continue;
    ++counts[cluster.links[round[i]].one];
    ++counts[cluster.links[round[i]].other];
  }
  for (std::size_t i = 0; i < round.size(); ++i) {
    if (!rubs(i)) continue;
    const Link& link = cluster.links[round[i]];
    const double count = std::max(counts[link.one], counts[link.other]);
    Path one = before[link.one].path;
    Path other = before[link.other].path;
    Effect effect{.impact = {link.normal, impulses[i]}};
    throw_balls({one.body, one.curve.spin}, {other.body, other.curve.spin}, friction * count, effect);
    const auto share = [&](std::uint32_t node, const Path& after) {
      Path& path = cluster.nodes[node].path;
      const Path& was = before[node].path;
      path.body.velocity = path.body.velocity + (after.body.velocity - was.body.velocity) / count;
      for (const auto part : {&Spin::x, &Spin::y, &Spin::z})
        path.curve.spin.*part += (after.curve.spin.*part - was.curve.spin.*part) / count;
    };
    share(link.one, one);
    share(link.other, other);
  }
}

void resolve_together(Motion& motion, Cluster& cluster, std::span<const std::uint32_t> round,
                      Resolution& resolution) {
  std::vector<std::uint32_t> used;
  ContactSolver solver = cluster.solver_for(round, used);
  double fastest = 0;
  double least_restitution = 1;
  for (const std::uint32_t i : round) {
    fastest = std::max(fastest, cluster.approach(cluster.links[i]));
    least_restitution = std::min(least_restitution, cluster.links[i].restitution);
  }
  std::vector<ContactSolver::Demand> demands;
  for (const std::uint32_t i : round) {
    const Link& link = cluster.links[i];
    // A few roundings more make sure that bodies with no bounce part.
    const double parting = link.restitution == 0 ? 0x1p-47 * std::max(cluster.speeds(link), fastest) : 0;
    demands.push_back({cluster.approach(link) + parting, 0x1p-49 * fastest});
  }
  solver.solve(demands);
  resolution.work += solver.work();

  // Unequal restitutions can gain energy. What they add to the least is then cut down until they gain none.
  std::vector<Vec2> extra(cluster.nodes.size());
  double spare = 0;
  double gain = 0;
  for (std::size_t i = 0; i < round.size(); ++i) {
    const Link& link = cluster.links[round[i]];
    const double more = (link.restitution - least_restitution) * demands[i].impulse;
    spare += (1 - least_restitution * least_restitution) * demands[i].impulse * cluster.approach(link) / 2;
    gain += more * least_restitution * cluster.approach(link);
    extra[link.one] = extra[link.one] - link.normal * more;
    if (link.other != Link::immovable) extra[link.other] = extra[link.other] + link.normal * more;
  }
  for (const std::uint32_t node : used)
    gain += dot(extra[node], extra[node]) / (2 * cluster.nodes[node].path.body.mass());
  const double share = gain > spare ? spare / gain : 1;

  const std::size_t first = resolution.happenings.size();
  std::vector<double> impulses;
  double work = 0;
  for (std::size_t i = 0; i < round.size(); ++i) {
    const Link& link = cluster.links[round[i]];
    impulses.push_back((1 + least_restitution + share * (link.restitution - least_restitution)) *
                       demands[i].impulse);
    if (impulses[i] == 0) continue;
    work -= impulses[i] * dot(link.velocity, link.normal);
    for (const std::uint32_t node : {link.one, link.other}) {
      if (node == Link::immovable || link.restitution == 1) continue;
      const Slot slot = cluster.nodes[node].slot;
      motion.grains[slot].note_contact(motion.now - motion.bodies[slot].time, cluster.relative_velocity(link),
                                       link.scale, link.restitution);
    }
    resolution.happenings.push_back(
        {cluster.event_of(link), {cluster.impact_of(link, impulses[i], cluster.approach(link))}});
    ++motion.collisions;
  }

  double gained = 0;
  for (std::size_t i = 0; i < used.size(); ++i) {
    Path& path = cluster.nodes[used[i]].path;
    gained -= kinetic_energy(path);
    path.body.velocity = path.body.velocity + (solver.changes()[i] * (1 + least_restitution) +
                                               extra[used[i]] * (share / path.body.mass()));
  }
  // Where a round stops all its balls, as in a wedge, only the roundings that were added would be left.
  const auto has_stopped = [&](std::uint32_t node) {
    return length(cluster.nodes[node].path.body.velocity) <= 0x1p-36 * fastest;
  };
  if (work == 0 && std::all_of(used.begin(), used.end(), has_stopped)) {
    for (const std::uint32_t node : used) cluster.nodes[node].path.body.velocity = {};
  }
  const double friction = motion.forces.cloth ? motion.forces.cloth->ball_friction : 0;
  if (friction > 0) rub(cluster, round, impulses, friction);
  for (const std::uint32_t node : used) {
    gained += kinetic_energy(cluster.nodes[node].path);
    motion.relaunch(cluster.nodes[node].slot, cluster.nodes[node].path);
    resolution.moved.push_back(cluster.nodes[node].slot);
  }
  if (first == resolution.happenings.size()) return;
  Effect& effect = resolution.happenings[first].effect;
  const bool elastic = least_restitution == 1 && friction == 0;
  effect.work = elastic && work != 0 ? gained : work;
  effect.lost = elastic ? 0 : work - gained;
}

}  // namespace

std::vector<std::uint32_t> next_round(const Cluster& cluster) {
  const auto approach = [&](const Link& link) {
    // An impulse could not be trusted to undo a lesser one.
    return link.touches && cluster.is_inside(link) && cluster.approach(link) > 0x1p-44 * cluster.speeds(link)
               ? cluster.approach(link)
               : 0;
  };
  double fastest = 0;
  for (const Link& link : cluster.links) fastest = std::max(fastest, approach(link));
  if (fastest == 0) return {0};

  std::vector<std::uint32_t> round;
  for (std::uint32_t i = 0; i < cluster.links.size(); ++i) {
    const Link& link = cluster.links[i];
    bool wanted = approach(link) > touch_tolerance * fastest;
    // The links of one ball lie side by side.
    for (auto other = round.rbegin();
         wanted && other != round.rend() && cluster.links[*other].one == link.one; ++other)
      wanted = !is_same_contact(cluster.links[*other], link);
    if (wanted) round.push_back(i);
  }
  return round;
}

void resolve_round(Motion& motion, Cluster& cluster, std::span<const std::uint32_t> round,
                   Resolution& resolution) {
  const std::vector<bool> coupled = find_coupled(cluster, round);
  std::vector<std::uint32_t> together;
  for (std::size_t i = 0; i < round.size(); ++i) {
    if (coupled[i]) together.push_back(round[i]);
  }
  if (!together.empty()) resolve_together(motion, cluster, together, resolution);
  for (std::size_t i = 0; i < round.size(); ++i) {
    if (!coupled[i]) resolve_pair(motion, cluster.event_of(cluster.links[round[i]]), resolution);
  }
}

void resolve_pair(Motion& motion, const Event& event, Resolution& resolution) {
  resolution.happenings.push_back({event, motion.forces.any() ? CurvedPaths::resolve(motion, event)
                                                              : StraightPaths::resolve(motion, event)});
  if (!motion.bodies[event.ball].fixed()) resolution.moved.push_back(event.ball);
  if (is_ball(event.partner) && !motion.bodies[event.partner].fixed())
    resolution.moved.push_back(event.partner);
}

}  // namespace carom::detail
