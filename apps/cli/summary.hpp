#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "carom/world.hpp"

namespace carom::cli {

/// What there is to say about a run, beyond what its world now holds.
struct Summary {
  std::string name{};  ///< Of the scene.
  double time_initial = 0;
  double energy_initial = 0;
  Vec2 momentum_initial{};
  double energy_lost_initial = 0;  ///< Before this run, as is the next.
  double piston_work_initial = 0;
  std::map<BallId, std::string> species{};  ///< See `species_at_risk`.
  bool default_limit = false;               ///< The user did not say where to stop.
  std::string job_began{};                  ///< The time at which it did, if this run carried on a job.
  Outcome outcome{};
  double run_seconds = 0;
  /// Further labels with their text or, for JSON, keys with their values.
  std::vector<std::pair<std::string, std::string>> measured{};
  std::vector<std::string> notices{};
  std::vector<std::string> files{};  ///< Those written.
};

/// The species of the balls that pockets could take, by which people know them.
std::map<BallId, std::string> species_at_risk(const World& world);

/// For a person.
std::string summary_text(const Summary& summary, const World& world);
/// One JSON object, for a program.
std::string summary_json(const Summary& summary, const World& world);

/// One line of a summary.
std::string labelled(std::string_view label, std::string_view value);

/// As JSON. It has no infinity, so that becomes null.
std::string json(double number);
std::string json(std::string_view text);

/// Names the balls of a jam, and the remedy.
std::string jam_message(const Outcome& outcome, const World& world);

}  // namespace carom::cli
