#pragma once

#include "engine/simd/event_batch.hpp"
#include "engine/simd/impacts.hpp"
#include "engine/simd/probes.hpp"
#include "engine/simd/proximity.hpp"

namespace carom::detail {

/// Works out the next few events of the calendar together, one ball in each lane, and then carries them out
/// in order.
///
/// One event is a long chain of steps that each wait for the last, so a processor that takes events one by
/// one is mostly idle. But the next few are nearly always far apart. Where two are side by side, the later
/// one tries the earlier one's ball again when its turn comes. Anything unusual is left to the event loop.
template <class Lanes>
class Forecast {
  static constexpr std::size_t group = 2 * Lanes::width;
  static constexpr std::size_t no_probe = EventBatch::no_probe;

 public:
  /// Changes no ball. It only renews stale events.
  [[gnu::noinline]] void make(Engine& engine, const Run& run, double until) {
    Calendar& calendar = engine.calendar_;
    calendar.sort_in_latecomers(EventBatch::most_probes * 2 / 3);
    edition_ = calendar.edition();
    changes_before_ = engine.changes_;
    batch_.choose(calendar, engine.grid_, room(engine), run.last_collision - engine.motion_.collisions, until,
                  probes_);
    next_step_ = 0;
    spare_ = batch_.probes;

    probes_.locate(engine, batch_.probes);
    if (engine.prefetching_ && engine.grid_.blocks().kept()) prefetch_moves(engine);
    changed_.reset(engine.grid_.layout(), probes_, batch_.probes);
    engine.period_.size.x > 0 ? work_out<true>(engine) : work_out<false>(engine);
    renew_stale(engine);
    if (engine.prefetching_) prefetch_next(engine, run.traces);
  }

  /// Whether the calendar's next sorted event is one of this forecast's.
  [[nodiscard]] bool covers_next(const Calendar& calendar) const {
    return calendar.edition() == edition_ && calendar.upcoming() < batch_.events + batch_.count;
  }

  /// Carries out events before the deadline for as long as they are as forecast. Gives false if there was
  /// none.
  [[gnu::noinline]] bool follow(Engine& engine, Run& run, double deadline) {
    Motion& motion = engine.motion_;
    Calendar& calendar = engine.calendar_;
    Body* const bodies = motion.bodies.data();
    Pending* const pending = &calendar[0];
    CoarsePath* const coarse_paths = engine.coarse_paths_.data();
    const std::uint64_t with_books = impacts_.with_books(motion, run);
    const std::uint64_t allowed = std::min(run.last_collision, engine.next_jam_check_) - motion.collisions;
    std::uint32_t changes = engine.changes_;
    const std::uint32_t last_change =
        changes + static_cast<std::uint32_t>(std::min<std::uint64_t>(allowed, no_probe));
    const auto schedule = [&](std::size_t p, Slot ball, std::uint64_t changed)
                              __attribute__((always_inline)) {
                                int window = store(p, pending[ball]);
                                if (changed != 0) [[unlikely]] {
                                  window = try_again(engine, p, changed, changes);
                                }
                                if (!calendar.file(ball, window) && needs_entry(calendar, p)) [[unlikely]] {
                                  late_ |= std::uint64_t{1} << p;
                                  deadline = std::min(deadline, pending[ball].time.high);
                                }
                              };

    while (&event_of(next_step_) < calendar.upcoming()) ++next_step_;
    std::size_t step = next_step_;
    hits_ = 0;
    for (;; ++step) {
      const std::size_t p = batch_.step_probes[step];
      if ((probes_.unsure >> p & 1U) != 0 || !(probes_.now_high[p] < deadline)) break;
      const Event& event = event_of(step);
      const std::uint64_t changed = changed_.around(p);
      const Slot slot = probes_.ball[p];
      if (p >= batch_.first_crossing) {
        if (changed != 0 && !pending[slot].is(event)) [[unlikely]] {
          continue;
        }
        engine.grid_.move(slot, bodies[slot], pending[slot].box, event.partner, probes_.box[p]);
        pending[slot].box = probes_.box[p];
        if (hits_ == 0) engine.watch_horizon(slot, event.time);
        changed_.note(p);
        schedule(p, slot, changed);
        continue;
      }

      const std::uint64_t changed_too = changed_.around(p + 1);
      if (changes == last_change) break;
      if ((changed | changed_too) != 0 && !still_holds(calendar, event, p + 1)) [[unlikely]] {
        if (pending[slot].is(event) || calendar.has_twin(event)) break;
        continue;
      }
      if ((with_books >> p & 3U) != 0 && !impacts_.keep_books(engine, run, probes_, event, p)) break;
      ++changes;
      const Time time = probes_.now(p);
      const auto turn = [&](std::size_t q, std::uint64_t around) __attribute__((always_inline)) {
        const Slot ball = probes_.ball[q];
        bodies[ball].position = probes_.position(q);
        bodies[ball].velocity = probes_.velocity(q);
        bodies[ball].time = time;
        coarse_paths[ball] = probes_.coarse[q];
        pending[ball].changed_at = changes;
        changed_.note(q);
        schedule(q, ball, around);
      };
      turn(p, changed);
      turn(p + 1, changed_too);
      hits_ |= std::uint64_t{1} << p;
      if (changes == last_change) deadline = -infinity;
    }
    if (&event_of(step) == calendar.upcoming()) return false;
    if (run.sum_impulses) impacts_.sum_impulses(run, probes_, hits_ & ~(with_books | with_books >> 1U));
    catch_up(engine, run, step, changes);
    return true;
  }

