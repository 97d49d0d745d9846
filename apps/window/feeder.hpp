#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <thread>

#include "window/simulation.hpp"

namespace carom::window {

/// Serves balls onto the table, or takes the newest off, a few at a time until a chosen number is reached. It
/// keeps its own pace on its own thread, and works while the simulation is paused too.
class Feeder {
 public:
  explicit Feeder(SimulationThread& simulation, Notices& notices);

  /// Sets the number to reach, or with nothing stops the feeder. No ball is served for an earlier number by
  /// a command that is posted to the simulation after this call.
  void aim_for(std::optional<std::size_t> balls);
  /// Nothing once it is reached, or the table is full.
  [[nodiscard]] std::optional<std::size_t> target() const;

 private:
  struct Order;

  std::shared_ptr<Order> order_;  ///< Shared with the commands that are on their way.
  std::jthread thread_;
};

/// Puts a ball like those of the scene at rest at this place, if there is room.
void place_ball(Simulation& simulation, Notices& notices, Vec2 position);

}  // namespace carom::window
