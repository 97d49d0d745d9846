#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "carom/text.hpp"

namespace carom::formats {

/// The known word that `word` most likely misspells, if any is near enough. Case is ignored.
std::optional<std::string_view> closest(std::string_view word, std::span<const std::string_view> known);

}  // namespace carom::formats
