#include "formats/text_input.hpp"

#include <algorithm>
#include <array>
#include <istream>
#include <utility>

#include "carom/error.hpp"
#include "formats/limits.hpp"
#include "formats/text.hpp"

namespace carom::formats {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t chunk_bytes = 65536;
constexpr std::size_t longest_character = 4;

/// What people hand over by mistake, by its first bytes.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> foreign_files{{
    {"PK\x03\x04", "this is a workbook or a zip archive; save the sheet as CSV"},
    {"\xd0\xcf\x11\xe0", "this is an Excel workbook; save the sheet as CSV"},
    {"\x1f\x8b", "this is compressed with gzip; unpack it first"},
    {"{\\rtf", "this is rich text; save it as plain text"},
    {"\xdf\x65\xdf\x65", "this is GSD, whose numbers are too coarse for a scene; use a .json save or .xyz"},
    {"ITEM: TIME", "this is a LAMMPS dump, which carom only writes; use a .json save or .xyz"},
    {"\x89PNG", "this is a picture; give a scene in JSON, CSV, extended XYZ or algs4"},
}};

/// Windows-1252 differs from Latin-1 only from 0x80 to 0x9f.
char32_t from_windows_1252(unsigned char byte) {
  constexpr std::u16string_view differences = u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  static_assert(differences.size() == 32);
  return byte < 0xa0 ? differences[byte - 0x80] : byte;
}

}  // namespace

std::string describe(Place place) {
  std::string text = "line " + std::to_string(place.line);
  if (place.column > 0) text += ", column " + std::to_string(place.column);
  return text;
}

TextInput::TextInput(std::istream& stream, std::string_view name) : stream_(stream), name_(printable(name)) {
  if (stream.fail()) fail({}, "cannot be read");
}

std::optional<std::string_view> TextInput::take_line() {
  std::string_view text = ahead(1);
  if (text.empty()) return std::nullopt;
  line_ = {place_.line};
  std::size_t length = text.find('\n');
  while (length == std::string_view::npos && text.size() <= max_token_bytes) {
    const std::size_t searched = text.size();
    text = ahead(searched + 1);
    if (text.size() == searched) break;
    length = text.find('\n', searched);
  }
  if (length != std::string_view::npos) ++place_.line;
  const std::string_view line = text.substr(0, length);
  if (line.size() > max_token_bytes) {
    fail(line_, "the line is longer than the limit of " + std::to_string(max_token_bytes / mebibyte) +
                    " MiB; put each ball on a line of its own");
  }
  next_ = std::min(next_ + line.size() + 1, text_.size());
  gap_bytes_ += line.size() + 1;
  if (gap_bytes_ > max_gap_bytes) {
    fail(line_, "more than the limit of " + std::to_string(max_gap_bytes / mebibyte) +
                    " MiB went by without a ball; is this the right file?");
  }
  return line;
}

std::string TextInput::message(Place place, std::string_view text) const {
  return name_ + (place.line > 0 ? ", " + describe(place) : "") + ": " + std::string(text);
}

void TextInput::fail(Place place, std::string_view text) const { throw Error(message(place, text)); }

void TextInput::fail_decoding(std::string_view text) const {
  const auto lines = std::count(text_.begin(), text_.end(), '\n');
  fail({place_.line + static_cast<std::uint32_t>(lines)}, text);
}

std::string_view TextInput::first_bytes() {
  constexpr std::size_t telling_bytes = 16;
  if (raw_.empty()) read_stream(raw_, telling_bytes);
  return raw_;
}

std::size_t TextInput::take_bytes(std::string& bytes, std::size_t most) {
  const std::size_t waiting = std::min(raw_.size(), most);
  bytes.append(raw_, 0, waiting);
  raw_.erase(0, waiting);
  return waiting + read_stream(bytes, most - waiting);
}

std::size_t TextInput::read_stream(std::string& bytes, std::size_t most) {
  if (stream_ended_) return 0;
  const std::size_t kept = bytes.size();
  bytes.resize(kept + most);
  try {
    const auto count = static_cast<std::size_t>(
        stream_.rdbuf()->sgetn(bytes.data() + kept, static_cast<std::streamsize>(most)));
    bytes.resize(kept + count);
    stream_ended_ = count < most;
    return count;
  } catch (const std::ios::failure& failure) {
    fail({}, "cannot be read: " + failure.code().message());
  }
}

