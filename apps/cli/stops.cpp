#include "cli/stops.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>
#include <utility>

namespace carom::cli {
namespace {

/// Runs ahead of a world, by collisions alone, and so ends where a run with no time limit does.
class Scout {
 public:
  Scout(World world, std::function<bool()> keep_going)
      : world_(std::move(world)), keep_going_(std::move(keep_going)) {}

  /// Looks until there is a collision after `time`, none at all, or the world has had `most` in its life.
  bool collides_after(double time, std::uint64_t most) {
    constexpr std::uint64_t stride = 256;
    while (!ended_ && world_.time() <= time && world_.collisions() < most) {
      const Advance ahead{.collisions = stride, .keep_going = keep_going_};
      ended_ = world_.advance(ahead).stop_reason != StopReason::collisions || !keep_going_();
    }
    return world_.time() > time;
  }

 private:
  World world_;
  std::function<bool()> keep_going_;
  bool ended_ = false;
};

/// `count` times the shortest decimal form of `interval`, by long multiplication, rounded once.
double decimal_multiple(double interval, std::uint64_t count) {
  std::array<char, 32> buffer{};
  std::string text(buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), interval,
                                                std::chars_format::scientific)
                                      .ptr);
  std::uint64_t carry = 0;
  for (std::size_t i = text.find('e'); i-- > 0;) {
    if (text[i] == '.') continue;
    carry += count * static_cast<std::uint64_t>(text[i] - '0');
    text[i] = static_cast<char>('0' + carry % 10);
    carry /= 10;
  }
  text.insert(0, std::to_string(carry));
  double product = HUGE_VAL;
  std::from_chars(text.data(), text.data() + text.size(), product);
  return product;
}

}  // namespace

void add_leg(Outcome& total, Outcome leg) {
  leg.ball_collisions += total.ball_collisions;
  leg.wall_collisions += total.wall_collisions;
  leg.made_elastic += total.made_elastic;
  leg.pocketed.insert(leg.pocketed.begin(), total.pocketed.begin(), total.pocketed.end());
  total = std::move(leg);
}

Outcome advance_with_stops(const World& world, const Advancer& advance, const Advance& how_far,
                           const Stops& stops) {
  const auto keep_going = [&] { return !how_far.keep_going || how_far.keep_going(); };
  const std::uint64_t before = world.collisions();
  const std::uint64_t last = before + std::min(how_far.collisions.value_or(UINT64_MAX), UINT64_MAX - before);
  std::optional<Scout> scout;
  const auto run_reaches = [&](double time) {
    if (how_far.until) return time <= *how_far.until;
    if (stops.endless) return true;
    if (!scout) scout.emplace(world, keep_going);
    return scout->collides_after(time, last);
  };

  Outcome total;
  Advance leg = how_far;
  do {
    std::optional<double> halt = stops.next();
    if (halt && !run_reaches(*halt)) {
      if (scout && !keep_going()) break;
      halt.reset();
    }
    leg.until = halt ? halt : how_far.until;
    if (how_far.collisions) leg.collisions = last - world.collisions();
    add_leg(total, advance(leg));
    if (!halt || total.stop_reason != StopReason::time) return total;
    stops.visit();
    if (halt == how_far.until) return total;
  } while (keep_going());
  total.stop_reason = StopReason::interrupted;
  return total;
}

std::optional<double> next_multiple(double interval, double time) {
  const double estimate = std::floor(time / interval);
  if (estimate > 0x1p50) return std::nullopt;
  for (auto count = static_cast<std::uint64_t>(estimate);; ++count) {
    const double multiple = decimal_multiple(interval, count);
    if (multiple >= end_of_time) return std::nullopt;
    if (multiple > time) return multiple;
  }
}

}  // namespace carom::cli
