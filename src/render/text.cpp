#include "render/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "carom/picture.hpp"
#include "formats/text.hpp"

namespace carom::render {
namespace {

/// In units of the font size, for a wide sans-serif face.
double advance(char byte) {
  if (formats::is_continuation(byte)) return 0;
  if (std::string_view(" .,:;'!|()/-fijlrt").find(byte) != std::string_view::npos) return 0.36;
  if (std::string_view("mwMW%@").find(byte) != std::string_view::npos) return 1;
  if (static_cast<unsigned char>(byte) >= 0xe0) return 1;
  return byte >= 'A' && byte <= 'Z' ? 0.74 : 0.65;
}

}  // namespace

std::string clock_text(double time, double step) {
  const double decimals = std::ceil(-std::log10(step));
  if (!(decimals <= 8) || std::abs(time) >= 1e9) return fmt::format("{:.4e}", time);
  return fmt::format("{:.{}f}", time, static_cast<int>(std::max(decimals, 0.0)));
}

double text_width(std::string_view text, double size) {
  double width = 0;
  for (const char byte : text) width += advance(byte);
  return width * size;
}

std::vector<std::string> wrap(std::string_view text, double size, double width, std::size_t most_lines) {
  std::vector<std::string> lines;
  while (!text.empty() && lines.size() < most_lines) {
    const bool last = lines.size() + 1 == most_lines;
    std::size_t end = 0;
    double used = last ? size : 0;
    for (; end < text.size() && text[end] != '\n'; ++end) {
      used += advance(text[end]) * size;
      if (used > width && end > 0 && !formats::is_continuation(text[end])) break;
    }
    if (end < text.size() && text[end] != '\n' && !last) {
      const std::size_t space = text.rfind(' ', end);
      if (space != std::string_view::npos && space > 0) end = space;
    }
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(text.find_first_not_of(" \n", end), text.size()));
    if (last && !text.empty()) lines.back() += "…";
  }
  return lines;
}

}  // namespace carom::render
