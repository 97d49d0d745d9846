#pragma once

#include "engine/simd/forecast_state.hpp"
#include "engine/simd/probe_columns.hpp"

namespace carom::detail {

/// The sorted events that one forecast takes on, and the probes that they need: first the two balls of each
/// collision, then the balls of crossings, and last those of stale events.
struct EventBatch {
  static constexpr std::size_t most_probes = 56;
  static constexpr std::size_t no_probe = ProbeColumns::most - 1;

  const Event* events = nullptr;
  std::size_t count = 0;
  std::uint64_t outdated = 0;  ///< A bit for each event that its ball no longer waits for.

  std::size_t first_crossing = 0;
  std::size_t first_stale = 0;
  std::size_t probes = 0;
  std::uint8_t stale_events[most_probes];

  /// The steps are the events that must be carried out in order. After the last come `count` and `no_probe`.
  std::uint8_t step_events[most_probes + 1];
  std::uint8_t step_probes[ProbeColumns::most];

  /// Takes at least one event, and more as long as there is room for their probes.
  [[gnu::always_inline]] void choose(const Calendar& calendar, const Grid& grid, std::size_t room,
                                     std::uint64_t collisions, double until, ProbeColumns& columns) {
    const Pending* const pending = &calendar[0];
    const Event* const next = events = calendar.upcoming();
    std::size_t available = std::min(calendar.upcoming_count(), most_probes);
    while (available > 1 && next[available - 1].time.high > until) --available;

    // The kind of an event is a toss-up, so each is written down as every kind, and counted as one.
    std::uint8_t pair_steps[most_probes];
    std::uint8_t crossing_steps[most_probes];
    std::size_t pairs = 0;
    std::size_t crossings = 0;
    std::size_t stale = 0;
    std::size_t steps = 0;
    std::size_t i = 0;
    outdated = 0;
    for (; i < available && pairs + i + 1 < room && pairs < collisions; ++i) {
      const Event& event = next[i];
      const Pending& own = pending[event.ball];
      if (!own.is(event)) [[unlikely]] {
        outdated |= std::uint64_t{1} << i;
        continue;
      }
      const Slot contact = is_ball(event.partner) ? ~Slot{0} : 0;
      const Slot other = (event.partner & contact) | (event.ball & ~contact);
      const std::size_t is_stale = (pending[other].changed_at & contact) > own.predicted_at ? 1 : 0;
      pair_steps[pairs] = crossing_steps[crossings] = static_cast<std::uint8_t>(steps);
      stale_events[stale] = step_events[steps] = static_cast<std::uint8_t>(i);
      pairs += (contact & 1U) - is_stale;
      crossings += is_crossing(event.partner) ? 1 : 0;
      stale += is_stale;
      steps += 1 - is_stale;
    }
    step_events[steps] = static_cast<std::uint8_t>(count = i);
    std::fill_n(step_probes, std::size(step_probes), no_probe);

    std::size_t p = 0;
    const auto start = [&](Slot ball, Box box, Time time) __attribute__((always_inline)) {
      columns.ball[p] = ball;
      columns.box[p] = box;
      columns.now_high[p] = time.high;
      columns.now_low[p++] = time.low;
    };
    const auto take = [&](std::uint8_t step) __attribute__((always_inline)) {
      step_probes[step] = static_cast<std::uint8_t>(p);
      return next[step_events[step]];
    };
    for (const std::uint8_t step : std::span(pair_steps, pairs)) {
      const Event event = take(step);
      const Box boxes[] = {pending[event.ball].box, pending[event.partner].box};
      start(event.ball, boxes[0], event.time);
      start(event.partner, boxes[1], event.time);
    }
    first_crossing = p;
    for (const std::uint8_t step : std::span(crossing_steps, crossings)) {
      const Event event = take(step);
      start(event.ball, grid.next_box(pending[event.ball].box, event.partner), event.time);
    }
    first_stale = p;
    for (const std::uint8_t number : std::span(stale_events, stale))
      start(next[number].ball, pending[next[number].ball].box, next[number].time);
    probes = p;
  }
};

}  // namespace carom::detail
