#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "carom/text.hpp"

namespace carom::formats {

/// Reads #rgb, #rrggbb, either with an alpha that is dropped, or a CSS name, in any case.
std::optional<Color> parse_color(std::string_view text);

/// Why `parse_color` did not take the text, with a remedy.
std::string not_a_color(std::string_view text);

}  // namespace carom::formats
