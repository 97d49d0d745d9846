#pragma once

#include <array>

#include "engine/simd/forecast_state.hpp"

// The formulas of src/physics, to the bit, for a vector of pairs at once. `Lanes` provides:
//   width, Doubles, Indices  GCC vectors of `width` doubles and 64-bit integers
//   Floats, Words, Ints      the same of twice as many floats, and unsigned and signed 32-bit integers
//   load                     the fields of `width` bodies, one vector a field
//   load_coarse              the same for twice as many coarse paths, from a function of their addresses
//   widen, narrow            to doubles from floats or signed words, and back to floats
//   sqrt, swap_pairs         each lane's root; lanes 0 and 1 exchanged, 2 and 3, and so on
//   least, greatest          the least double, in every lane; the greatest word
//   multiply_add             a * b + c, rounded once or twice
//   mask                     one bit for each lane where a comparison holds
// and may provide `Entries`, `weed` and `count_entries`: see neighbours.hpp. In the place of the root of
// floats, it may provide `rough_sqrt` and `rough_inverse`: see ranking.hpp.

namespace carom::detail {

template <class Doubles>
struct BodyLanes {
  Doubles x, y, vx, vy, high, low, radius, mass;
};

template <class Vector, class T>
[[gnu::always_inline]] inline Vector read(const T* from) {
  Vector lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

template <class Vector, class T>
[[gnu::always_inline]] inline void write(T* to, Vector lanes) {
  std::memcpy(to, &lanes, sizeof lanes);
}

template <class Lanes>
[[gnu::always_inline]] inline typename Lanes::Doubles magnitude(typename Lanes::Doubles a) {
  return typename Lanes::Doubles(typename Lanes::Indices(a) & std::numeric_limits<std::int64_t>::max());
}

/// Moves a mask to its place among the probes.
template <class Lanes>
std::uint64_t lane_bits(unsigned mask, std::size_t first) {
  return std::uint64_t{mask & ((1U << Lanes::width) - 1)} << first;
}

/// The words are taken as signed.
template <class Lanes>
[[gnu::always_inline]] inline typename Lanes::Floats as_floats(typename Lanes::Words a) {
  return __builtin_convertvector(typename Lanes::Ints(a), typename Lanes::Floats);
}

/// The columns, or rows, before, at and after each on a torus of so many.
template <class Words>
[[gnu::always_inline]] inline std::array<Words, 3> lines_around(Words line, std::uint32_t cells) {
  const Words last = Words{} + (cells - 1);
  return {line - 1 < last ? line - 1 : last, line, line == last ? Words{} : line + 1};
}

template <class Lanes>
struct CoarseLanes {
  using Floats = typename Lanes::Floats;
  typename Lanes::Words x, y;
  Floats vx, vy;

  [[nodiscard, gnu::always_inline]] Floats add_radius(Floats length) const {
    const Floats step = Floats{} + Projection::radius_step;
    return Lanes::multiply_add(as_floats<Lanes>(x & 0xffU), 256 * step,
                               Lanes::multiply_add(as_floats<Lanes>(y & 0xffU), step, length));
  }
};

template <class Doubles>
struct TimeLanes {
  Doubles high, low;
};

template <class Doubles>
[[gnu::always_inline]] inline TimeLanes<Doubles> add_delay(Doubles high, Doubles low, Doubles delay) {
  const Doubles sum = high + delay;
  const Doubles taken = sum - high;
  const Doubles rest = ((high - (sum - taken)) + (delay - taken)) + low;
  return {sum + rest, rest - ((sum + rest) - sum)};
}

template <class Doubles>
[[gnu::always_inline]] inline Doubles nearest_wholes(Doubles x) {
  constexpr double no_fraction_bits = 0x1.8p52;
  return (x + no_fraction_bits) - no_fraction_bits;
}

/// The terms of `contact_delay`.
template <class Doubles>
struct Approach {
  Doubles lead;  ///< How much later the first ball's anchor is than the second's.
  Doubles b, discriminant, gap;
};

/// With the image of `other` that is nearest at `age` after the anchor of `one`. A fresh ball has its anchor
/// at the present, so no other's is later.
template <bool Periodic, bool Fresh, class Doubles>
[[gnu::always_inline]] inline Approach<Doubles> approach(const BodyLanes<Doubles>& one, Doubles age,
                                                         const BodyLanes<Doubles>& other,
                                                         const Period& period) {
  const Doubles lead = (one.high - other.high) + (one.low - other.low);
  const Doubles ux = other.vx - one.vx;
  const Doubles uy = other.vy - one.vy;
  Doubles rx = other.x - one.x;
  Doubles ry = other.y - one.y;
  if constexpr (Periodic) {
    rx -= nearest_wholes(((Fresh ? rx : rx + ux * age) + other.vx * lead) * period.inverse.x) * period.size.x;
    ry -= nearest_wholes(((Fresh ? ry : ry + uy * age) + other.vy * lead) * period.inverse.y) * period.size.y;
  }
  rx += (Fresh ? other.vx : lead > 0 ? other.vx : one.vx) * lead;
  ry += (Fresh ? other.vy : lead > 0 ? other.vy : one.vy) * lead;
  const Doubles s = other.radius + one.radius;
  const Doubles miss = rx * uy - ry * ux;
  return {lead, rx * ux + ry * uy, (ux * ux + uy * uy) * (s * s) - miss * miss, (rx * rx + ry * ry) - s * s};
}

/// Tells with one branch what `contact_delay` would with several. A table that is not periodic has a period
/// of 0.
[[gnu::always_inline]] inline bool are_set_to_miss(const Body& one, const Body& other, Time now,
                                                   const Period& period) {
  const auto lane = [](const Body& body) {
    return BodyLanes<double>{body.position.x, body.position.y, body.velocity.x, body.velocity.y,
                             body.time.high,  body.time.low,   body.radius,     0};
  };
  const Approach<double> pair = approach<true, false>(lane(one), now - one.time, lane(other), period);
  return std::min(-pair.b, pair.discriminant) <= 0;
}

/// `move_anchor`. Gives the lanes that came round a periodic table, which may still be off it.
template <class Lanes, bool Periodic, class Doubles>
[[gnu::always_inline]] inline unsigned move_anchors(BodyLanes<Doubles>& body, const TimeLanes<Doubles>& time,
                                                    const Period& period) {
  const Doubles wait = (time.high - body.high) + (time.low - body.low);
  body.x += body.vx * wait;
  body.y += body.vy * wait;
  body.high = time.high;
  body.low = time.low;
  if constexpr (!Periodic) return 0;
  using Indices = typename Lanes::Indices;
  const auto wrap = [&](Doubles& x, double length) __attribute__((always_inline)) {
    const auto shift = (Indices(x < 0) & Indices(-length - Doubles{})) |
                       (Indices(x >= length) & Indices(length - Doubles{}));
    const auto outside = Indices(x < 0) | Indices(x >= length);
    x -= Doubles(shift);
    return outside;
  };
  return Lanes::mask(wrap(body.x, period.size.x) | wrap(body.y, period.size.y));
}

template <class Doubles>
struct ImpactLanes {
  Doubles normal_x, normal_y, approach, impulse;
  /// The other lanes are left to the plain formula: a fixed ball, or a pair that does not part.
  unsigned usual = 0;
};

/// The rest of `collide`, for pairs of balls in lanes side by side. Each lane takes its ball as the first.
template <class Lanes, bool Periodic, class Doubles>
[[gnu::always_inline]] inline ImpactLanes<Doubles> collide(BodyLanes<Doubles>& ball, Doubles restitution,
                                                           const Period& period) {
  using Indices = typename Lanes::Indices;
  const Doubles zero{};
  Doubles rx = Lanes::swap_pairs(ball.x) - ball.x;
  Doubles ry = Lanes::swap_pairs(ball.y) - ball.y;
  if constexpr (Periodic) {
    rx -= nearest_wholes(rx * period.inverse.x) * period.size.x;
    ry -= nearest_wholes(ry * period.inverse.y) * period.size.y;
  }

  ImpactLanes<Doubles> impact;
  const Doubles closing_x = ball.vx - Lanes::swap_pairs(ball.vx);
  const Doubles closing_y = ball.vy - Lanes::swap_pairs(ball.vy);
  const auto dither =
      Doubles((Indices(rx * closing_x + ry * closing_y) & 0x000f'ffff'ffff'ffff) | 0x3ff0'0000'0000'0000);
  const Doubles distance = Lanes::sqrt((rx * dither) * (rx * dither) + (ry * dither) * (ry * dither));
  impact.normal_x = rx * dither / distance;
  impact.normal_y = ry * dither / distance;
  const Doubles along = closing_x * impact.normal_x + closing_y * impact.normal_y;
  impact.approach = along < 0 ? zero : along;

  const Doubles change = (1 + restitution) * impact.approach;
  const Doubles other_mass = Lanes::swap_pairs(ball.mass);
  Doubles lost = change / 2;
  if (Lanes::mask(Indices(ball.mass != other_mass)) != 0) {
    const Doubles scale = dither * dither;
    const Doubles lighter = ball.mass < other_mass ? ball.mass : other_mass;
    const Doubles share = change / (ball.mass * scale + other_mass * scale) * (lighter * scale);
    const auto odd = Doubles(Indices(share) | 1);
    const Doubles large = change - (32 * share < change ? odd : share);
    const Doubles small = 32 * share < change ? odd : change - large;
    lost = ball.mass == other_mass ? lost : ball.mass > other_mass ? small : large;
  }
  ball.vx -= impact.normal_x * lost;
  ball.vy -= impact.normal_y * lost;
  impact.impulse = ball.mass * lost;
  const Doubles parting =
      rx * (Lanes::swap_pairs(ball.vx) - ball.vx) + ry * (Lanes::swap_pairs(ball.vy) - ball.vy);
  impact.usual = Lanes::mask(Indices((parting >= 0) & (ball.mass > 0)));
  return impact;
}

}  // namespace carom::detail
