#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/time.hpp"
#include "carom/world.hpp"

namespace carom::detail {

/// Where a ball is stored. Slots are in the order of the ids, so they break ties as ids do.
using Slot = std::uint32_t;

/// What a ball meets next: the slot of another ball, or one of the codes below.
using Partner = std::uint32_t;

inline constexpr Partner first_piece = 0x8000'0000;  ///< Plus the number of a piece of an obstacle.
inline constexpr Partner first_pocket = 0xffff'0000;
inline constexpr Partner the_transition = 0xffff'ffee;
inline constexpr Partner the_piston = 0xffff'ffef;
inline constexpr Partner first_wall = 0xffff'fff0;  ///< Plus the `Wall`.
inline constexpr Partner first_crossing = first_wall + 4;

/// Into the box that is so many columns and rows away, each -1, 0 or 1.
constexpr Partner crossing_by(int columns, int rows) {
  return first_crossing + static_cast<Partner>(3 * rows + columns + 4);
}
struct Steps {
  int columns, rows;
};
inline Steps steps_of(Partner crossing) {
  static constexpr Steps all[] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {0, 0},
                                  {1, 0},   {-1, 1}, {0, 1},  {1, 1}};
  return all[crossing - first_crossing];
}
/// That of an event that never comes.
inline constexpr Partner no_partner = crossing_by(0, 0);

constexpr bool is_ball(Partner partner) { return partner < first_piece; }
constexpr bool is_piece(Partner partner) { return partner >= first_piece && partner < first_pocket; }
constexpr bool is_pocket(Partner partner) { return partner >= first_pocket && partner < the_transition; }
constexpr bool is_crossing(Partner partner) { return partner >= first_crossing; }
constexpr Partner as_partner(Wall wall) { return first_wall + static_cast<Partner>(wall); }
constexpr Wall as_wall(Partner partner) { return static_cast<Wall>(partner - first_wall); }

inline bool is_among(Partner partner, std::span<const Partner> partners) {
  return std::find(partners.begin(), partners.end(), partner) != partners.end();
}

constexpr Collision::Kind kind_of(Partner partner) {
  if (is_ball(partner)) return Collision::Kind::ball;
  if (is_piece(partner)) return Collision::Kind::obstacle;
  if (is_pocket(partner)) return Collision::Kind::pocket;
  return partner == the_piston ? Collision::Kind::piston : Collision::Kind::wall;
}

struct Event {
  Time time = never;
  Slot ball = 0;
  Partner partner = no_partner;

  /// The partner if that is a ball, and else the ball itself.
  [[nodiscard]] Slot other_ball() const { return is_ball(partner) ? partner : ball; }

  /// The same event with the lower slot first.
  [[nodiscard]] Event ordered() const { return {time, std::min(ball, partner), std::max(ball, partner)}; }

  /// Becomes the ball's meeting with that partner, if that comes first.
  void consider(Time when, Partner whom) {
    if (const Event other{when, ball, whom}; when.high < infinity && other < *this) *this = other;
  }

  /// The order within one instant: crossings, which only reveal contacts, then as in `Collision::Kind`,
  /// then transitions.
  [[nodiscard]] std::uint64_t rank() const {
    const std::uint64_t kind = is_crossing(partner)        ? 0
                               : partner == the_transition ? 7
                                                           : 1 + static_cast<std::uint64_t>(kind_of(partner));
    return kind << 61U | std::uint64_t{std::min(ball, partner)} << 32U | std::max(ball, partner);
  }

  friend bool operator<(const Event& a, const Event& b) {
    if (a.time.high != b.time.high) [[likely]] {
      return a.time.high < b.time.high;
    }
    return a.time.low != b.time.low ? a.time.low < b.time.low : a.rank() < b.rank();
  }
};

}  // namespace carom::detail
