#pragma once

#include "engine/engine.hpp"
#include "engine/simd/forecast.hpp"
#include "engine/simd/vector_search.hpp"

// The hot path. Each kernel includes it once, after engine.hpp and after switching on its instructions, so
// that those reach this code and what is inlined into it, but no function that other files share.

namespace carom::detail {

template <class Lanes>
class EventLoop {
 public:
  static StopReason run_events(Engine& engine, Run& run, std::uint64_t until_work) {
    Motion& motion = engine.motion_;
    Calendar& calendar = engine.calendar_;
    Forecast<Lanes> forecast;
    while (motion.collisions != run.last_collision) {
      if (engine.tuner_.work() >= until_work) return StopReason::interrupted;
      const Event* first = calendar.first();
      if (first == nullptr) return StopReason::no_more_collisions;
      const Event event = *first;
      if (event.time.high > run.until) return StopReason::time;
      if (event.time.high > engine.horizon_) return StopReason::no_collision_found;
      if (engine.forecasting_ && first == calendar.upcoming() && motion.just_met.empty()) {
        if (forecast.covers_next(calendar)) {
          const double deadline = std::min({run.until, engine.horizon_, calendar.first_latecomer()});
          if (forecast.follow(engine, run, deadline)) continue;
        } else if (!(event.time < engine.cursor_) && engine.has_shadows_at(event.time)) {
          forecast.make(engine, run, std::min(run.until, engine.coarse_paths_.expiry()));
          continue;
        }
      }
      calendar.pop(first);
      engine.cursor_ = later(engine.cursor_, event.time);  // Rounding can put a crossing in the past.

      if (!calendar.is_current(event)) {
        engine.revive_twin(event);
        continue;
      }
      if (is_crossing(event.partner)) {
        cross(engine, event);
      } else if (is_ball(event.partner) && engine.is_stale(event)) {
        predict(engine, event.ball);
        engine.revive_twin(event);
      } else if (motion.collisions == engine.next_jam_check_ && engine.is_jammed(event, run)) [[unlikely]] {
        return StopReason::jammed;
      } else {
        if (run.traces != nullptr) engine.trace(event, *run.traces);
        if (is_ball(event.partner)) {
          collide(engine, event, run);
        } else {
          engine.bounce(event, run);
          predict(engine, event.ball);
        }
      }
      if (forecast.covers_next(calendar)) {
        forecast.note_change(engine, event.ball);
        if (is_ball(event.partner)) forecast.note_change(engine, event.partner);
      }
    }
    return StopReason::collisions;
  }

  /// For all balls that move, in an empty calendar and with coarse paths that hold.
  static void predict_all(Engine& engine) {
    const Motion& motion = engine.motion_;

    Probes<Lanes> probes;
    std::fill_n(probes.now_high, probes.most, engine.cursor_.high);
    std::fill_n(probes.now_low, probes.most, engine.cursor_.low);
    for (Slot next = 0; next < motion.slots();) {
      std::size_t count = 0;
      for (; next < motion.slots() && count < probes.most - 2 * Lanes::width; ++next) {
        if (motion.bodies[next].signed_mass <= 0) continue;
        probes.box[count] = engine.calendar_[next].box;
        probes.ball[count++] = next;
      }
      probes.locate(engine, count);
      engine.period_.size.x > 0 ? probes.template search<true>(engine, 0, count)
                                : probes.template search<false>(engine, 0, count);
      for (std::size_t p = 0; p < count; ++p) {
        if ((probes.unsure >> p & 1U) != 0) {
          predict(engine, probes.ball[p]);
        } else {
          engine.calendar_.schedule(probes.ball[p], {probes.high[p], probes.low[p]}, probes.partner[p]);
        }
      }
    }
  }

  [[gnu::flatten, gnu::noinline]] static void predict(Engine& engine, Slot slot) {
    const double age = engine.cursor_ - engine.motion_.bodies[slot].time;
    finish<false>(engine, begin(engine, slot, age, engine.candidates_[0]));
  }

 private:
  [[gnu::always_inline]] static void cross(Engine& engine, const Event& event) {
    const Body& body = engine.motion_.bodies[event.ball];
    Box& box = engine.calendar_[event.ball].box;
    const Box left = box;
    box = engine.grid_.next_box(left, event.partner);
    predict(engine, event.ball);
    engine.grid_.move(event.ball, body, left, event.partner,
                      box);  // Afterwards, or the search would wait for the stores.
    engine.tuner_.note_crossings(1);
    engine.watch_horizon(event.ball, engine.cursor_);
  }

  [[gnu::flatten, gnu::noinline]] static void collide(Engine& engine, const Event& event, Run& run) {
    const Motion& motion = engine.motion_;
    const Slot first = std::min(event.ball, event.partner);
    const Slot second = std::max(event.ball, event.partner);

    engine.meet(event, run);
    if (motion.bodies[first].fixed() || motion.bodies[second].fixed())
        [[unlikely]] {  // A fixed ball keeps any other event that it has.
      predict(engine, event.ball);
      return motion.bodies[event.partner].fixed() ? engine.revive_twin(event)
                                                  : predict(engine, event.partner);
    }
    // Environment by environment, so that the processor works on one search while it waits for the other.
    const Search one_search = begin(engine, first, 0, engine.candidates_[0]);
    const Search other_search = begin(engine, second, 0, engine.candidates_[1]);
    finish<true>(engine, one_search);
    finish<true>(engine, other_search);
  }

  /// Finds the candidates and the limit.
  [[gnu::always_inline]] static Search begin(Engine& engine, Slot slot, double age, std::vector<Slot>& list) {
    const Grid& grid = engine.grid_;
    const Body& body = engine.motion_.bodies[slot];
    Pending& pending = engine.calendar_[slot];
    pending.predicted_at = engine.changes_;
    std::size_t count = Cells::crowded;
    if (grid.sees_one_block(body)) [[likely]] {
      count = grid.copy_block(pending.box, list.data());
    }
    if (count >= Cells::crowded) [[unlikely]] {
      count = grid.collect(slot, body, pending.box, list);
    } else if (grid.has_large()) {
      count = grid.append_large(pending.box, list, count);
    }
    engine.tuner_.note_search(count, grid.is_large(body));

    const Exit exit = grid.exit(body, pending.box, age);
    Event limit{after(body.time, exit.delay), slot, exit.crossing};
    if (exit.near_wall) limit = engine.first_with_walls(body, limit);
    return {.limit = limit, .age = age, .candidates = list.data(), .count = count};
  }

  template <bool Fresh>
  [[gnu::always_inline]] static void finish(Engine& engine, const Search& search) {
    const Body* bodies = engine.motion_.bodies.data();
    const Period& period = engine.period_;
    Event found;
    const bool sure = period.size.x > 0 ? find_earliest<Lanes, true, Fresh>(bodies, period, search, found)
                                        : find_earliest<Lanes, false, Fresh>(bodies, period, search, found);
    if (!sure || engine.grid_.needs_far_images() || engine.motion_.have_just_met(found.ball, found.partner))
        [[unlikely]] {
      found = engine.search_plainly(search);
    }
    if (engine.furnished_) found = engine.first_with_surroundings(bodies[found.ball], found, search.age);
    engine.calendar_.schedule(found.ball, found.time, found.partner);
  }
};

}  // namespace carom::detail
