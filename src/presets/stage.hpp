#pragma once

#include "carom/scene.hpp"

// The colours and the table that the presets share.
namespace carom::stage {

// Okabe and Ito's palette, whose colours stay distinct under every common kind of colour blindness.
inline constexpr Color orange{230, 159, 0};
inline constexpr Color sky_blue{86, 180, 233};
inline constexpr Color green{0, 158, 115};
inline constexpr Color yellow{240, 228, 66};
inline constexpr Color blue{0, 114, 178};
inline constexpr Color vermilion{213, 94, 0};
inline constexpr Color purple{204, 121, 167};

inline constexpr Table screen{.width = 16, .height = 10};

}  // namespace carom::stage
