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

std::optional<Resolution> ForecastState::resolve_contacts(const Neighbourhood& neighbourhood,
                                                          const Event& event) {
  if (traces == nullptr) return detail::resolve_contacts(motion, neighbourhood, event);

  // Three bodies meet by chance in any large gas. More could reach beyond the halo, or be jammed.
  motion.now = event.time;
  Cluster cluster(motion, neighbourhood, event);
  cluster.grow([&](const Link&) { return cluster.links.size() <= 2; });
  if (cluster.links.size() > 2 || (cluster.links.size() == 2 && cluster.nodes.size() == 1))
    return std::nullopt;
  std::vector<Body> before;
  before.reserve(cluster.nodes.size());
  for (const Cluster::Node& node : cluster.nodes) before.push_back(motion.bodies[node.slot]);

  const auto collapses = [&](const Cluster::Node& node) { return motion.may_collapse({{}, node.slot}); };
  if (std::any_of(cluster.nodes.begin(), cluster.nodes.end(), collapses)) return std::nullopt;
  Resolution resolution = detail::resolve_contacts(motion, neighbourhood, event);
  if (traces->events != nullptr && resolution.happenings.size() > 1) return std::nullopt;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (is_among(cluster.nodes[i].slot, resolution.moved))
      traces->note(cluster.nodes[i].slot, before[i], event.time.high);
  }
  // The tile that owns the first collision records them all, in their order.
  const Event first = resolution.happenings.at(0).event;
  if (!(*traces)[motion.bodies[first.ball].fixed() ? first.partner : first.ball].owned()) {
    resolution.happenings.clear();
  } else if (traces->events != nullptr) {
    traces->events->push_back(first);
  }
  return resolution;
}

bool ForecastState::may_touch_more(Vec2 position, double radius, Box box, Time now) {
  const std::size_t count = grid.has_large() ? grid.append_large(box, large_, 0) : 0;
  return std::any_of(large_.data(), large_.data() + count,
                     [&](Slot other) { return may_touch(position, radius, other, now); }) ||
         motion.may_touch_surface(position, radius, now, no_partner);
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
