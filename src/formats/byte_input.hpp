#pragma once

#include <cstddef>
#include <istream>
#include <string>
#include <string_view>

namespace carom::formats {

/// The bytes of a stream, read in blocks. It never seeks. A failed read throws `std::ios::failure`.
class ByteInput {
 public:
  explicit ByteInput(std::istream& stream) : stream_(stream) {}

  /// What is left of the block, or else the next one. Empty at the end.
  std::string_view ahead() {
    constexpr std::streamsize block_bytes = 65536;
    if (next_ == block_.size() && !ended_) {
      block_.resize(block_bytes);
      block_.resize(static_cast<std::size_t>(stream_.rdbuf()->sgetn(block_.data(), block_bytes)));
      ended_ = block_.size() < block_bytes;
      next_ = 0;
    }
    return std::string_view(block_).substr(next_);
  }

  /// Up to `most` bytes, and none only at the end. Good until the next call.
  std::string_view take(std::size_t most = std::string_view::npos) {
    const std::string_view bytes = ahead().substr(0, most);
    next_ += bytes.size();
    return bytes;
  }

  // NOLINTBEGIN(readability-identifier-naming): RapidJSON's names.
  using Ch = char;
  const char* Peek4() { return ahead().size() < 4 ? nullptr : ahead().data(); }
  /// 0 past the end.
  char Take() {
    const std::string_view byte = take(1);
    overrun_ = byte.empty();
    return overrun_ ? '\0' : byte[0];
  }
  // NOLINTEND(readability-identifier-naming)

  /// Whether `Take` has gone past the end.
  [[nodiscard]] bool overrun() const { return overrun_; }

 private:
  std::istream& stream_;
  std::string block_;
  std::size_t next_ = 0;
  bool ended_ = false;
  bool overrun_ = false;
};

}  // namespace carom::formats
