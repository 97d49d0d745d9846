#pragma once

#include <span>

#include "base/random.hpp"
#include "carom/scene.hpp"

namespace carom::detail {

/// Moves balls of diameter 1 about a square table in random steps that cause no overlap (Metropolis and
/// others, 1953), so that they forget the lattice they came from. Needs 8 bytes a ball.
void melt(const Table& table, std::span<Ball> balls, int sweeps, Random& random);

}  // namespace carom::detail
