#pragma once

#include <functional>
#include <optional>

#include "carom/world.hpp"

namespace carom::cli {

/// A world can be advanced only to times before this.
inline constexpr double end_of_time = 1e100;

/// Times at which to halt a world, such as those of a trajectory's frames.
struct Stops {
  std::function<std::optional<double>()> next;  ///< Later than the world's time, or nothing for no more.
  std::function<void()> visit;                  ///< Called at that time, after any collisions at it.
  bool endless = false;                         ///< The world's collisions are sure never to run out.
};

/// `World::advance`, or something that stands in for it.
using Advancer = std::function<Outcome(const Advance&)>;

/// Makes `total` the outcome of its own legs and one more.
void add_leg(Outcome& total, Outcome leg);

/// Does what one call of `advance` would, to the same end and with the same counts, but halts for the stops.
///
/// A run with no time limit ends at its last collision, and must not be carried past that to a stop. Unless
/// it is known to be `endless`, a copy of the world goes ahead to see whether another collision follows.
Outcome advance_with_stops(const World& world, const Advancer& advance, const Advance& how_far,
                           const Stops& stops);

/// The double nearest to the least whole multiple of `interval` that lies after `time`. The interval counts
/// as the decimal number that it prints as, so three times 0.1 is 0.3. Nothing, once doubles are too coarse
/// to tell the multiples apart.
std::optional<double> next_multiple(double interval, double time);

}  // namespace carom::cli