  /// For a ball that the event loop has given a new course or box.
  void note_change(const Engine& engine, Slot slot) {
    const Grid& grid = engine.grid_;
    if (spare_ == no_probe || !grid.sees_one_block(engine.motion_.bodies[slot])) {
      batch_.count = 0;
      return;
    }
    const Box box = engine.calendar_[slot].box;
    probes_.ball[spare_] = slot;
    changed_.note(spare_++, grid.column(box), grid.row(box));
  }

 private:
  /// For probes. The more of the balls take part, the more often they disturb each other; but the last few
  /// events of a window are not worth a forecast of their own.
  static std::size_t room(const Engine& engine) {
    const std::size_t usual =
        std::clamp<std::size_t>(engine.size() / 32, 24, EventBatch::most_probes) / group * group;
    return 4 * engine.calendar_.upcoming_count() <= 3 * usual ? EventBatch::most_probes : usual;
  }

  [[nodiscard]] const Event& event_of(std::size_t step) const {
    return batch_.events[batch_.step_events[step]];
  }

  template <bool Periodic>
  [[gnu::always_inline]] void work_out(Engine& engine) {
    const std::size_t fresh = batch_.first_crossing;
    const std::uint64_t unusual =
        impacts_.template work_out<Periodic>(engine.motion_, engine.period_, probes_, fresh);
    probes_.template search<Periodic>(engine, fresh, batch_.probes);
    const std::uint64_t unsure = probes_.unsure | unusual;
    constexpr std::uint64_t first_balls = 0x5555'5555'5555'5555;
    probes_.unsure = unsure | (unsure >> 1U & first_balls & first_bits(fresh)) | std::uint64_t{1} << no_probe;
  }

  /// These events change no ball, so they need not wait for their turn.
  [[gnu::always_inline]] void renew_stale(Engine& engine) {
    Calendar& calendar = engine.calendar_;
    for (std::size_t p = batch_.first_stale; p < batch_.probes; ++p) {
      if (calendar.edition() != edition_) return;
      const Event event = batch_.events[batch_.stale_events[p - batch_.first_stale]];
      if ((probes_.unsure >> p & 1U) != 0) [[unlikely]] {
        engine.predict(event.ball);
      } else if (!calendar.file(event.ball, store(p, calendar[event.ball])) && needs_entry(calendar, p)) {
        calendar.add_latecomer(event.ball);
      }
      if (calendar[event.partner].time.high == event.time.high) engine.revive_twin(event);
    }
    for (std::uint64_t rest = batch_.outdated; rest != 0 && calendar.edition() == edition_; rest &= rest - 1)
      engine.revive_twin(Event(batch_.events[__builtin_ctzll(rest)]));
  }

  /// Whether a collision is as forecast, though there were changes around it.
  [[nodiscard]] bool still_holds(const Calendar& calendar, const Event& event, std::size_t second) const {
    const Pending& one = calendar[event.ball];
    const Pending& other = calendar[event.partner];
    return one.is(event) && other.box == probes_.box[second] &&
           std::max(one.changed_at, other.changed_at) <= changes_before_;
  }

