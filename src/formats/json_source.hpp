#pragma once

#include <rapidjson/reader.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "formats/text_input.hpp"

namespace carom::formats {

/// The text from its first character that is neither space nor in a comment.
std::string_view skip_json_space(std::string_view text);

/// A `TextInput` as a stream for RapidJSON. It keeps the text since the last token, and so can tell where the
/// next one starts. Lines are counted only when a place is asked for.
class JsonSource {
 public:
  explicit JsonSource(TextInput& input) : input_(input) { read_on(); }

  // NOLINTBEGIN(readability-identifier-naming): RapidJSON's names.
  using Ch = char;
  /// 0 at the end.
  [[nodiscard]] char Peek() const { return *next_; }
  [[gnu::always_inline]] char Take() {
    const char byte = *next_;
    if (++next_ >= end_) read_on();
    return byte;
  }
  [[nodiscard]] std::size_t Tell() const { return static_cast<std::size_t>(offset()); }
  // Parsing "in situ" spares two copies of each number. The window may move within a token, so the
  // token is to be had from `digits` or `text`, and not from the pointer that RapidJSON hands on.
  char* PutBegin() {
    text_.clear();
    return text_.data();
  }
  void Put(char byte) { text_ += byte; }
  std::size_t PutEnd(char* /*begin*/) { return text_.size(); }
  // NOLINTEND(readability-identifier-naming)

  /// Of the number just read.
  [[nodiscard]] std::string_view digits(std::size_t length) const { return {next_ - length, length}; }
  /// Of the string or key just read, with its escapes undone.
  [[nodiscard]] std::string_view text(std::size_t length) const { return {text_.data(), length}; }

  /// Says that the token just read is dealt with.
  void end_token() { token_ = next_; }
  /// Of the token that is being read, or has just been.
  Place place();
  /// The bytes read so far.
  [[nodiscard]] std::uint64_t offset() const {
    return counted_bytes_ + static_cast<std::size_t>(next_ - counted_);
  }
  /// Explains RapidJSON's refusal in words for someone who typed the file.
  [[noreturn]] void fail_syntax(rapidjson::ParseErrorCode code);

 private:
  void read_on();
  void count_up_to(const char* byte);

  TextInput& input_;
  // In this order in the input's window.
  const char* counted_ = nullptr;  ///< Where `input_` stands.
  const char* token_ = nullptr;    ///< The end of the last token.
  const char* next_ = nullptr;
  const char* end_ = nullptr;
  std::uint64_t counted_bytes_ = 0;
  std::string text_;
};

}  // namespace carom::formats
