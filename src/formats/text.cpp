#include "formats/text.hpp"

#include <fmt/format.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <algorithm>
#include <charconv>

namespace carom::formats {
namespace {

/// Apostrophes at the start are looked past, so that a guard can be told from the text's own.
bool needs_guard(std::string_view text) {
  constexpr std::size_t most_plain_digits = 11;  // A spreadsheet shows more with an exponent.
  text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
  const bool is_numeric =
      text.find_first_of("0123456789.") == 0 && text.find_first_not_of("0123456789.,:/+-eE%") == text.npos;
  const bool is_whole = text.find_first_not_of("0123456789") == text.npos &&
                        text.size() <= most_plain_digits && (!text.starts_with('0') || text == "0");
  return text.find_first_of("=+-@\n") == 0 || trim(text) != text || text == "NA" || (is_numeric && !is_whole);
}

}  // namespace

std::string exact_csv_cell(std::string_view text) {
  if (text.empty()) return "";
  std::string cell = needs_guard(text) ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

bool is_guarded_cell(std::string_view cell) { return cell.starts_with('\'') && needs_guard(cell); }

std::string_view take_first_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

void split_words(std::string_view text, std::vector<std::string_view>& words, std::string_view also) {
  const auto parts = [also](char c) {
    return c == ' ' || c == '\t' || also.find(c) != std::string_view::npos;
  };
  words.clear();
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = ++end) {
    while (end < text.size() && !parts(text[end])) ++end;
    if (end > begin) words.push_back(text.substr(begin, end - begin));
  }
}

std::optional<std::uint64_t> whole_number(std::string_view text, int base) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::string percent_encoded(std::string_view bytes, bool (*plain)(char)) {
  std::string text;
  for (const char c : bytes)
    text += plain(c) ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  return text;
}

std::string percent_decoded(std::string_view text) {
  std::string bytes;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte =
        text[i] == '%' && i + 2 < text.size() ? whole_number(text.substr(i + 1, 2), 16) : std::nullopt;
    bytes += byte ? static_cast<char>(*byte) : text[i];
    if (byte) i += 2;
  }
  return bytes;
}

CodePoint decode_utf8(std::string_view text) {
  rapidjson::MemoryStream bytes(text.data(), text.size());
  unsigned value = 0;
  return rapidjson::UTF8<>::Decode(bytes, &value) ? CodePoint{value, bytes.Tell()} : CodePoint{};
}

bool is_utf8(std::string_view bytes) {
  while (const std::size_t length = decode_utf8(bytes).bytes) bytes.remove_prefix(length);
  return bytes.empty();
}

std::string utf8_advice(std::string_view value, std::string_view otherwise) {
  return std::string(is_utf8(value) ? otherwise
                                    : "; it has bytes that are not UTF-8, so save the file as UTF-8");
}

std::string as_utf8(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const CodePoint character = decode_utf8(bytes);
    text += character.bytes > 0 ? bytes.substr(0, character.bytes) : "\ufffd";
    bytes.remove_prefix(std::max<std::size_t>(character.bytes, 1));
  }
  return text;
}

}  // namespace carom::formats
