#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// For messages that read like the library's own.

namespace carom {

/// Users' text made safe for a terminal: control characters, direction overrides and bytes that are not
/// UTF-8 become escapes such as \x1b. Applying it twice changes nothing more.
std::string printable(std::string_view text);

/// `printable` in double quotes, cut short if it is long: a value as a message shows it.
std::string quote(std::string_view text);

/// The end of a message: `; did you mean "radius"?`, or nothing if no known word is near.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> known);

/// 1234567 as "1,234,567".
std::string grouped(std::uint64_t number);

/// "1 ball", "2,000 balls".
std::string counted(std::uint64_t number, std::string_view noun);

}  // namespace carom
