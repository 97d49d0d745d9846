#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/bits.hpp"
#include "base/huge_vector.hpp"
#include "engine/event.hpp"
#include "engine/queue/buckets.hpp"

namespace carom::detail {

/// A ball's one pending event, and what else is read with it.
struct alignas(32) Pending {
  Time time = never;
  Partner partner = no_partner;
  std::uint32_t predicted_at = 0;  ///< The calendar's count of changes when the event was predicted.
  std::uint32_t changed_at = 0;    ///< That count when this ball's anchor last changed.
  std::uint32_t box = 0;           ///< The ball's place in the grid.

  [[nodiscard]] bool is(const Event& event) const {
    return ((bits_of(time.high) ^ bits_of(event.time.high)) | (bits_of(time.low) ^ bits_of(event.time.low)) |
            (partner ^ event.partner)) == 0;
  }
};

/// Hands out the pending events in order, at a constant cost each.
///
/// A lap of time is cut into windows, each with a bucket. Scheduling adds the ball to a bucket, and leaves
/// any earlier entry where it is. Opening a window sorts those of its balls whose events are still in it. The
/// few events that land in the open window go to a heap.
class Calendar {
 public:
  /// Starts afresh, with no events.
  void reset(std::size_t slots, Time time);
  void add_slot() { pending_.emplace_back(); }

  Pending& operator[](Slot slot) { return pending_[slot]; }
  const Pending& operator[](Slot slot) const { return pending_[slot]; }

  /// That of the last event of any kind.
  [[nodiscard]] Time time() const { return time_; }
  void set_time(Time time) { time_ = time; }

  /// For a ball whose anchor has changed. Others' events with it stay, and are found out when they come.
  void note_change(Slot ball) { pending_[ball].changed_at = ++changes_; }
  [[nodiscard]] std::uint32_t changes() const { return changes_; }
  /// Whether the event is with a ball that has changed course since it was predicted.
  [[nodiscard]] bool partner_has_changed(const Event& event) const {
    return is_ball(event.partner) && pending_[event.partner].changed_at > pending_[event.ball].predicted_at;
  }

  /// For an event that was worked out from the anchors as they now are.
  void schedule_prediction(const Event& event) {
    pending_[event.ball].predicted_at = changes_;
    schedule(event.ball, event.time, event.partner);
  }
  /// Replaces the ball's event.
  void schedule(Slot ball, Time time, Partner partner) {
    pending_[ball].time = time;
    pending_[ball].partner = partner;
    if (!file(ball, window_of(time))) [[unlikely]] {
      add_latecomer(ball);
    }
  }

  /// The earliest event, or null. It may have been replaced since: see `is_current`. A contact that both
  /// of its balls wait for may come only once.
  const Event* first() {
    while (true) {
      const Event* event = &sorted_[next_];
      if (!latecomers_.empty() && latecomers_.front() < *event) return latecomers_.data();
      if (next_ < sorted_count_) [[likely]] {
        return event;
      }
      if (!open_next_window()) return nullptr;
    }
  }

  [[nodiscard]] bool is_current(const Event& event) const {
    const Pending& pending = pending_[event.ball];
    return pending.time == event.time && pending.partner == event.partner;
  }

  /// Whether the event is a contact for which its other ball waits.
  [[nodiscard]] bool has_twin(const Event& event) const {
    return is_ball(event.partner) && is_current({event.time, event.partner, event.ball});
  }

  /// Removes what `first` returned. If that was current, the caller then schedules its ball anew.
  Event pop(const Event* first) {
    const Event event = *first;
    time_ = later(time_, event.time);  // Rounding can put a crossing in the past.
    if (first == &sorted_[next_]) [[likely]] {
      ++next_;
    } else {
      drop_latecomer();
    }
    return event;
  }

  // For taking the sorted events of the open window in batches.

  /// Some of them may be out of date. They stay in place for as long as the edition is the same.
  [[nodiscard]] const Event* upcoming() const { return &sorted_[next_]; }
  [[nodiscard]] std::size_t upcoming_count() const { return sorted_count_ - next_; }
  [[nodiscard]] std::uint64_t edition() const { return edition_; }
  /// After those before `event` have been carried out, and have brought the count of changes to this.
  void skip_to(const Event* event, std::uint32_t changes) {
    next_ = static_cast<std::size_t>(event - sorted_.data());
    changes_ = changes;
  }
  [[nodiscard]] double first_latecomer() const {
    return latecomers_.empty() ? infinity : latecomers_[0].time.high;
  }
  /// For a ball whose pending event is in the open window.
  void add_latecomer(Slot ball);
  /// Moves those that come before the next so many sorted events in among them, where there is room.
  void sort_in_latecomers(std::size_t events);
  struct Lap {
    double start, windows_per_time;
    double windows;  ///< Their number, which also stands for any time beyond them.
  };
  [[nodiscard]] Lap lap() const { return {lap_start_, windows_per_time_, 1.0 * windows_}; }
  /// Notes that the ball's event is in that window. Gives false, and does nothing, for the open one.
  [[gnu::always_inline]] bool file(Slot ball, int window) {
    if (window <= open_window_) return false;
    buckets_.add(static_cast<std::size_t>(window), ball);
    return true;
  }

  /// Never decreases with the time, whatever the rounding.
  [[nodiscard]] int window_of(Time time) const {
    const double windows = windows_until(time);
    const double capped = windows < windows_ ? windows : windows_;
    return static_cast<int>(capped > 0 ? capped : 0);
  }

 private:
  [[nodiscard]] double windows_until(Time time) const { return (time.high - lap_start_) * windows_per_time_; }
  [[nodiscard]] std::size_t events_per_window() const;

  void drop_latecomer();
  void end_lap();
  bool start_lap();
  bool open_next_window();
  std::size_t make_keys();
  void sort_keys(std::size_t count);
  void list_events(std::size_t count);

  HugeVector<Pending> pending_;
  Buckets buckets_;
  Time time_;
  std::uint32_t changes_ = 0;  ///< Of anchors, since the reset.

  double lap_start_ = 0;
  double windows_per_time_ = 0;
  int open_window_ = -1;  ///< Negative between laps.
  int windows_ = 0;

  std::vector<Event> sorted_ = std::vector<Event>(1);  ///< Ends with an event at never.
  std::size_t sorted_count_ = 0;
  std::size_t next_ = 0;
  std::uint64_t edition_ = 1;
  std::vector<Event> latecomers_;  ///< A heap.

  std::vector<Slot> filed_;
  std::vector<std::uint64_t> keys_;
  std::vector<std::uint64_t> sorted_keys_;
  std::vector<std::uint8_t> small_bins_;
  std::vector<std::uint16_t> bins_;
};

}  // namespace carom::detail
