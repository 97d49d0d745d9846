#pragma once

#include <cstdint>
#include <cstring>

namespace carom::detail {

inline std::uint64_t bits_of(double x) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &x, sizeof bits);
  return bits;
}

inline std::uint32_t bits_of(float x) {
  std::uint32_t bits = 0;
  std::memcpy(&bits, &x, sizeof bits);
  return bits;
}

/// The digits of x as a number in [1, 2): its sign and exponent are dropped.
inline double significand(double x) {
  const std::uint64_t bits = (bits_of(x) & 0x000f'ffff'ffff'ffffU) | 0x3ff0'0000'0000'0000U;
  std::memcpy(&x, &bits, sizeof x);
  return x;
}

/// The number itself if its last bit is set, or else the next one away from 0.
inline double made_odd(double x) {
  const std::uint64_t bits = bits_of(x) | 1U;
  std::memcpy(&x, &bits, sizeof x);
  return x;
}

}  // namespace carom::detail
