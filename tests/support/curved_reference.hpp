#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <vector>

#include "carom/world.hpp"
#include "physics/impacts/curved_collision.hpp"
#include "physics/shapes/ball.hpp"
#include "physics/shapes/pocket.hpp"

namespace carom::testing {

/// The reference engine for gravity and cloth: before every event, try every ball against everything.
class CurvedReference {
 public:
  struct Entry : detail::Path {
    BallId id = 0;
    detail::Grain grain;
  };

  explicit CurvedReference(const Scene& scene) : scene_(scene), now_{scene.time, 0} {
    scene_.obstacles.clear();
    for (const Obstacle& obstacle : scene.obstacles) add(obstacle);
    for (const Ball& ball : scene.balls) add(ball);
    piston_ = {scene.piston.value_or(Piston{}), now_};
  }

  void add(const Ball& ball) { balls.push_back(entry_of(ball, next_id_++)); }
  void change(std::size_t i, const Ball& ball) { balls[i] = entry_of(ball, balls[i].id); }
  void remove(std::size_t i) { balls.erase(balls.begin() + static_cast<std::ptrdiff_t>(i)); }
  void add(const Obstacle& obstacle) {
    take_apart(obstacle, ObstacleId(scene_.obstacles.size()), now_, scene_.table, pieces_);
    scene_.obstacles.push_back(obstacle);
  }
  void remove_obstacle(ObstacleId id) {
    std::erase_if(pieces_, [&](const detail::Piece& piece) { return piece.obstacle == id; });
    for (detail::Path& ball : balls) {
      if (scene_.cloth || ball.curve.acceleration == scene_.gravity) continue;
      ball = path_at(ball, now_, scene_.table, forces_);
      set_off(ball, environment_);
    }
  }

  void advance(double until, std::uint64_t collisions) {
    while (collisions > 0) {
      const auto [high, low, kind, i, j] = next_event(until);
      now_ = high > until ? detail::later(now_, {until, 0}) : Time{high, low};
      if (high > until) return;
      if (kind == transition) {
        change_phase(balls[i], environment_);
        continue;
      }
      const detail::Impact impact = collide(balls[i], kind, j).impact;
      const std::size_t other = kind == Kind::ball       ? balls[j].id
                                : kind == Kind::obstacle ? pieces_[j].obstacle
                                : kind == Kind::pocket   ? j
                                                         : 0;
      log.push_back({now_, kind, {}, balls[i].id, std::uint32_t(other), {}, impact.normal, impact.impulse});
      if (kind == Kind::pocket) remove(i);
      --collisions;
    }
  }

  std::vector<Entry> balls;
  std::vector<Collision> log;

 private:
  using Kind = Collision::Kind;
  using Key = std::tuple<double, double, Kind, std::size_t, std::size_t>;
  static constexpr auto transition = Kind(7);

  [[nodiscard]] Entry entry_of(const Ball& ball, BallId id) const {
    const Vec2 place = detail::on_table(ball.position, scene_.table);
    Entry entry{{detail::make_body(ball, place, now_), {.spin = ball.spin}}, id, {ball.restitution}};
    set_off(entry, environment_);
    return entry;
  }

  detail::Effect collide(Entry& a, Kind kind, std::size_t j) {
    const double e = scene_.wall_restitution;
    switch (kind) {
      case Kind::ball:
        return detail::collide(a, a.grain, balls[j], balls[j].grain, now_, scene_.restitution, environment_);
      case Kind::obstacle:
        return bounce(a, a.grain, pieces_[j], now_,
                      scene_.obstacles[pieces_[j].obstacle].restitution.value_or(e), environment_);
      case Kind::piston: return bounce(a, a.grain, piston_, now_, e, environment_);
      case Kind::wall: return bounce(a, a.grain, Wall(j), now_, e, environment_);
      default: return sink(a, scene_.pockets[j], now_, environment_);
    }
  }

  [[nodiscard]] Key next_event(double until) const {
    const Table& table = scene_.table;
    Key best{detail::infinity, 0, Kind::ball, 0, 0};
    double fastest = 0;
    for (std::size_t i = 0; i < balls.size(); ++i) {
      best = std::min(best, {balls[i].end().high, balls[i].end().low, transition, i, 0});
      const double phase = std::min(balls[i].curve.duration, until);
      fastest = std::max(
          {fastest, detail::length(balls[i].body.velocity), detail::length(balls[i].velocity_after(phase))});
    }
    // On a periodic table, every image along the relative path, from now until it is too late.
    const auto for_each_image = [&](auto offset_at, auto visit) {
      if (table.boundary != Boundary::periodic) return visit(Vec2{});
      const double step = 0.2 * std::min(table.width, table.height) / fastest;
      for (double wait = 0; now_.high + wait <= std::min(until, std::get<0>(best)); wait += step) {
        for (const double x : {-1, 0, 1}) {
          for (const double y : {-1, 0, 1})
            visit(detail::nearest_image(offset_at(now_ + wait), table) + Vec2{x, y});
        }
      }
    };
    for (std::size_t i = 0; i < balls.size(); ++i) {
      const detail::Path& a = balls[i];
      const auto consider = [&](Time time, Kind kind, std::size_t j) {
        best = std::min(best, {time.high, time.low, kind, i, j});
      };
      for (std::size_t j = i + 1; j < balls.size(); ++j) {
        for_each_image([&](Time t) { return balls[j].position_at(t) - a.position_at(t); },
                       [&](Vec2 image) { consider(contact_time(a, balls[j], image, table), Kind::ball, j); });
      }
      if (a.body.fixed()) continue;
      for (std::size_t j = 0; j < pieces_.size(); ++j) {
        for_each_image(
            [&](Time t) { return bounds_of(pieces_[j]).middle() - a.position_at(t); },
            [&](Vec2 image) { consider(contact_time(a, pieces_[j], image, table), Kind::obstacle, j); });
      }
      if (scene_.piston) consider(contact_time(a, piston_, {}, table), Kind::piston, 0);
      for (const Wall wall : detail::all_walls) {
        if (table.boundary == Boundary::walls)
          consider(contact_time(a, wall, {}, table), Kind::wall, std::size_t(wall));
      }
      for (std::size_t j = 0; j < scene_.pockets.size(); ++j)
        consider(contact_time(a, scene_.pockets[j]), Kind::pocket, j);
    }
    return best;
  }

  Scene scene_;
  Time now_;
  BallId next_id_ = 0;
  std::vector<detail::Piece> pieces_;
  detail::PistonPath piston_;
  detail::Forces forces_{scene_.gravity, scene_.cloth};
  detail::PieceQuery all_pieces_ = [this](Vec2, double) { return pieces_; };
  detail::Environment environment_{scene_.table, forces_, all_pieces_};
};

}  // namespace carom::testing
