#pragma once

#include <cstdint>
#include <cstring>

#include "carom/scene.hpp"

namespace carom::detail {

/// `std::bit_cast`, which Emscripten 3.1.6 lacks.
template <class To, class From>
To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to{};
  std::memcpy(&to, &from, sizeof to);
  return to;
}

inline std::uint64_t bits_of(double x) { return bit_cast<std::uint64_t>(x); }
inline std::uint32_t bits_of(float x) { return bit_cast<std::uint32_t>(x); }
inline double double_of(std::uint64_t bits) { return bit_cast<double>(bits); }

/// A colour is 0xrrggbb.
constexpr std::uint32_t bits_of(Color color) {
  return color.red * 0x10000U + color.green * 0x100U + color.blue;
}
constexpr Color rgb(std::uint64_t bits) {
  return {static_cast<std::uint8_t>(bits >> 16), static_cast<std::uint8_t>(bits >> 8),
          static_cast<std::uint8_t>(bits)};
}

/// The digits of x as a number in [1, 2): its sign and exponent are dropped.
inline double significand(double x) {
  return double_of((bits_of(x) & 0x000f'ffff'ffff'ffffU) | 0x3ff0'0000'0000'0000U);
}

/// The number itself if its last bit is set, or else the next one away from 0.
inline double made_odd(double x) { return double_of(bits_of(x) | 1U); }

}  // namespace carom::detail
