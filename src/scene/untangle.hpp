#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "carom/scene.hpp"

// Three ways to remove overlaps, to be used in this order. They take balls that are clear of the walls,
// and change nothing but the positions of movable balls.
namespace carom::detail {

/// Lays out heaps, where many balls lie on one spot, over the area they need. Some overlaps remain, but
/// no longer a number that grows with the square of the heap.
void spread_heaps(const Table& table, std::span<Ball> balls);

/// Pushes balls apart and out of obstacles until no overlap is left or no progress is made. Returns the
/// movable balls that still overlap.
std::vector<std::size_t> relax(const Table& table, std::span<const Obstacle> obstacles, std::span<Ball> balls,
                               Random& random);

/// Lifts the stuck balls and puts each down at a free place near by. False if one finds none.
bool relocate(const Table& table, std::span<const Obstacle> obstacles, std::span<Ball> balls,
              std::vector<std::size_t> stuck, Random& random);

}  // namespace carom::detail
