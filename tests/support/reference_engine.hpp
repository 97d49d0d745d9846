#pragma once

#include <algorithm>
#include <cstdint>
#include <set>
#include <tuple>
#include <vector>

#include "carom/world.hpp"
#include "physics/impacts/restitution.hpp"
#include "physics/impacts/straight_collision.hpp"

namespace carom::testing {

/// The contract at its plainest: before every collision, try every ball against everything, and take the
/// least by time, then kind, then ids. It shares only the functions of src/physics with the real engine.
class ReferenceEngine {
 public:
  struct Entry {
    BallId id;
    detail::Body body;
    detail::Grain grain;
    std::uint64_t version = 0;  ///< Rises whenever the anchor changes.
  };

  explicit ReferenceEngine(const Scene& scene) : scene_(scene), now_{scene.time, 0} {
    for (const Ball& ball : scene.balls) add(ball);
    scene_.obstacles.clear();
    for (const Obstacle& obstacle : scene.obstacles) add(obstacle);
    piston_ = {scene.piston.value_or(Piston{}), now_};
  }

  void add(const Ball& ball) { balls.push_back({next_id_++, body_of(ball), {ball.restitution}}); }
  void change(std::size_t i, const Ball& ball) {
    balls[i] = {balls[i].id, body_of(ball), {ball.restitution}, balls[i].version + 1};
  }
  void remove(std::size_t i) { balls.erase(balls.begin() + static_cast<std::ptrdiff_t>(i)); }
  void add(const Obstacle& obstacle) {
    take_apart(obstacle, ObstacleId(scene_.obstacles.size()), now_, scene_.table, pieces_);
    scene_.obstacles.push_back(obstacle);
  }
  void remove_obstacle(ObstacleId id) {
    std::erase_if(pieces_, [&](const detail::Piece& piece) { return piece.obstacle == id; });
  }

  void advance(double until, std::uint64_t collisions) {
    for (; collisions > 0; --collisions) {
      const auto [high, low, kind, i, j] = next_event(until);
      now_ = high > until ? detail::later(now_, {until, 0}) : Time{high, low};
      if (high > until) return;
      const detail::Impact impact =
          kind == Kind::ball ? collide(balls[i], balls[j]) : bounce(balls[i], kind, j);
      const std::uint32_t other = kind == Kind::ball       ? balls[j].id
                                  : kind == Kind::obstacle ? pieces_[j].obstacle
                                                           : 0;
      log.push_back({.time = now_,
                     .kind = kind,
                     .ball = balls[i].id,
                     .other = other,
                     .normal = impact.normal,
                     .impulse = impact.impulse});
    }
  }

  std::vector<Entry> balls;
  std::vector<Collision> log;

 private:
  using Kind = Collision::Kind;
  using Key = std::tuple<double, double, Kind, std::size_t, std::size_t>;
  using Meeting = std::tuple<BallId, std::uint64_t, BallId, std::uint64_t>;

  [[nodiscard]] detail::Body body_of(const Ball& ball) const {
    return detail::make_body(ball, detail::on_table(ball.position, scene_.table), now_);
  }

  detail::Impact collide(Entry& a, Entry& b) {
    const double e = between_balls(a.body, a.grain, b.body, b.grain, now_, scene_.restitution).value;
    a.version += a.body.fixed() ? 0 : 1;
    b.version += b.body.fixed() ? 0 : 1;
    meetings_.emplace(a.id, a.version, b.id, b.version);
    return detail::collide(a.body, b.body, now_, scene_.table, e).impact;
  }

  detail::Impact bounce(Entry& a, Kind kind, std::size_t j) {
    const auto own =
        kind == Kind::obstacle ? scene_.obstacles[pieces_[j].obstacle].restitution : std::nullopt;
    const double e = against_wall(a.body, a.grain, now_, own.value_or(scene_.wall_restitution),
                                  kind == Kind::piston ? piston_.velocity_at(now_) : Vec2{},
                                  detail::wall_scale(a.body.radius, scene_.table))
                         .value;
    ++a.version;
    using detail::Surface;
    const Surface surface = kind == Kind::obstacle ? Surface(pieces_[j])
                            : kind == Kind::piston ? Surface(piston_)
                                                   : Surface(Wall(j));
    return detail::bounce(a.body, surface, now_, scene_.table, e).impact;
  }

  [[nodiscard]] Key next_event(double until) const {
    const Table& table = scene_.table;
    Key best{detail::infinity, 0, Kind::ball, 0, 0};
    for (std::size_t i = 0; i < balls.size(); ++i) {
      const detail::Body& a = balls[i].body;
      const auto consider = [&](Time time, Kind kind, std::size_t j) {
        best = std::min(best, {time.high, time.low, kind, i, j});
      };
      // On a periodic table, every image along the relative path, from now until it is too late.
      const auto for_each_image = [&](Vec2 offset, Vec2 velocity, auto visit) {
        if (table.boundary != Boundary::periodic) return visit(Vec2{});
        const double step =
            0.4 * std::min(table.width / std::abs(velocity.x), table.height / std::abs(velocity.y));
        for (double wait = 0; now_.high + wait <= std::min(until, std::get<0>(best)); wait += step) {
          const Vec2 nearest = detail::nearest_image(offset + velocity * wait, table);
          for (const double x : {-1, 0, 1}) {
            for (const double y : {-1, 0, 1}) visit(nearest + Vec2{x, y});
          }
        }
      };
      for (std::size_t j = i + 1; j < balls.size(); ++j) {
        const detail::Body& b = balls[j].body;
        for_each_image(b.position_at(now_) - a.position_at(now_), b.velocity - a.velocity, [&](Vec2 image) {
          const Time time = contact_time(a, b, image, table);
          if (time == detail::never) return;
          const bool just_met =
              meetings_.contains({balls[i].id, balls[i].version, balls[j].id, balls[j].version});
          if (!just_met || image != detail::nearest_image(b.position - a.position, table))
            consider(time, Kind::ball, j);
        });
      }
      for (std::size_t j = 0; j < pieces_.size(); ++j) {
        for_each_image(bounds_of(pieces_[j]).middle() - a.position_at(now_), -a.velocity, [&](Vec2 image) {
          consider(contact_time(a, pieces_[j], image, table), Kind::obstacle, j);
        });
      }
      if (scene_.piston && !a.fixed()) consider(contact_time(a, piston_, {}, table), Kind::piston, 0);
      for (const Wall wall : detail::all_walls) {
        if (table.boundary != Boundary::walls) break;
        consider(contact_time(a, wall, {}, table), Kind::wall, std::size_t(wall));
      }
    }
    return best;
  }

  Scene scene_;
  Time now_;
  BallId next_id_ = 0;
  std::vector<detail::Piece> pieces_;
  detail::PistonPath piston_;
  std::set<Meeting> meetings_;
};

}  // namespace carom::testing