bool TextInput::fill() {
  if (exhausted_) return false;
  text_.erase(0, std::exchange(next_, 0));
  read_stream(raw_, chunk_bytes - raw_.size());
  exhausted_ = stream_ended_;
  if (encoding_ == Encoding::unknown) detect_encoding();
  raw_.erase(0, encoding_ == Encoding::utf8 ? decode_narrow() : decode_wide());
  if (exhausted_ && !raw_.empty()) fail_decoding("the file is cut short in the middle of a character");
  return true;
}

void TextInput::detect_encoding() {
  for (const auto& [start, advice] : foreign_files) {
    if (raw_.starts_with(start)) fail({}, advice);
  }
  constexpr std::array<std::pair<std::string_view, Encoding>, 5> marks{{
      {"\xef\xbb\xbf", Encoding::utf8},
      {"\xff\xfe\0\0"sv, Encoding::utf32le},
      {"\0\0\xfe\xff"sv, Encoding::utf32be},
      {"\xff\xfe", Encoding::utf16le},
      {"\xfe\xff", Encoding::utf16be},
  }};
  for (const auto& [mark, encoding] : marks) {
    if (!raw_.starts_with(mark)) continue;
    encoding_ = encoding;
    raw_.erase(0, mark.size());
    return;
  }
  // Without a mark, UTF-16 shows in the zero byte of each ASCII character.
  const auto only_zeros_at = [&](std::size_t at) {
    return raw_.size() >= 4 && raw_[at] == 0 && raw_[at + 2] == 0 && raw_[1 - at] != 0 && raw_[3 - at] != 0;
  };
  encoding_ = only_zeros_at(1) ? Encoding::utf16le : only_zeros_at(0) ? Encoding::utf16be : Encoding::utf8;
}

/// UTF-8, where any other byte is taken as Windows-1252, which is what Excel's plain "CSV" holds.
std::size_t TextInput::decode_narrow() {
  const auto is_plain = [](char byte) { return static_cast<signed char>(byte) > '\r'; };
  std::string_view rest = raw_;
  while (!rest.empty()) {
    const auto plain =
        static_cast<std::size_t>(std::find_if_not(rest.begin(), rest.end(), is_plain) - rest.begin());
    if (plain > 0) {
      text_ += rest.substr(0, plain);
      after_return_ = false;
      rest.remove_prefix(plain);
    } else if (const CodePoint character = decode_utf8(rest); character.bytes > 0) {
      put(character.value);
      rest.remove_prefix(character.bytes);
    } else if (exhausted_ || rest.size() >= longest_character) {
      put(from_windows_1252(static_cast<unsigned char>(rest[0])));
      rest.remove_prefix(1);
    } else {
      break;
    }
  }
  return raw_.size() - rest.size();
}

std::size_t TextInput::decode_wide() {
  const std::size_t width = encoding_ == Encoding::utf16le || encoding_ == Encoding::utf16be ? 2 : 4;
  const bool big_endian = encoding_ == Encoding::utf16be || encoding_ == Encoding::utf32be;
  const auto unit_at = [&](std::size_t at) {
    char32_t unit = 0;
    for (std::size_t i = 0; i < width; ++i) {
      unit = unit << 8 | static_cast<unsigned char>(raw_[at + (big_endian ? i : width - 1 - i)]);
    }
    return unit;
  };
  std::size_t at = 0;
  for (; at + width <= raw_.size(); at += width) {
    char32_t character = unit_at(at);
    if (character >= 0xd800 && character < 0xdc00) {
      if (at + 2 * width > raw_.size()) break;
      if (const char32_t low = unit_at(at + width); low >= 0xdc00 && low < 0xe000) {
        character = 0x10000 + ((character - 0xd800) << 10) + (low - 0xdc00);
        at += width;
      }
    }
    const bool valid = character < 0xd800 || (character >= 0xe000 && character <= 0x10ffff);
    put(valid ? character : U'\ufffd');
  }
  return at;
}

void TextInput::put(char32_t character) {
  if (character == 0)
    fail_decoding(
        "there is a zero byte, so this is not text; give a scene in JSON, CSV, extended XYZ or algs4");
  const bool after_return = std::exchange(after_return_, character == '\r');
  if (character == '\n' && after_return) return;
  append_utf8(text_, character == '\r' ? U'\n' : character);
}

}  // namespace carom::formats
