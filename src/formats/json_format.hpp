#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

#include "carom/cloth.hpp"
#include "carom/obstacles.hpp"
#include "carom/text.hpp"

namespace carom::formats {

inline constexpr std::string_view json_format = "carom-scene";

/// Raised only when an older carom would misread a newer file; it refuses keys that it does not know.
inline constexpr std::uint64_t json_version = 1;

/// JavaScript and jq round whole numbers above this, so those are written as hexadecimal text.
inline constexpr std::uint64_t largest_exact_integer = (std::uint64_t{1} << 53) - 1;

/// In the order of `Obstacle::shape`.
inline constexpr std::array<std::string_view, 3> shape_names{"segment", "circle", "polygon"};
static_assert(shape_names.size() == std::variant_size_v<decltype(Obstacle::shape)>);

inline constexpr std::array<std::pair<std::string_view, double Cloth::*>, 6> cloth_keys{{
    {"sliding_friction", &Cloth::sliding_friction},
    {"rolling_friction", &Cloth::rolling_friction},
    {"spin_deceleration", &Cloth::spin_deceleration},
    {"ball_friction", &Cloth::ball_friction},
    {"cushion_friction", &Cloth::cushion_friction},
    {"cushion_height", &Cloth::cushion_height},
}};

}  // namespace carom::formats
