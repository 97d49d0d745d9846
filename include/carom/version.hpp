#pragma once

#include <string_view>

namespace carom {

/// Raised whenever a fix changes trajectories. Saves record it.
inline constexpr int physics_revision = 2;

/// The library's version, such as "0.1.0".
std::string_view version();

/// The instructions that predict contacts on this processor: "avx512", "avx2", "simd128", "portable" or, in a
/// build without accelerators, "none". All give the same bits.
std::string_view vector_instructions();

}  // namespace carom
