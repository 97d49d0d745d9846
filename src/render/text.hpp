#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace carom::render {

/// 1234567 as "1,234,567".
std::string grouped(std::uint64_t number);

/// "1 ball", "2,000 balls".
std::string counted(std::uint64_t number, std::string_view noun);

/// A time with a fixed number of decimals, enough to show a change of `step`, so that it does not flicker.
std::string clock_text(double time, double step);

/// Text of any bytes as cairo and XML will take it, on one line.
std::string drawable(std::string_view text);

/// About how many pixels a label is wide, whatever the font. It errs on the wide side.
double text_width(std::string_view text, double size);

/// Breaks text into at most `most_lines` lines of at most `width` pixels. An ellipsis marks a cut.
std::vector<std::string> wrap(std::string_view text, double size, double width, std::size_t most_lines);

}  // namespace carom::render
