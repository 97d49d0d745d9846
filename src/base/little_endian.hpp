#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace carom::detail {

/// Appends the lowest `width` bytes of the word, the least first.
inline void put_word(std::string& bytes, std::uint64_t word, std::size_t width) {
  std::array<char, 8> all{};
#pragma GCC unroll 8
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = static_cast<char>(word >> (8 * i));
  bytes.append(all.data(), width);
}

/// Takes such a word from the front of `bytes`, which has at least `width`.
inline std::uint64_t take_word(std::string_view& bytes, std::size_t width) {
  std::uint64_t word = 0;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < width; ++i)
    word |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
  bytes.remove_prefix(width);
  return word;
}

}  // namespace carom::detail
