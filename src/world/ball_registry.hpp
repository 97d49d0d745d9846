#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "base/ball_parts.hpp"
#include "base/column.hpp"
#include "carom/world.hpp"
#include "engine/event.hpp"
#include "engine/motion.hpp"

namespace carom::detail {

/// What the physics does not need to know of each slot's ball: its identity, and the fields that
/// `ball_fields` calls carried. The ids 0, 1, 2, ... take no memory, nor does a field that all balls share.
class BallRegistry {
 public:
  /// Ids rise with the slots.
  void add(BallHandle handle, const Ball& ball);
  void set_carried(Slot slot, const Ball& ball);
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
  /// In two halves, since a colour or a name needs only the lower.
  struct WordColumn {
    Column<std::uint32_t> low;
    Column<std::uint32_t> high;
  };
  static constexpr auto carried_parts =
      static_cast<std::size_t>(std::count_if(ball_parts.begin(), ball_parts.end(), [](const BallPart& part) {
        return part.role == FieldRole::carried;
      }));

  [[nodiscard]] Slot slots() const { return static_cast<Slot>(generations_.size()); }
  void read_carried(Slot slot, Ball& ball) const;

  Column<BallId> skipped_ids_;         ///< The id less the slot.
  Column<std::uint32_t> generations_;  ///< 0 where a ball was removed.
  std::array<WordColumn, carried_parts> carried_;
  SpeciesNames species_names_;
};

}  // namespace carom::detail
