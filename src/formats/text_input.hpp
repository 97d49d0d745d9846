#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "formats/byte_input.hpp"
#include "formats/text.hpp"

namespace carom::formats {

/// A place in a file, counted from 1. A column of 0 means the whole line, a line of 0 the whole file.
struct Place {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

/// "line 3" or "line 3, column 14".
std::string describe(Place place);

/// A stream of UTF-8, UTF-16 or UTF-32, seen as UTF-8 with \n for line ends. Bytes that are no text pass
/// through, for a reader to refuse in what it keeps. It never seeks, and holds only a small window of the
/// text.
class TextInput {
 public:
  TextInput(std::istream& stream, std::string_view name);
  TextInput(const TextInput&) = delete;

  /// What comes next: at least `bytes`, unless the text ends before, and then a zero byte. Good until the
  /// next call.
  std::string_view ahead(std::size_t bytes) {
    while (text_.size() - next_ < bytes && fill()) {
    }
    return {text_.data() + next_, text_.size() - next_};
  }

  /// Passes over bytes that `ahead` has shown, and leaves what it gave good.
  void skip(std::size_t bytes) {
    std::string_view text(text_.data() + next_, bytes);
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
      place_ = {place_.line + 1, 1};
      text.remove_prefix(end + 1);
    }
    std::uint32_t characters = 0;
    for (const char byte : text) characters += is_continuation(byte) ? 0 : 1;
    place_.column += characters;
    next_ += bytes;
  }

  /// Takes one line, and gives it without its end. Good until the next call.
  std::optional<std::string_view> take_line();

  /// Says that the line just taken held a ball. Too much text between two such lines is refused.
  void found_ball() { gap_bytes_ = 0; }

  /// Of the next byte.
  [[nodiscard]] Place place() const { return place_; }
  /// Of the line just taken.
  [[nodiscard]] Place line() const { return line_; }
  /// Whether the text stopped in the line just taken, without a line end.
  [[nodiscard]] bool stopped_in_line() const { return place_.line == line_.line; }

  [[nodiscard]] const std::string& name() const { return name_; }
  /// "name, line 3: text", the form of every error and notice.
  [[nodiscard]] std::string message(Place place, std::string_view text) const;
  [[noreturn]] void fail(Place place, std::string_view text) const;

  ByteInput raw;  ///< For a file that may not be text, before any text is read.

 private:
  bool fill();
  void start_decoding();

  std::string name_;
  std::function<void()> decode_block_;  ///< Appends to `text_`, unless the input has ended.
  bool after_return_ = false;
  std::string text_;
  std::size_t next_ = 0;
  Place place_{1, 1};
  Place line_{};
  std::size_t gap_bytes_ = 0;
};

}  // namespace carom::formats
