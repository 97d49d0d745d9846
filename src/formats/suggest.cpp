#include <algorithm>
#include <numeric>
#include <vector>

#include "formats/text.hpp"

namespace carom::formats {
namespace {

/// The fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string_view> closest(std::string_view word, std::span<const std::string_view> known) {
  const std::string typed = lower_case(trim(word));
  std::optional<std::string_view> best;
  std::size_t least = 0;
  for (const std::string_view candidate : known) {
    if (typed.size() > 2 * candidate.size()) continue;
    const std::string meant = lower_case(candidate);
    const std::size_t distance = edit_distance(typed, meant);
    const bool abbreviates = typed.size() >= 3 && meant.starts_with(typed);
    const bool near = 3 * distance <= std::max(typed.size(), meant.size());
    if ((near || abbreviates) && (!best || distance < least)) {
      best = candidate;
      least = distance;
    }
  }
  return best;
}

}  // namespace carom::formats

std::string carom::did_you_mean(std::string_view word, std::span<const std::string_view> known) {
  const auto meant = formats::closest(word, known);
  return meant ? "; did you mean " + quote(*meant) + "?" : "";
}
