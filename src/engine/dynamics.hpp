#pragma once

#include <cstdint>
#include <vector>

#include "engine/contact/jam.hpp"
#include "engine/event_loop.hpp"
#include "engine/paths.hpp"
#include "engine/recorder.hpp"
#include "engine/state.hpp"

namespace carom::detail {

/// Where one run of the event loop ends: at the first of these.
struct Slice {
  double until = infinity;
  std::uint64_t last_collision = 0;  ///< As the motion counts.
  std::uint64_t last_work = 0;       ///< As the tuner counts. The run is then `interrupted`.
};

/// The steps of the event loop for a table of balls, as far as they are the same on any kind of path.
class Dynamics {
 public:
  explicit Dynamics(EngineState& state) : state_(state) {}
  Dynamics(const Dynamics&) = delete;
  Dynamics& operator=(const Dynamics&) = delete;
  virtual ~Dynamics() = default;

  StopReason run(const Slice& slice, Recorder& recorder);

  /// After `EngineState::reset`.
  virtual void predict_all();
  /// After `EngineState::insert`, and before `EngineState::erase`.
  virtual void insert(Slot slot) { predict(slot); }
  virtual void erase(Slot /*slot*/) {}

  const Event* next_event() {
    const Motion& motion = state_.motion;
    if (motion.collisions == slice_.last_collision) return stop(StopReason::collisions);
    if (state_.tuner.work() >= slice_.last_work) return stop(StopReason::interrupted);
    const Event* event = state_.calendar.first();
    if (event == nullptr) return stop(StopReason::no_more_collisions);
    if (event->time.high > slice_.until) return stop(StopReason::time);
    if (event->time.high > state_.horizon.time()) return stop(StopReason::no_collision_found);
    if (motion.collisions == next_jam_check(motion.collisions) && is_jammed(*event)) [[unlikely]] {
      return stop(StopReason::jammed);
    }
    return event;
  }

  virtual void predict(Slot slot) = 0;
  void predict_pair(Slot one, Slot other) {
    predict(one);
    predict(other);
  }

  void cross(const Event& event) {
    Box& box = state_.calendar[event.ball].box;
    const Box left = box;
    box = state_.grid.next_box(left, event.partner);
    predict(event.ball);  // First, or the search would wait for the stores of the move.
    state_.grid.move(event.ball, state_.motion.bodies[event.ball], left, box);
    state_.tuner.note_crossings(1);
    state_.horizon.watch(state_.motion, event.ball, state_.calendar.time());
  }

 protected:
  /// Calls `run_events` with the most derived type.
  virtual void run_loop() = 0;

  EngineState& state_;
  Slice slice_;
  Recorder* recorder_ = nullptr;
  std::vector<Slot> candidates_;

 private:
  const Event* stop(StopReason reason) {
    reason_ = reason;
    return nullptr;
  }
  bool is_jammed(const Event& event);

  StopReason reason_ = StopReason::time;
};

/// The rest of those steps, with no tricks, for `StraightPaths` or `CurvedPaths`.
template <class Paths>
class PlainDynamics : public Dynamics {
 public:
  using Dynamics::Dynamics;

  [[gnu::noinline]] void predict(Slot slot) override;

  void resolve(const Event& event) {
    const Event ordered = event.ordered();
    recorder_->record(state_.motion, ordered, move_anchors(ordered));
    if (is_pocket(event.partner)) [[unlikely]] {
      state_.erase(event.ball);
      state_.motion.remove(event.ball);
      recorder_->pocketed.push_back(event.ball);
    }
  }

 protected:
  void run_loop() override;

  Effect move_anchors(const Event& event) {
    const Effect effect = Paths::resolve(state_.motion, event);
    for (const Slot slot : {event.ball, event.other_ball()}) {
      if (!state_.motion.bodies[slot].fixed()) state_.calendar.note_change(slot);
    }
    state_.horizon.reset();
    return effect;
  }
};

extern template class PlainDynamics<StraightPaths>;
extern template class PlainDynamics<CurvedPaths>;

// Parts of a prediction, for a `Body` or a `Path`. Each gives the earlier of `event` and what it finds.

template <class AnyPath>
Event first_with_walls(const Motion& motion, const AnyPath& path, Event event) {
#pragma GCC unroll 4
  for (const Wall wall : all_walls)
    event.consider(contact_time(path, wall, {}, motion.table), as_partner(wall));
  return event;
}

/// The piston too. `age` is the time since the ball's anchor.
template <class AnyPath>
Event first_with_obstacles(const Motion& motion, const AnyPath& path, double age, Event event, Tuner& tuner) {
  if (motion.bodies[event.ball].fixed()) return event;
  if (motion.piston) event.consider(contact_time(path, *motion.piston, {}, motion.table), the_piston);
  return motion.obstacles.first_contact(path, age, event, &tuner);
}

}  // namespace carom::detail
