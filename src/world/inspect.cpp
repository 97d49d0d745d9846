// The steps come from the engine's own `resolve`, run once more on copies of the two bodies.

#include "carom/inspect.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/periodic.hpp"
#include "physics/impacts/collision.hpp"
#include "physics/impacts/restitution.hpp"

namespace carom {
namespace {

/// All balls just before a collision, in the order of their ids.
struct Prelude {
  std::vector<Vec2> velocities;
  std::vector<Spin> spins;
  double energy_added;

  explicit Prelude(const World& world)
      : velocities(world.velocities()),
        spins(world.cloth() ? world.spins() : std::vector<Spin>{}),
        energy_added(world.energy_added()) {}
};

Movement movement_of(const Ball& ball, const Inspection& hit) {
  return {.velocity = ball.velocity,
          .normal = dot(ball.velocity, hit.collision.normal),
          .tangential = dot(ball.velocity, hit.tangent),
          .spin = ball.spin,
          .momentum = ball.fixed ? Vec2{} : ball.velocity * ball.mass,
          .energy = kinetic_energy(ball),
          .spin_energy = spin_energy(ball)};
}

Collider ball_collider(const World& world, BallId id, const Prelude& prelude, const Inspection& hit) {
  const std::vector<BallHandle> handles = world.handles();
  const auto index = static_cast<std::size_t>(
      std::partition_point(handles.begin(), handles.end(), [&](BallHandle each) { return each.id < id; }) -
      handles.begin());
  const Ball ball = world.ball(handles[index]);
  Ball earlier = ball;
  earlier.velocity = prelude.velocities[index];
  if (world.cloth()) earlier.spin = prelude.spins[index];
  return {.ball = id,
          .position = ball.position,
          .radius = ball.radius,
          .mass = ball.fixed ? std::nullopt : std::optional(ball.mass),
          .before = movement_of(earlier, hit),
          .after = movement_of(ball, hit)};
}

Collider wall_collider(const World& world, const Inspection& hit) {
  Ball wall{.fixed = true};
  const std::optional<Piston> piston = world.piston();
  if (hit.collision.kind == Collision::Kind::piston && piston && piston->position != piston->end) {
    const double speed = std::copysign(piston->speed, piston->end - piston->position);
    wall.velocity =
        piston->wall == Wall::left || piston->wall == Wall::right ? Vec2{speed, 0} : Vec2{0, speed};
  }
  return {.position = hit.collision.point, .before = movement_of(wall, hit), .after = movement_of(wall, hit)};
}

double restitution_at(const World& world, const Collision& collision) {
  const auto own = [&](BallId id) { return world.ball(world.find(id).value()).restitution; };
  if (collision.kind == Collision::Kind::ball)
    return detail::pair_restitution({own(collision.ball)}, {own(collision.other)}, world.restitution());
  std::optional<double> surface;
  if (collision.kind == Collision::Kind::obstacle) {
    const std::vector<ObstacleHandle> handles = world.obstacle_handles();
    const auto found = std::find_if(handles.begin(), handles.end(),
                                    [&](ObstacleHandle each) { return each.id == collision.other; });
    surface = world.obstacles()[static_cast<std::size_t>(found - handles.begin())].restitution;
  }
  return std::min(own(collision.ball).value_or(1), surface.value_or(world.wall_restitution()));
}

detail::Body body_before(const Collider& collider) {
  return {collider.position, collider.before.velocity, {}, collider.radius, collider.mass.value_or(-1)};
}

/// Fills in the steps of the law, and gives the energy that it takes.
double apply_law(Inspection& hit, const std::optional<Cloth>& cloth) {
  auto& [one, other] = hit.bodies;
  std::array bodies{body_before(one), body_before(other)};
  std::array spins{one.before.spin, other.before.spin};
  const detail::Sphere second{bodies[1], spins[1]};
  detail::Material material{hit.restitution};
  if (cloth)
    material = {hit.restitution, other.ball ? cloth->ball_friction : cloth->cushion_friction,
                cloth->cushion_height};
  const Vec2 normal = hit.collision.normal;
  detail::Rub rub;
  detail::Effect effect{.rub = &rub};
  detail::resolve({bodies[0], spins[0]}, other.ball ? &second : nullptr,
                  {.normal = normal, .line = normal, .velocity = other.before.velocity}, material, effect);

  const double mass = one.mass.value();
  hit.nose_sine = rub.nose_sine;
  hit.reduced_mass = other.mass ? mass * (*other.mass / (mass + *other.mass)) : mass;
  hit.approach = effect.impact.approach;
  hit.push = rub.nose_sine > 0 ? rub.nose_push : effect.impact.impulse;
  one.rebound = one.before.normal - hit.push * std::sqrt(1 - rub.nose_sine * rub.nose_sine) / mass;
  other.rebound = other.before.normal + (other.mass ? hit.push / *other.mass : 0);
  if (material.friction > 0) {
    hit.friction = {material.friction,  rub.slip,    rub.sliding_limit,
                    rub.gripping_limit, rub.impulse, -rub.impulse.y * rub.nose_sine / mass};
  }
  return effect.lost;
}

/// The steps between the two bodies' movements before and after.
void work_out(Inspection& hit, const World& world) {
  const auto& [one, other] = hit.bodies;
  const double mass = one.mass.value();
  const std::optional<Cloth>& cloth = world.cloth();
  hit.energy_lost = apply_law(hit, cloth);
  hit.separation = other.after.normal - one.after.normal;

  // Whatever these steps leave unexplained, beyond rounding, is a correction.
  double miss = 0;
  double size = 0;
  for (const Collider& body : hit.bodies) {
    const double rubbed = hit.friction && &body == &one ? hit.friction->normal_change : 0;
    miss += std::abs(body.rebound + rubbed - body.after.normal);
    if (!hit.friction) miss += std::abs(body.before.tangential - body.after.tangential);
    size += std::abs(body.before.normal) + std::abs(body.before.tangential);
  }
  if (hit.energy_added > 0) {
    hit.correction = Correction::tiny_bounce;
  } else if ((hit.nose_sine > 0 || world.gravity() != Vec2{}) && miss > 1e-9 * size) {
    hit.correction = cloth ? Correction::held : Correction::settled;
  }

  // A pair keeps its momentum, unless a ball settles on what supports it.
  const Vec2 gained = one.after.momentum - one.before.momentum + other.after.momentum - other.before.momentum;
  const bool supported = hit.correction != Correction::none && !cloth &&
                         std::sqrt(dot(gained, gained)) > 1e-9 * size * (mass + other.mass.value_or(0));
  if (!other.mass || supported) hit.outside_impulse = gained;
  if (!other.ball) hit.piston_work = dot(hit.outside_impulse, other.before.velocity);
  if (hit.correction == Correction::settled || (other.mass && supported)) {
    hit.energy_lost = one.before.energy - one.after.energy + other.before.energy - other.after.energy +
                      hit.piston_work + hit.energy_added;
  }
}

}  // namespace

double spin_energy(const Ball& ball) {
  const auto [x, y, z] = ball.spin;
  return ball.fixed ? 0 : ball.mass * ball.radius * ball.radius * (x * x + y * y + z * z) / 5;
}

double kinetic_energy(const Ball& ball) {
  return ball.fixed ? 0 : ball.mass * dot(ball.velocity, ball.velocity) / 2 + spin_energy(ball);
}

std::optional<Vec2> center_of_mass(const World& world) {
  const std::vector<Vec2> positions = world.unwrapped_positions();
  const std::vector<Ball> balls = world.balls();
  Vec2 moment;
  double mass = 0;
  for (std::size_t i = 0; i < balls.size(); ++i) {
    if (balls[i].fixed) continue;
    moment = moment + positions[i] * balls[i].mass;
    mass += balls[i].mass;
  }
  return mass > 0 ? std::optional(detail::on_table(moment / mass, world.table())) : std::nullopt;
}

std::optional<Inspection> inspect_next_collision(World& world) {
  // Curved paths change the velocities on the way, so a copy finds the time and the world stops just short.
  while (world.gravity() != Vec2{} || world.cloth()) {
    const std::optional<Collision> next = World(world).next_collision();
    if (!next) return std::nullopt;
    if (next->kind != Collision::Kind::pocket) {
      const double just_before = std::nextafter(next->time.high, 0.0);
      if (just_before > world.time()) world.advance({.until = just_before});
      break;
    }
    world.next_collision();
  }
  const Prelude prelude(world);
  Inspection hit;
  Collision& collision = hit.collision;
  const Outcome outcome =
      world.advance({.collisions = 1,
                     .on_collisions = [&](std::span<const Collision> batch) { collision = batch.front(); }});
  if (outcome.ball_collisions + outcome.wall_collisions == 0) return std::nullopt;

  if (world.ball(world.find(collision.ball).value()).fixed) {
    std::swap(collision.ball, collision.other);
    collision.normal = -collision.normal;
  }
  hit.tangent = {-collision.normal.y, collision.normal.x};
  auto& [one, other] = hit.bodies;
  one = ball_collider(world, collision.ball, prelude, hit);
  other = collision.kind == Collision::Kind::ball ? ball_collider(world, collision.other, prelude, hit)
                                                  : wall_collider(world, hit);
  if (world.table().boundary == Boundary::periodic) {
    collision.point = one.position + collision.normal * one.radius;
    other.position = collision.point + collision.normal * other.radius;
  }
  hit.made_elastic = outcome.made_elastic > 0;
  hit.restitution = hit.made_elastic ? 1 : restitution_at(world, collision);
  hit.energy_added = world.energy_added() - prelude.energy_added;
  work_out(hit, world);
  return hit;
}

}  // namespace carom
