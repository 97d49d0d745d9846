#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include "carom/scene.hpp"

namespace carom::detail {

/// Where `id` stands among so many rising ids, which `id_at` gives.
template <class IdAt>
std::optional<std::size_t> find_id(BallId id, std::size_t count, const IdAt& id_at) {
  if (count == 0 || id > id_at(count - 1)) return std::nullopt;
  // Ids rise by 1 or more, so where few are missing there is little to search.
  std::size_t first = count - 1 - std::min<std::size_t>(id_at(count - 1) - id, count - 1);
  for (std::size_t last = std::min<std::size_t>(id, count - 1); first < last;) {
    const std::size_t middle = first + (last - first) / 2;
    if (id_at(middle) < id) {
      first = middle + 1;
    } else {
      last = middle;
    }
  }
  return id_at(first) == id ? std::optional(first) : std::nullopt;
}

}  // namespace carom::detail
