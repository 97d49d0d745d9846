#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace carom::render {

/// About how many pixels a label is wide, whatever the font. It errs on the wide side.
double text_width(std::string_view text, double size);

/// Breaks text into at most `most_lines` lines of at most `width` pixels. An ellipsis marks a cut.
std::vector<std::string> wrap(std::string_view text, double size, double width, std::size_t most_lines);

}  // namespace carom::render
