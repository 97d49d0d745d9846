#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "carom/text.hpp"

namespace carom::formats {

/// Text as a cell of CSV: quoted, and with an apostrophe before what a spreadsheet or R would take for a
/// formula, a date, another number or a missing value, or would trim.
std::string exact_csv_cell(std::string_view text);
/// Whether a cell, without its quotes, starts with such an apostrophe.
bool is_guarded_cell(std::string_view cell);

/// Takes a line from the front of the text, and gives it without its end.
std::string_view take_first_line(std::string_view& text);

/// Splits at spaces, tabs and any of `also`.
void split_words(std::string_view text, std::vector<std::string_view>& words, std::string_view also = "");

/// Nothing unless the text is all digits.
std::optional<std::uint64_t> whole_number(std::string_view text, int base = 10);

/// As in a URL: each byte that is not `plain` becomes the likes of %20.
std::string percent_encoded(std::string_view bytes, bool (*plain)(char));
/// A % without two hexadecimal digits stays.
std::string percent_decoded(std::string_view text);

/// The character at the start of some UTF-8.
struct CodePoint {
  char32_t value = 0;
  std::size_t bytes = 0;  ///< 0 if the text does not start with valid UTF-8.
};

inline bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }
CodePoint decode_utf8(std::string_view text);
bool is_utf8(std::string_view bytes);
/// With U+FFFD for each byte that is not UTF-8.
std::string as_utf8(std::string_view bytes);
/// The end of a message about a value that is not UTF-8, or else `otherwise`.
std::string utf8_advice(std::string_view value, std::string_view otherwise = "");

/// The known word that `word` most likely misspells, if any is near enough. Case is ignored.
std::optional<std::string_view> closest(std::string_view word, std::span<const std::string_view> known);

}  // namespace carom::formats
