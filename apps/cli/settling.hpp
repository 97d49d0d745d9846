#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "carom/world.hpp"

namespace carom::cli {

/// Tells a settled heap, which never comes to a full rest, from balls that still fall, bounce or slide under
/// gravity. docs/command-line.md has the rule.
class HeapWatch {
 public:
  /// Goes on from the text of `save`, unless that is empty.
  HeapWatch(const World& world, const std::string& saved);

  /// Calls `step` as often as it takes to go that far, but stops with `rest` once the heap has settled.
  StopReason advance(const std::function<StopReason(const Advance&)>& step, const Advance& how_far);
  [[nodiscard]] bool settled() const { return settled_; }
  [[nodiscard]] std::string save() const;

 private:
  struct Mark {
    double time = 0;
    double potential = 0;
    double added = 0;
  };

  bool has_settled();

  const World& world_;
  double gravity_;
  double diameter_ = 0;  ///< The largest, which is the unit of length.
  double weight_ = 0;
  std::uint64_t lap_;
  std::uint64_t next_look_;  ///< A count of the world's collisions.
  bool calm_ = false;
  Mark calm_since_;
  bool settled_ = false;
};

}  // namespace carom::cli
