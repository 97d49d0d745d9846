#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "base/ball_parts.hpp"
#include "carom/scene.hpp"

// Balls and their anchors as words of 64 bits, most of which are the same from ball to ball. Checkpoints
// hold these words, as docs/byte-layouts.md lists them: a change here needs a new version of that format.

namespace carom::formats {

template <std::size_t Size>
using Record = std::array<std::uint64_t, Size>;

using BallRecord = Record<detail::part_count>;
using AnchorRecord = Record<8>;
using CurveRecord = Record<9>;

/// Some of the words of a `BallRecord`.
enum BallWord : std::uint8_t {
  x_word = detail::part_index("x"),
  y_word = detail::part_index("y"),
  vx_word = detail::part_index("vx"),
  vy_word = detail::part_index("vy"),
  radius_word = detail::part_index("radius"),
};

BallRecord to_record(const Ball& ball, detail::SpeciesNames& species);
/// `index` is the anchor's place in its list.
AnchorRecord to_record(const Anchor& anchor, std::size_t index);
CurveRecord to_record(const CurvedAnchor& curve);

Ball to_ball(const BallRecord& record, std::span<const std::string> species);
Anchor to_anchor(const AnchorRecord& record, std::size_t index);
CurvedAnchor to_curve(const CurveRecord& record);

}  // namespace carom::formats
