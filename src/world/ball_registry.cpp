#include "world/ball_registry.hpp"

#include <utility>

namespace carom::detail {

void BallRegistry::add(BallHandle handle, const Ball& ball) {
  append(handle, species_names_.number_of(ball.species), ball.color);
}

void BallRegistry::append(BallHandle handle, std::uint32_t species, std::optional<Color> color) {
  skipped_ids_.push_back(handle.id - slots());
  generations_.push_back(handle.generation);
  species_.push_back(species);
  colors_.push_back(color);
}

void BallRegistry::set_looks(Slot slot, const Ball& ball) {
  species_.set(slot, species_names_.number_of(ball.species));
  colors_.set(slot, ball.color);
}

void BallRegistry::compact() {
  BallRegistry kept;
  for (Slot slot = 0; slot < slots(); ++slot) {
    if (generations_[slot] != 0) kept.append(handle(slot), species_[slot], colors_[slot]);
  }
  kept.next_id = next_id;
  kept.next_obstacle_id = next_obstacle_id;
  kept.species_names_ = std::move(species_names_);
  *this = std::move(kept);
}

std::optional<Slot> BallRegistry::find(BallId wanted) const {
  Slot slot = wanted;
  if (slot >= slots() || id(slot) != wanted) {
    slot = 0;
    for (Slot end = slots(); slot < end;) {
      const Slot middle = slot + (end - slot) / 2;
      if (id(middle) < wanted) {
        slot = middle + 1;
      } else {
        end = middle;
      }
    }
  }
  if (slot == slots() || id(slot) != wanted || generations_[slot] == 0) return std::nullopt;
  return slot;
}

Ball BallRegistry::ball(Slot slot, const Motion& motion) const {
  const Path present = motion.present(slot);
  const Body& body = present.body;
  return {.position = body.position,
          .velocity = body.velocity,
          .radius = body.radius,
          .mass = body.mass(),
          .fixed = body.fixed(),
          .color = colors_[slot],
          .species = species_names_.names()[species_[slot]],
          .restitution = motion.inelastic ? motion.grains[slot].restitution : std::nullopt,
          .spin = present.curve.spin};
}

}  // namespace carom::detail
