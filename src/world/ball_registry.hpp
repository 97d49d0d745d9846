#pragma once

#include <cstdint>
#include <optional>

#include "base/column.hpp"
#include "base/species_names.hpp"
#include "carom/world.hpp"
#include "engine/event.hpp"
#include "engine/motion.hpp"

namespace carom::detail {

/// What the physics does not need to know of each slot's ball: its identity and its looks. It takes no
/// memory for balls that look alike and have the ids 0, 1, 2, ...
class BallRegistry {
 public:
  /// Ids rise with the slots.
  void add(BallHandle handle, const Ball& ball);
  void set_looks(Slot slot, const Ball& ball);
  void remove(Slot slot) { generations_.set(slot, 0); }
  void compact();

  [[nodiscard]] BallHandle handle(Slot slot) const { return {id(slot), generations_[slot]}; }
  [[nodiscard]] BallId id(Slot slot) const { return slot + skipped_ids_[slot]; }
  [[nodiscard]] std::optional<Slot> find(BallId wanted) const;
  /// The whole ball, as it is at the present.
  [[nodiscard]] Ball ball(Slot slot, const Motion& motion) const;

  BallId next_id = 0;
  ObstacleId next_obstacle_id = 0;

 private:
  [[nodiscard]] Slot slots() const { return static_cast<Slot>(generations_.size()); }
  void append(BallHandle handle, std::uint32_t species, std::optional<Color> color);

  Column<BallId> skipped_ids_;         ///< The id less the slot.
  Column<std::uint32_t> generations_;  ///< 0 where a ball was removed.
  Column<std::uint32_t> species_;
  Column<std::optional<Color>> colors_;
  SpeciesNames species_names_;
};

}  // namespace carom::detail
