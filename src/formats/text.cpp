#include "formats/text.hpp"

#include <array>

namespace carom::formats {
namespace {

/// Whether a terminal would obey the character, or hide it, instead of showing it.
bool is_control(char32_t c) {
  return c < 0x20 || (c >= 0x7f && c < 0xa0) || c == 0x200b || c == 0x200e || c == 0x200f ||
         (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069) || c == 0xfeff;
}

void append_escape(std::string& text, std::string_view prefix, char32_t value, int digits) {
  text += prefix;
  while (digits-- > 0) text += "0123456789abcdef"[(value >> (4 * digits)) & 15];
}

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const CodePoint c = decode_utf8(text);
    if (c.bytes > 0 && !is_control(c.value)) {
      result += text.substr(0, c.bytes);
    } else if (c.bytes > 1) {
      append_escape(result, "\\u", c.value, 4);
    } else {
      append_escape(result, "\\x", static_cast<unsigned char>(text[0]), 2);
    }
    text.remove_prefix(c.bytes > 0 ? c.bytes : 1);
  }
  return result;
}

std::string quote(std::string_view text) {
  std::size_t shown = 60;
  if (text.size() <= shown) return '"' + printable(text) + '"';
  for (int back = 0; back < 3 && is_continuation(text[shown]); ++back) --shown;
  return '"' + printable(text.substr(0, shown)) + "...\"";
}

std::string csv_cell(std::string_view text) {
  if (text.empty()) return "";
  std::string cell = trim(text).find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char c : printable(text)) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::string_view trim(std::string_view text) {
  constexpr std::array<std::string_view, 7> spaces{" ",      "\t",     "\u00a0", "\u202f",
                                                   "\u3000", "\u200b", "\ufeff"};
  const auto is_visible = [](char c) { return c > ' ' && c <= '~'; };
  while (!text.empty() && !(is_visible(text.front()) && is_visible(text.back()))) {
    const std::size_t before = text.size();
    for (const std::string_view space : spaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
    if (text.size() == before) break;
  }
  return text;
}

std::string_view take_first_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

CodePoint decode_utf8(std::string_view text) {
  if (text.empty()) return {};
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const std::size_t bytes = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc0 || lead > 0xf4 || text.size() < bytes) return {};
  char32_t value = lead & (0x7fU >> bytes);
  for (std::size_t i = 1; i < bytes; ++i) {
    if (!is_continuation(text[i])) return {};
    value = value << 6 | (static_cast<unsigned char>(text[i]) & 0x3fU);
  }
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  if (value < least[bytes] || value > 0x10ffff || (value >= 0xd800 && value < 0xe000)) return {};
  return {value, bytes};
}

void append_utf8(std::string& text, char32_t code_point) {
  const int continuations = code_point < 0x80 ? 0 : code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> leads{0, 0xc0, 0xe0, 0xf0};
  text += static_cast<char>(leads[continuations] | code_point >> (6 * continuations));
  for (int i = continuations - 1; i >= 0; --i)
    text += static_cast<char>(0x80 | ((code_point >> (6 * i)) & 0x3f));
}

std::string as_utf8(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const CodePoint character = decode_utf8(bytes);
    append_utf8(text, character.bytes > 0 ? character.value : U'\ufffd');
    bytes.remove_prefix(std::max<std::size_t>(character.bytes, 1));
  }
  return text;
}

}  // namespace carom::formats
