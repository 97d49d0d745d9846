#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "carom/files.hpp"
#include "carom/world.hpp"
#include "cli/run.hpp"

// A run that saves over its own scene is a leg of a job, and one with checkpoints in another file is a first
// leg. docs/command-line.md has the rules.
namespace carom::cli {

/// Whether the run saves over its scene, in a format that resumes.
bool runs_in_place(const RunOptions& options);
bool is_job(const RunOptions& options);

/// Whether a later leg could go on with this output, as it cannot with a pipe or a device.
bool is_resumable(const std::optional<std::filesystem::path>& output);

/// What one leg takes over from the checkpoint.
struct Job {
  /// The options that define the job, under their own names, and the state of each part that goes on.
  JobState state{};
  bool carried_on = false;
  /// The checkpoint has to name the leg's new files before they exist, or after a kill they would look like
  /// an earlier run's.
  bool claims_files = false;
  std::vector<std::string> notices{};

  /// Empty if that part starts afresh.
  [[nodiscard]] std::string part(const std::string& name) const;
  /// Whether a finished job has anything that a later leg would go on with.
  [[nodiscard]] bool has_options() const;
};

/// Carries on the job that came with the world, or begins one. Refuses a command that would abandon an
/// unfinished job, or replace what an earlier run wrote.
Job plan_job(const RunOptions& options, const World& world, JobState stored);

/// The same protection, for a run that is not in place.
void protect_earlier_outputs(const RunOptions& options, const JobState& stored);

/// Saves the world and the job's state as one file. `finished` says that the leg came to its end.
std::vector<std::string> save_job(const std::filesystem::path& path, const World& world, Job& job,
                                  bool finished);

}  // namespace carom::cli