  /// Gives the window of the event.
  [[gnu::always_inline]] int store(std::size_t p, Pending& pending) const {
    pending.time = {probes_.high[p], probes_.low[p]};
    pending.partner = probes_.partner[p];
    pending.predicted_at = changes_before_;
    return static_cast<int>(probes_.window[p]);
  }

  /// Brings a probe's pending event up to date with the changed balls, and gives its window.
  [[gnu::noinline]] int try_again(Engine& engine, std::size_t p, std::uint64_t changed,
                                  std::uint32_t changes) const {
    const Slot slot = probes_.ball[p];
    Pending& pending = engine.calendar_[slot];
    const Body* const bodies = engine.motion_.bodies.data();
    const Time now = probes_.now(p);
    for (; changed != 0; changed &= changed - 1) {
      const Slot other = probes_.ball[__builtin_ctzll(changed)];
      if (are_set_to_miss(bodies[slot], bodies[other], now, engine.period_)) continue;
      const Event next =
          engine.first_with_ball(bodies[slot], {pending.time, slot, pending.partner}, other, now);
      if (pending.is(next)) continue;
      pending.time = next.time;
      pending.partner = next.partner;
      pending.predicted_at = changes;
    }
    return engine.calendar_.window_of(pending.time);
  }

  /// A contact that is still to come needs no second entry in the calendar, if its other ball waits for it.
  [[nodiscard]] bool needs_entry(const Calendar& calendar, std::size_t p) const {
    const Pending& pending = calendar[probes_.ball[p]];
    return !(pending.time.high > probes_.now_high[p] &&
             calendar.has_twin({pending.time, probes_.ball[p], pending.partner}));
  }

  /// Brings the engine's counts and times, and the calendar, up to a step.
  [[gnu::always_inline]] void catch_up(Engine& engine, Run& run, std::size_t step, std::uint32_t changes) {
    const std::size_t done = step - std::exchange(next_step_, step);
    const std::uint32_t collisions = changes - std::exchange(engine.changes_, changes);
    if (done > 0) engine.cursor_ = later(engine.cursor_, event_of(step - 1).time);
    if (hits_ != 0) {
      engine.motion_.now = probes_.now(static_cast<std::size_t>(63 - __builtin_clzll(hits_)));
      engine.horizon_ = infinity;
    }
    engine.tuner_.note_crossings(done - collisions);
    engine.motion_.collisions += collisions;
    run.totals.ball_collisions += collisions;
    engine.calendar_.skip_to(&event_of(step));
    for (; late_ != 0; late_ &= late_ - 1)
      engine.calendar_.add_latecomer(probes_.ball[__builtin_ctzll(late_)]);
  }

  [[gnu::always_inline]] void prefetch_moves(const Engine& engine) const {
    for (std::size_t p = batch_.first_crossing; p < batch_.first_stale; ++p) {
      const Pending& pending = engine.calendar_[probes_.ball[p]];
      engine.grid_.prefetch_move(pending.box, pending.partner, probes_.box[p]);
    }
  }

  /// For the next forecast.
  [[gnu::always_inline]] void prefetch_next(const Engine& engine, const Traces* traces) const {
    if (engine.calendar_.edition() != edition_) return;
    const Body* const bodies = engine.motion_.bodies.data();
    const Pending* const pending = &engine.calendar_[0];
    const std::size_t count = std::min(engine.calendar_.upcoming_count() - batch_.count, batch_.count);
    for (const Event& event : std::span(batch_.events + batch_.count, count)) {
      for (const Slot slot : {event.ball, event.other_ball()}) {
        __builtin_prefetch(bodies + slot);
        __builtin_prefetch(pending + slot);
        if (traces != nullptr) __builtin_prefetch(&(*traces)[slot]);
      }
    }
  }

  EventBatch batch_;
  std::uint64_t edition_ = 0;         ///< Of the calendar.
  std::uint32_t changes_before_ = 0;  ///< The engine's count when the forecast was made.
  std::size_t next_step_ = 0;
  std::uint64_t hits_ = 0;  ///< The first probes of the collisions that `follow` carried out.
  std::uint64_t late_ = 0;  ///< Its probes whose next events are in the open window.
  std::size_t spare_ = 0;   ///< The next row that can stand for a ball that the event loop changes.

  Probes<Lanes> probes_;
  Impacts<Lanes> impacts_;
  Proximity<Lanes> changed_;  ///< The probes that have been carried out, and the spare rows in use.
};

}  // namespace carom::detail
