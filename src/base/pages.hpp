#pragma once

#include <cstddef>

namespace carom::detail {

/// While a long list is turned into another, its memory is given back after each so many items.
inline constexpr std::size_t items_between_discards = 32'768;

/// Lets the system take back the whole pages among these bytes, where it can. They stay allocated, but what
/// they held is lost.
void discard_pages(void* first, std::size_t bytes);

}  // namespace carom::detail
