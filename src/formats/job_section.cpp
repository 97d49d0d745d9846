#include "formats/job_section.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <utility>

#include "carom/error.hpp"

namespace carom::formats {
namespace {

std::string escaped_piece(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string text;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= ' ' && byte <= '~' && byte != '%') {
      text += c;
    } else {
      text += {'%', digits[byte / 16], digits[byte % 16]};
    }
  }
  return text;
}

}  // namespace

void put_job(Output& out, const JobState& job) {
  constexpr std::size_t piece_bytes = 65536;
  std::string_view before = "\n    ";
  out.put("[");
  for (const auto& [name, bytes] : job) {
    for (std::size_t at = 0; (at == 0 || at < bytes.size()) && out.pass_on_if_full(); at += piece_bytes) {
      const std::string piece = escaped_piece(std::string_view(bytes).substr(at, piece_bytes));
      out.put(std::exchange(before, ",\n    "), "[", JsonText{name}, ", ", JsonText{piece}, "]");
    }
  }
  out.put("\n  ]");
}

void add_job_piece(JobState& job, const std::string& name, std::string_view text) {
  std::string& bytes = job[name];
  while (true) {
    const std::size_t escape = text.find('%');
    bytes += text.substr(0, escape);
    if (escape == std::string_view::npos) return;
    const std::string_view digits = text.substr(escape + 1, 2);
    std::uint8_t byte = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr - digits.data() != 2)
      throw Error("expected two hexadecimal digits after %; go back to the file as carom saved it");
    bytes += static_cast<char>(byte);
    text.remove_prefix(escape + 3);
  }
}

}  // namespace carom::formats
