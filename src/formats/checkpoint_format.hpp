#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string_view>

#include "base/periodic.hpp"
#include "base/time.hpp"
#include "formats/record.hpp"

// What the reader and the writer of checkpoints agree on. docs/files.md gives the layout.

namespace carom::formats {

/// As in PNG, the ends reveal a transfer that took the file for text.
inline constexpr std::string_view checkpoint_magic = "\211carom\r\n";
inline constexpr std::uint64_t checkpoint_version = 1;

inline constexpr std::size_t version_bytes = 4;
inline constexpr std::size_t checksum_bytes = 4;
inline constexpr std::size_t word_bytes = 8;
inline constexpr std::size_t records_in_block = 4096;

/// How the records of one list are stored: each word as its exclusive or with the base of its column, in as
/// many bytes as the column is wide.
template <class Item>
struct ListLayout {
  std::size_t count = 0;
  Item base{};
  std::array<std::size_t, Item::size> widths{};

  [[nodiscard]] std::size_t record_bytes() const {
    return std::accumulate(widths.begin(), widths.end(), std::size_t{0});
  }
};

/// Replaces the ball's position by its exclusive or with the place that a straight path from the anchor
/// leads to, which makes it 0 unless paths curve. A second call undoes the first.
inline void mask_position(BallRecord& ball, const Anchor& anchor, Time now, const Table& table) {
  const Vec2 velocity{to_double(ball.words[vx_word]), to_double(ball.words[vy_word])};
  const Vec2 flown = anchor.position + velocity * (now - anchor.time);
  if (!std::isfinite(flown.x) || !std::isfinite(flown.y)) return;
  const Vec2 place = detail::on_table(flown, table);
  ball.words[x_word] ^= to_word(place.x);
  ball.words[y_word] ^= to_word(place.y);
}

}  // namespace carom::formats
