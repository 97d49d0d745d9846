#include "engine/dynamics.hpp"

#include <span>

namespace carom::detail {

StopReason Dynamics::run(const Slice& slice, Recorder& recorder) {
  slice_ = slice;
  recorder_ = &recorder;
  run_loop();
  return reason_;
}

void Dynamics::predict_all() {
  for (Slot slot = 0; slot < state_.motion.slots(); ++slot) {
    if (state_.motion.bodies[slot].signed_mass > 0) predict(slot);
  }
}

[[gnu::noinline]] bool Dynamics::is_jammed(const Event& event) {
  const Calendar& calendar = state_.calendar;
  if (is_crossing(event.partner) || event.partner == the_transition) return false;
  if (!calendar.is_current(event) || calendar.partner_has_changed(event)) return false;
  recorder_->jammed = find_jam(state_.motion, event, state_.grid.layout().reach.largest_radius(),
                               [&](Vec2 point, double distance) { return state_.near(point, distance); });
  if (recorder_->jammed.empty()) return false;
  state_.motion.now = event.time;
  return true;
}

template <class Paths>
void PlainDynamics<Paths>::run_loop() {
  run_events(state_.calendar, *this);
}

template <class Paths>
void PlainDynamics<Paths>::predict(Slot slot) {
  const Motion& motion = state_.motion;
  const Grid& grid = state_.grid;
  const Table& table = motion.table;
  const Body& body = motion.bodies[slot];
  if (body.removed()) return;
  const auto& path = Paths::of(motion, slot);
  const Time now = state_.calendar.time();
  const double age = now - body.time;
  const Box box = state_.calendar[slot].box;

  const Exit exit = grid.exit(path, box, age);
  Event first{after(body.time, exit.delay), slot, exit.crossing};
  const std::size_t count = grid.collect(slot, body, box, candidates_);
  state_.tuner.note_search(count, grid.is_large(body));
  const Vec2 here = path.position_at(now);
  for (const Slot candidate : std::span(candidates_.data(), count)) {
    if (candidate == slot) continue;
    const auto& other = Paths::of(motion, candidate);
    const auto try_image = [&](Vec2 image) {
      if (motion.have_just_met(slot, candidate) &&
          image == nearest_image(motion.bodies[candidate].position - body.position, table))
        return;
      first.consider(contact_time(path, other, image, table), candidate);
    };
    for_each_image(other.position_at(now) - here, table, try_image, grid.image_range());
  }
  if (exit.near_wall && !body.fixed()) first = first_with_walls(motion, path, first);
  first = Paths::first_own_event(motion, path, first);
  if (motion.has_obstacles()) first = first_with_obstacles(motion, path, age, first, state_.tuner);
  state_.calendar.schedule_prediction(first);
}

template class PlainDynamics<StraightPaths>;
template class PlainDynamics<CurvedPaths>;

}  // namespace carom::detail
