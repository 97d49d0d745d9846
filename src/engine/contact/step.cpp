#include "engine/contact/step.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "physics/paths/cloth.hpp"
#include "physics/shapes/ball.hpp"

namespace carom::detail {
namespace {

/// A line that parts two bodies. Whatever keeps to its side of it for a whole step touches nothing on the
/// way.
struct Separator {
  Vec2 normal;
  double gap = 0;
};

/// Overlap may build up to this, and no further.
double deepest_overlap(const Link& link) {
  return std::min(0x1p-31 * link.scale, link.distance > 0 ? link.distance / 4 : infinity);
}

/// For round bodies, the tangent where they will be nearest. Bodies that slide on each other thus follow a
/// polygon around the true circle, with the force at right angles to it, and keep their energy to second
/// order. The circle is a hair smaller than the contact, which lets a ball through a gap of its own width.
Separator separate(const Link& link, Vec2 velocity, double duration) {
  const double spare = link.gap + deepest_overlap(link) / 2;
  if (link.flat || spare <= 0 || velocity == Vec2{}) return {link.normal, link.gap};
  const double apart = link.distance + link.gap;
  const double nearest = std::min(dot(velocity, link.normal) * apart / dot(velocity, velocity),
                                  contact_delay(link.normal * apart, velocity, {}, link.distance));
  const double most = std::sqrt(spare * (link.distance + apart)) / link.distance;
  const double tangent = std::clamp(
      cross(velocity, link.normal) * std::clamp(nearest, duration / 2, 2 * duration) / apart, -most, most);
  const double secant = std::sqrt(1 + tangent * tangent);
  return {(link.normal + Vec2{-link.normal.y, link.normal.x} * tangent) / secant,
          link.gap - apart * tangent * tangent / (secant * (secant + 1))};
}

/// Each solve leaves a share of the approach. Along a level wall, no rounding would ever take that to 0.
Vec2 without_dust(Vec2 v) {
  return {std::abs(v.x) < 0x1p-54 * std::abs(v.y) ? 0 : v.x,
          std::abs(v.y) < 0x1p-54 * std::abs(v.x) ? 0 : v.y};
}

std::vector<std::uint32_t> links_of(const Gathering& gathering) {
  std::vector<std::uint32_t> links;
  links.reserve(gathering.roles.size());
  for (const Gathering::Role& role : gathering.roles) links.push_back(role.link);
  return links;
}

}  // namespace

Step::Step(const Motion& motion, const Neighbourhood& neighbourhood, const Event& event)
    : gathering(motion, neighbourhood, event),
      begins(event.partner != the_transition),
      motion_(motion),
      solver_(gathering.cluster.solver_for(links_of(gathering), used_)) {
  const Cluster& cluster = gathering.cluster;
  bonds.reserve(gathering.roles.size());
  for (const Gathering::Role& role : gathering.roles) {
    const Link& link = cluster.links[role.link];
    double play = 0x1p-25 * gathering.fineness * gathering.fineness * link.size;
    if (link.distance > 0) play = std::min(play, link.distance / 16);
    bonds.push_back(
        {link, role, solver_.edges()[bonds.size()], link.other != Link::immovable, play + link.rounding});
  }

  // Balls with no bond come last.
  std::vector<bool> bonded(cluster.nodes.size());
  for (const std::uint32_t node : used_) bonded[node] = true;
  for (std::uint32_t node = 0; node < bonded.size(); ++node) {
    if (cluster.nodes[node].inside && !bonded[node]) used_.push_back(node);
  }
  balls.reserve(used_.size());
  for (const std::uint32_t node : used_) {
    Path path = cluster.nodes[node].path;
    const Slot slot = cluster.nodes[node].slot;
    const double energy = kinetic_energy(path);
    // The cloth acts on an island at the end of each step, and not during it.
    if (motion.forces.cloth && motion.islands.contains(slot))
      brake_on_cloth(path, motion.now - motion.bodies[slot].time, *motion.forces.cloth);
    balls.push_back({.slot = slot, .path = path, .energy = energy});
  }
  choose_duration();
}

/// Plans ever shorter steps until one can be taken. Without a piston all balls could stand still, so a plan
/// then fails only by rounding.
void Step::choose_duration() {
  double shortest = infinity;  // The time in which the piston goes a negligible way.
  for (const Bond& bond : bonds) {
    if (bond.link.velocity != Vec2{})
      shortest = std::min(shortest, (0x1p-30 * bond.link.size + 64 * bond.play) / length(bond.link.velocity));
  }
  is_pushed = shortest < infinity;
  is_first_order = gathering.is_heap && !is_pushed && motion_.forces.gravity != Vec2{};

  for (duration = gathering.longest; !is_pushed && duration > gathering.duration; duration /= 4) {
    if (plan() && creeps()) return;
  }
  duration = std::min(gathering.duration, forever);
  // The step ends when the piston arrives, and must not fall short of that by rounding.
  if (is_pushed && motion_.piston)
    duration = std::min(duration, (motion_.piston->arrival() - motion_.now) * (1 + 0x1p-50));
  if (!is_pushed) shortest = duration / 16;
  for (; !plan(); duration /= 4) {
    if (duration > shortest) continue;
    if (is_pushed) find_crushed();
    return;
  }
}

/// A ball's path stays between the lines of its starting and its mean velocity, so it is enough that both
/// close no gap. Gives false if a step of this length cannot be taken.
bool Step::plan() {
  for (Mover& ball : balls) ball.start = ball.path.body.velocity;
  std::vector<Edge>& edges = solver_.edges();
  for (std::size_t i = 0; i < bonds.size(); ++i) {
    Bond& bond = bonds[i];
    const Link& link = bond.link;
    const Separator line = bond.role.bounces || gathering.cluster.is_wedged_point(link)
                               ? Separator{link.normal, std::min(link.gap, 0.0)}
                               : separate(link, relative(bond, &Mover::start), duration);
    const double deepest = deepest_overlap(link) + link.rounding;
    const double room = line.gap > bond.play ? line.gap : std::min(line.gap + deepest, 0.0);
    edges[i].normal = bond.edge.normal = line.normal;
    bond.grazes = line.gap < 0 && line.normal != link.normal;
    // A few roundings more let bodies that bear nothing part for good.
    bond.allowed = room / duration - 0x1p-48 * gathering.cluster.speeds(link);
  }

  Demands demands(bonds.size());
  const bool met = (is_first_order && !begins) || project(&Mover::start, demands);
  for (std::size_t i = 0; i < bonds.size(); ++i) bonds[i].impulse = demands[i].impulse;
  if (!met && is_pushed) return false;
  if (std::any_of(bonds.begin(), bonds.end(), [](const Bond& bond) { return bond.role.bounces; }))
    gathering.is_elastic ? reflect(demands) : rebound();

  const Vec2 gravity = motion_.forces.gravity;
  const double lead = is_first_order ? duration : duration / 2;
  for (Mover& ball : balls) ball.mean = ball.start + gravity * lead;
  if (gravity == Vec2{}) return met;
  // An exact fit can hold any stress. So that none stays in what falls asleep, slow balls take the last
  // forces only as a hint of which contacts bear.
  const double guess = gathering.is_slow ? 0x1p-30 * lead : lead;
  for (std::size_t i = 0; i < bonds.size(); ++i) demands[i].impulse = bonds[i].role.force.value_or(0) * guess;
  const bool borne = project(&Mover::mean, demands);
  for (std::size_t i = 0; i < bonds.size(); ++i) bonds[i].force = demands[i].impulse / lead;
  return met && borne;
}

/// Changes those velocities as little as it takes for no gap to close within the step.
bool Step::project(Vec2 Mover::* velocity, Demands& demands) {
  for (std::size_t i = 0; i < bonds.size(); ++i) {
    demands[i].excess = excess(bonds[i], velocity);
    demands[i].tolerance = bonds[i].play / (4 * duration);
  }
  const bool met = solver_.solve(demands);
  const std::vector<Vec2>& changes = solver_.changes();
  for (std::size_t i = 0; i + 1 < changes.size(); ++i)
    balls[i].*velocity = without_dust(balls[i].*velocity + changes[i]);
  return met;
}

/// In an elastic island each projection is doubled into a reflection, which keeps the energy, until no gap
/// closes.
void Step::reflect(Demands demands) {
  const auto pushes = [](const ContactSolver::Demand& demand) { return demand.impulse > 0; };
  for (int round = 0; round < 64 && std::any_of(demands.begin(), demands.end(), pushes); ++round) {
    const std::vector<Vec2>& changes = solver_.changes();
    for (std::size_t i = 0; i + 1 < changes.size(); ++i) balls[i].start = balls[i].start + changes[i];
    for (std::size_t i = 0; i < bonds.size(); ++i) bonds[i].impulse += std::exchange(demands[i].impulse, 0);
    project(&Mover::start, demands);
    for (std::size_t i = 0; i < bonds.size(); ++i) bonds[i].impulse += demands[i].impulse;
  }
}

/// Poisson's law: each hit gives e times its impulse again, and the island takes that as it took the first.
void Step::rebound() {
  const double spare = std::max(loss(), 0.0);
  for (Mover& ball : balls) ball.mean = ball.start;
  Demands demands(bonds.size());
  std::vector<double> more(bonds.size());
  const auto kick = [](Mover& ball, Vec2 impulse) {
    ball.start = ball.start + impulse / ball.path.body.mass();
  };
  for (std::size_t i = 0; i < bonds.size(); ++i) {
    const Bond& bond = bonds[i];
    (bond.role.bounces ? more[i] : demands[i].impulse) = bond.link.restitution * bond.impulse;
    kick(balls[bond.edge.one], bond.edge.normal * -more[i]);
    if (bond.is_pair) kick(balls[bond.edge.other], bond.edge.normal * more[i]);
  }
  project(&Mover::start, demands);
  for (std::size_t i = 0; i < bonds.size(); ++i) bonds[i].impulse += more[i] += demands[i].impulse;

  const double lost = loss();
  if (lost >= 0) return;
  const double cut = lost / (lost - spare);  // The energy is convex between the two results.
  for (Mover& ball : balls) ball.start = ball.start + (ball.mean - ball.start) * cut;
  for (std::size_t i = 0; i < bonds.size(); ++i) bonds[i].impulse -= more[i] * cut;
}

/// What the impulses have taken from the energy.
double Step::loss() const {
  double lost = 0;
  for (const Mover& ball : balls) {
    const Vec2 before = ball.path.body.velocity;
    lost += ball.path.body.mass() * dot(before - ball.start, before + ball.start) / 2;
  }
  for (const Bond& bond : bonds) lost -= bond.impulse * dot(bond.link.velocity, bond.edge.normal);
  return lost;
}

/// Whether no ball goes far, in a step that is longer than usual.
bool Step::creeps() const {
  const double most = 4 * gathering.creep / duration;
  const auto is_slow = [&](const Mover& ball) { return dot(ball.mean, ball.mean) <= most * most; };
  return std::all_of(balls.begin(), balls.end(), is_slow);
}

/// The impulses of a plan that failed have grown far beyond the others along the chains that cannot give way.
void Step::find_crushed() {
  double greatest = 0;
  for (const Bond& bond : bonds) greatest = std::max(greatest, bond.impulse);
  for (const Bond& bond : bonds) {
    if (bond.impulse < 1e-5 * greatest) continue;
    crushed.push_back(balls[bond.edge.one].slot);
    if (bond.is_pair) crushed.push_back(balls[bond.edge.other].slot);
  }
  std::sort(crushed.begin(), crushed.end());
  crushed.erase(std::unique(crushed.begin(), crushed.end()), crushed.end());
}

}  // namespace carom::detail
