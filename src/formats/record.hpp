#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>

#include "base/bits.hpp"
#include "base/species_names.hpp"
#include "carom/scene.hpp"

// Balls and their anchors as words of 64 bits, most of which are the same from ball to ball. Checkpoints
// hold these words, as docs/files.md lists them: a change here needs a new version of that format.

namespace carom::formats {

inline std::uint64_t to_word(double number) { return detail::bits_of(number); }

inline double to_double(std::uint64_t word) {
  double number = 0;
  std::memcpy(&number, &word, sizeof number);
  return number;
}

/// The bits of some doubles, and then some whole numbers.
template <std::size_t Doubles, std::size_t Wholes>
struct Record {
  static constexpr std::size_t size = Doubles + Wholes;

  std::array<std::uint64_t, size> words{};

  [[nodiscard]] bool is_finite() const {
    constexpr std::uint64_t exponent = 0x7ff0'0000'0000'0000U;
    return std::none_of(words.begin(), words.begin() + Doubles,
                        [](std::uint64_t word) { return (word & exponent) == exponent; });
  }
};

using BallRecord = Record<10, 3>;
using AnchorRecord = Record<4, 4>;
using CurveRecord = Record<8, 1>;

/// Some of the words of a `BallRecord`.
enum BallWord : std::uint8_t { x_word, y_word, vx_word, vy_word, radius_word, species_word = 12 };

BallRecord to_record(const Ball& ball, detail::SpeciesNames& species);
/// `index` is the anchor's place in its list.
AnchorRecord to_record(const Anchor& anchor, std::size_t index);
CurveRecord to_record(const CurvedAnchor& curve);

Ball to_ball(const BallRecord& record, std::span<const std::string> species);
Anchor to_anchor(const AnchorRecord& record, std::size_t index);
CurvedAnchor to_curve(const CurveRecord& record);

}  // namespace carom::formats
