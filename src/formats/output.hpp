#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <utility>

namespace carom::formats {

/// Text that JSON must see as one string.
struct JsonText {
  std::string_view text;
};

/// Gathers text and hands it to a stream in blocks, untouched by the stream's locale and flags.
class Output {
 public:
  explicit Output(std::ostream& stream) : stream_(&stream) {}
  /// Without a stream, the text is kept for `take`.
  Output() = default;

  template <typename... Parts>
  void put(const Parts&... parts) {
    (add(parts), ...);
  }

  /// Tells whether the stream still takes text.
  bool pass_on_if_full();
  void pass_on();
  std::string take() { return std::exchange(buffer_, {}); }

 private:
  void add(std::string_view text) { buffer_ += text; }
  void add(std::uint64_t number);
  void add(std::uint32_t number) { add(std::uint64_t{number}); }
  void add(std::int32_t number);
  /// The shortest digits that read back as the same double. Throws `Error` unless it is finite.
  void add(double number);
  void add(JsonText string);

  std::ostream* stream_ = nullptr;
  std::string buffer_;
};

}  // namespace carom::formats
