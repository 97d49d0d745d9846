#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/broadphase/grid.hpp"
#include "engine/simd/coarse_paths.hpp"

namespace carom::detail {

/// A set of probes is a word with a bit for each.
constexpr std::uint64_t first_bits(std::size_t count) { return (std::uint64_t{1} << count) - 1; }
/// The two balls of a collision lie side by side.
inline constexpr std::uint64_t first_of_pairs = 0x5555'5555'5555'5555;

/// A probe is one ball's search for its next event. Many are made together, and each has a row here. Vectors
/// take them in whole groups, so the rows after the last are worked on too, with the balls that they had
/// before.
struct ProbeColumns {
  static constexpr std::size_t most = 64;
  template <class T>
  struct Aligned {  // clang ignores the alignment of an alias template.
    using Array [[gnu::aligned(64)]] = T[most];
  };
  template <class T>
  using Column = typename Aligned<T>::Array;

  // What the search starts from.
  Column<Slot> ball{};
  Column<Box> box{};
  Column<std::int32_t> line[2];          ///< The box's column and row.
  Column<double> now_high{}, now_low{};  ///< When the search takes place.
  Column<double> x{}, y{}, vx{}, vy{}, radius{};
  Column<double> high{}, low{};  ///< The time of the anchor; after the search, of the next event.
  Column<CoarsePath> coarse{};

  // What the coarse paths tell. Waits are in their unit of time.
  Column<Partner> partner;
  Column<Slot> nearest;  ///< The partner if that is a ball, and else the ball itself.
  Column<float> exit;   ///< The wait until the ball leaves its box; negative if it meets a coarse path first.
  Column<float> bound;  ///< Nothing else happens within this wait.

  [[nodiscard]] Time now(std::size_t p) const { return {now_high[p], now_low[p]}; }
  [[nodiscard]] Vec2 position(std::size_t p) const { return {x[p], y[p]}; }
  [[nodiscard]] Vec2 velocity(std::size_t p) const { return {vx[p], vy[p]}; }
};

}  // namespace carom::detail
