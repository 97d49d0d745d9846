#include "formats/text.hpp"

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/stringbuffer.h>

#include <algorithm>
#include <array>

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

CodePoint decode_utf8(std::string_view text) {
  rapidjson::MemoryStream bytes(text.data(), text.size());
  unsigned value = 0;
  return rapidjson::UTF8<>::Decode(bytes, &value) ? CodePoint{value, bytes.Tell()} : CodePoint{};
}

void append_utf8(std::string& text, char32_t code_point) {
  rapidjson::StringBuffer bytes;
  rapidjson::UTF8<>::Encode(bytes, code_point);
  text.append(bytes.GetString(), bytes.GetSize());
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
