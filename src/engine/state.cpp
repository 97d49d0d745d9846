#include "engine/state.hpp"

namespace carom::detail {

[[gnu::flatten]] void EngineState::reset(const Layout& layout, Time time) {
  grid.reset(layout, motion.table);
  calendar.reset(motion.slots(), time);
  motion.obstacles.consolidate();
  for (Slot slot = 0; slot < motion.slots(); ++slot)
    calendar[slot].box = grid.box_at(motion.unwrapped_position(slot, time));
  for (Slot slot = 0; slot < motion.slots(); ++slot) {
    if (!motion.bodies[slot].removed()) grid.insert(slot, motion.bodies[slot], calendar[slot].box);
  }
}

void EngineState::insert(Slot slot) {
  const Body& body = motion.bodies[slot];
  grid.admit(body);
  calendar.set_time(motion.now);
  calendar[slot].box = grid.box_at(body.position);
  grid.insert(slot, body, calendar[slot].box);
}

std::vector<Slot> EngineState::erase(Slot slot) {
  grid.erase(slot, motion.bodies[slot], calendar[slot].box);
  calendar.note_change(slot);
  calendar.schedule(slot, never, no_partner);
  motion.forget_meetings(slot);
  return motion.leave_island(slot);
}

std::vector<Slot> EngineState::near(Vec2 point, double distance) const {
  std::vector<Slot> slots;
  return grid.near(point, distance, slots) ? slots : motion.all_balls();
}

}  // namespace carom::detail
