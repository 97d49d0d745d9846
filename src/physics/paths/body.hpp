#pragma once

#include <cmath>

#include "base/periodic.hpp"
#include "base/time.hpp"
#include "carom/scene.hpp"
#include "carom/vec2.hpp"

namespace carom::detail {

/// A ball as the physics sees it: its anchor, radius and mass, in one cache line. With no forces, this
/// is its whole path.
struct alignas(64) Body {
  Vec2 position;
  Vec2 velocity;
  Time time;
  double radius = 0;
  double signed_mass = 0;  ///< Negative for a fixed ball, and 0 where a ball was removed.

  [[nodiscard]] double mass() const { return std::abs(signed_mass); }
  [[nodiscard]] bool fixed() const { return signed_mass < 0; }
  [[nodiscard]] bool removed() const { return signed_mass == 0; }

  /// Not wrapped onto a periodic table.
  [[nodiscard]] Vec2 position_at(Time moment) const { return position + velocity * (moment - time); }
};

inline Body make_body(const Ball& ball, Vec2 anchor_position, Time anchor_time) {
  return {anchor_position, ball.velocity, anchor_time, ball.radius, ball.fixed ? -ball.mass : ball.mass};
}

/// Starts the ball's path anew from where it is at `time`.
inline void move_anchor(Body& body, Time time, const Table& table) {
  if (body.fixed()) return;
  body.position = on_table(body.position_at(time), table);
  body.time = time;
}

}  // namespace carom::detail
