#include "cli/recorders.hpp"

#include <fmt/format.h>

#include <system_error>

#include "carom/error.hpp"
#include "cli/console.hpp"

namespace carom::cli {
namespace {

template <class Writer>
std::unique_ptr<Writer> open_writer(const std::optional<std::filesystem::path>& path,
                                    const std::string& saved) {
  try {
    return path ? std::make_unique<Writer>(*path, saved) : nullptr;
  } catch (const Error& error) {
    if (saved.empty()) throw;
    throw Error(
        fmt::format("{}\nPut the job's file back, or go on in a new file under another name", error.what()));
  }
}

}  // namespace

Recorders::Recorders(const RunOptions& options, Job* job)
    : options_(options),
      job_(job),
      log_of_job_(job != nullptr && is_resumable(options.events)),
      trajectory_of_job_(job != nullptr && is_resumable(options.trajectory)),
      log_(open_writer<EventLog>(options.events, log_of_job_ ? job->part("log") : "")),
      trajectory_(
          open_writer<TrajectoryWriter>(options.trajectory, trajectory_of_job_ ? job->part("frames") : "")) {}

void Recorders::log(std::span<const Collision> batch) {
  try {
    if (log_) log_->write(batch);
  } catch (const std::system_error& error) {
    log_.reset();  // On a full disk, this makes room for the save.
    give_up("log", log_of_job_, error);
  }
}

void Recorders::write_frame(const World& world) {
  try {
    if (trajectory_) trajectory_->write(world);
  } catch (const std::exception& error) {
    trajectory_.reset();
    give_up("trajectory", trajectory_of_job_, error);
  }
}

void Recorders::mark() {
  if (log_ && log_of_job_) job_->state["log"] = log_->save();
  if (trajectory_ && trajectory_of_job_) job_->state["frames"] = trajectory_->save();
}

std::vector<std::string> Recorders::close() {
  std::vector<std::string> files;
  try {
    if (log_ && options_.events) {
      log_->commit();
      files.push_back(options_.events->string());
    }
  } catch (const std::system_error& error) {
    log_.reset();
    print_error(error.what());
    failed_ = true;
    job_broken_ |= log_of_job_;
  }
  if (trajectory_ && options_.trajectory) {
    files.push_back(
        fmt::format("{} ({})", options_.trajectory->string(), counted(trajectory_->frames(), "frame")));
  }
  return files;
}

void Recorders::give_up(std::string_view output, bool of_job, const std::exception& error) {
  const auto* from_system = dynamic_cast<const std::system_error*>(&error);
  const bool broken_pipe = from_system != nullptr && from_system->code() == std::errc::broken_pipe;
  failed_ = true;
  job_broken_ |= of_job;
  reader_left_ = broken_pipe && !options_.save && !log_ && !trajectory_;
  print_error(error.what() + (must_stop() ? "" : fmt::format("; the run goes on without the {}", output)));
}

}  // namespace carom::cli
