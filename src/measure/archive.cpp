#include "measure/archive.hpp"

#include <algorithm>
#include <cstring>

#include "base/hash.hpp"
#include "carom/error.hpp"

namespace carom::measure {
namespace {

constexpr std::string_view signature = "carom meter\n";
constexpr std::size_t word_size = 8;

void append_word(std::string& bytes, std::uint64_t word) {
  for (std::size_t i = 0; i < word_size; ++i) bytes.push_back(static_cast<char>(word >> (8 * i)));
}

/// Of the first 8 bytes, or as many as there are.
std::uint64_t first_word(std::string_view bytes) {
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < std::min(bytes.size(), word_size); ++i)
    word |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
  return word;
}

std::uint64_t checksum_of(std::string_view bytes) {
  detail::Hash hash;
  hash << static_cast<std::uint64_t>(bytes.size());
  for (std::size_t i = 0; i < bytes.size(); i += word_size) hash << first_word(bytes.substr(i));
  return hash.value();
}

}  // namespace

Archive::Archive() : reading_(false), written_(signature) {
  std::uint64_t number = version;
  pass_whole(number);
}

Archive::Archive(std::string_view saved) : reading_(true) {
  if (!saved.starts_with(signature)) throw Error("this is no saved meter; give the bytes of a meter's save");
  require(saved.size() > signature.size() + word_size);
  const std::string_view checked = saved.substr(0, saved.size() - word_size);
  require(checksum_of(checked) == first_word(saved.substr(checked.size())));
  rest_ = checked.substr(signature.size());
  std::uint64_t number = 0;
  pass_whole(number);
  if (number != version) {
    throw Error("the saved meter has format " + std::to_string(number) + ", and this carom reads format " +
                std::to_string(version) + "; use a newer carom");
  }
}

void Archive::require(bool sound) {
  if (!sound) throw Error("the saved meter is damaged or cut short; use another copy, or start a new meter");
}

std::string Archive::finish() && {
  append_word(written_, checksum_of(written_));
  return std::move(written_);
}

void Archive::pass_whole(std::uint64_t& number) {
  constexpr std::uint64_t more = 0x80;
  if (!reading_) {
    std::uint64_t rest = number;
    for (; rest >= more; rest >>= 7U) written_.push_back(static_cast<char>(rest | more));
    return written_.push_back(static_cast<char>(rest));
  }
  number = 0;
  for (std::uint64_t shift = 0, byte = more; byte >= more; shift += 7) {
    require(!rest_.empty() && shift < 64);
    byte = static_cast<unsigned char>(rest_.front());
    rest_.remove_prefix(1);
    number |= (byte & ~more) << shift;
  }
}

std::size_t Archive::pass_length(std::size_t length) {
  std::uint64_t number = length;
  pass_whole(number);
  require(!reading_ || number <= rest_.size());
  return static_cast<std::size_t>(number);
}

void Archive::pass(double& number) {
  if (!reading_) return append_word(written_, detail::bits_of(number));
  require(rest_.size() >= word_size);
  const std::uint64_t bits = first_word(rest_);
  std::memcpy(&number, &bits, word_size);
  rest_.remove_prefix(word_size);
}

void Archive::pass(std::string& text) {
  const std::size_t length = pass_length(text.size());
  if (reading_) {
    text = rest_.substr(0, length);
    rest_.remove_prefix(length);
  } else {
    written_ += text;
  }
}

}  // namespace carom::measure
