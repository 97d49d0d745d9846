#include "engine/simd/forecast_state.hpp"

namespace carom::detail {
namespace {

/// Crossings must be rare, as they are where balls nearly fill their boxes, and blocks must seldom overflow.
bool blocks_pay(const Layout& layout) {
  return layout.mean_diameter > 0.55 * layout.x.side && layout.zoom < 1.17;
}

}  // namespace

ForecastState::ForecastState(EngineState& state, const Tuning& tuning, Traces* tile_traces)
    : motion(state.motion),
      calendar(state.calendar),
      grid(state.grid),
      tuner(state.tuner),
      horizon(state.horizon),
      traces(tile_traces),
      period(Period::of(state.motion.table)),
      prefetch_from_(tuning.prefetch_from),
      wants_blocks_(tuning.blocks) {}

void ForecastState::reset() {
  const Layout& layout = grid.layout();
  work_at_renewal_ = tuner.work();
  coarse_paths.reset(motion, grid, calendar.time());
  blocks.clear();
  if (motion.slots() <= Blocks::most_slots && wants_blocks_.value_or(blocks_pay(layout)))
    blocks.reset({layout.x.cells, layout.y.cells}, grid.cells());
}

void ForecastState::insert(Slot slot) {
  const Body& body = motion.bodies[slot];
  coarse_paths.resize(motion.slots());
  coarse_paths.update(slot, body);
  if (slot >= Blocks::most_slots) blocks.clear();
  if (blocks.kept() && grid.is_ordinary(body)) blocks.insert(place(calendar[slot].box), slot);
}

void ForecastState::erase(Slot slot) {
  if (blocks.kept() && grid.is_ordinary(motion.bodies[slot])) blocks.erase(place(calendar[slot].box), slot);
}

bool ForecastState::renew_coarse_paths(Time time) {
  if (tuner.work() < work_at_renewal_ + 4 * motion.balls) return false;
  work_at_renewal_ = tuner.work();
  coarse_paths.reset(motion, grid, time);
  return time.high < coarse_paths.expiry();
}

Event ForecastState::first_with_ball(const Body& body, Event event, Slot other, Time now) const {
  const Body& second = motion.bodies[other];
  const Vec2 image = nearest_image(second.position_at(now) - body.position_at(now), motion.table);
  event.consider(contact_time(body, second, image, motion.table), other);
  return event;
}

Event ForecastState::first_with_large(const Body& body, Event event, Box box, Time now) {
  const std::size_t count = grid.append_large(box, large_, 0);
  for (std::size_t i = 0; i < count; ++i) event = first_with_ball(body, event, large_[i], now);
  return event;
}

[[gnu::flatten]] Event first_with_walls_plainly(const Motion& motion, const Body& body, Event event) {
  return first_with_walls(motion, body, event);
}

Event first_with_obstacles_plainly(const Motion& motion, const Body& body, double age, Event event,
                                   Tuner& tuner) {
  return first_with_obstacles(motion, body, age, event, tuner);
}

}  // namespace carom::detail
