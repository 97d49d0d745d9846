#pragma once

#include "carom/cloth.hpp"
#include "physics/shapes/ball.hpp"

namespace carom::detail {

/// When the centre comes over the pocket. Only cloth has pockets, so the path is curved.
inline Time contact_time(const Path& path, const Pocket& pocket) {
  const Vec2 r = pocket.center - path.body.position;
  if (dot(r, r) < pocket.radius * pocket.radius) return path.body.time;
  return after(path.body.time, contact_delay(r, path.body.velocity, {}, -path.curve.acceleration,
                                             pocket.radius, path.curve.duration));
}

}  // namespace carom::detail
