#include "cli/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <system_error>

#include "carom/error.hpp"
#include "carom/trajectory.hpp"
#include "cli/console.hpp"
#include "cli/event_log.hpp"
#include "cli/outputs.hpp"
#include "cli/progress.hpp"
#include "cli/run_limits.hpp"
#include "cli/settling.hpp"
#include "cli/signals.hpp"
#include "cli/stops.hpp"
#include "cli/summary.hpp"

namespace carom::cli {
namespace {

void check_files(const RunOptions& options) {
  if (options.checkpoint && !options.save)
    throw Error("--checkpoint needs --save FILE.carom or FILE.json to write to");
  if (options.trajectory && !options.every)
    throw Error("--trajectory needs --every DT, the time between frames");
  if (options.every && !options.trajectory) throw Error("--every needs --trajectory FILE to write to");
  std::vector<Output> outputs;
  if (options.save) outputs.push_back({"--save", *options.save, scene_extensions(), true});
  if (options.events) outputs.push_back({"--events", *options.events, {".csv", ""}});
  if (options.trajectory) {
    outputs.push_back(
        {"--trajectory", *options.trajectory, {".xyz", ".extxyz", ".gsd", ".lammpstrj", ".dump", ".csv"}});
  }
  check_measure_options(options.measure, outputs);
  check_outputs(outputs, input_file(options.input));
}

/// A run that saves over its scene cannot be repeated, so the frames of its earlier legs would be gone for
/// good.
void protect_earlier_frames(const RunOptions& options, const WorldInput& input) {
  const auto scene = input_file(options.input);
  std::error_code ignored;
  if (options.trajectory && options.save && scene && input.world.time() > 0 &&
      std::filesystem::equivalent(*scene, *options.save, ignored) &&
      std::filesystem::is_regular_file(*options.trajectory, ignored)) {
    throw Error(
        fmt::format("--trajectory {} exists, and may hold the frames up to time {}; give this leg of "
                    "the run a file of its own, or delete that one",
                    options.trajectory->string(), input.world.time()));
  }
}

/// The world, with the edits that the options ask for.
World prepared(const RunOptions& options, World world) {
  if (options.restitution) world.set_restitution(*options.restitution);
  if (options.wall_restitution) world.set_wall_restitution(*options.wall_restitution);
  try {
    if (options.temperature) world.set_temperature(*options.temperature);
  } catch (const Error& error) {
    throw Error(std::string("--temperature: ") + error.what());
  }
  if (options.reverse) world.reverse_velocities();
  return world;
}

/// One run, with all that goes on beside the simulation. An output that fails is reported and given up;
/// the run and the other outputs go on.
class Run {
 public:
  Run(const RunOptions& options, WorldInput input)
      : options_(options),
        world_(prepared(options, std::move(input.world))),
        limits_(limits_of(options, input.name, input.preset, world_)),
        summary_{.name = std::move(input.name),
                 .time_initial = world_.time(),
                 .energy_initial = world_.energy(),
                 .momentum_initial = world_.momentum(),
                 .energy_lost_initial = world_.energy_lost(),
                 .energy_added_initial = world_.energy_added(),
                 .piston_work_initial = world_.piston_work(),
                 .species = species_at_risk(world_),
                 .default_limit = !options.until && !options.collisions,
                 .notices = std::move(input.notices)} {}

  Status execute() {
    meter_ = start_meter(options_.measure, world_, limits_.until);
    if (options_.events) log_ = std::make_unique<EventLog>(*options_.events);
    if (options_.trajectory && options_.every) open_trajectory(*options_.trajectory, *options_.every);
    const CleanStop stop;  // Not sooner: opening a pipe waits for its reader.
    simulate(stop);
    if (options_.events && log_) attempt([&] { commit_log(*options_.events); });
    if (options_.trajectory && trajectory_) close_trajectory(*options_.trajectory);
    if (options_.save) attempt([&] { save(*options_.save); });
    if (meter_) attempt([&] { report(meter_->results()); });

    const StopReason reason = summary_.outcome.stop_reason;
    if (reason == StopReason::collisions && options_.until_rest && !options_.collisions) {
      notice(fmt::format("{}: still moving after {}, and may never rest; to wait longer, add --collisions",
                         summary_.name, counted(limits_.collisions.value_or(0), "collision")));
    }
    if (summary_.in_heap) {
      notice(summary_.name +
             ": the balls have settled into a heap, which keeps a tiny jitter and never stands quite still");
    }
    if (reason == StopReason::jammed) print_error(summary_.name + ": " + jam_message(summary_.outcome));
    print(options_.json ? summary_json(summary_, world_) : summary_text(summary_, world_));
    if (failed_) return Status::failed;
    if (reason == StopReason::jammed) return Status::jammed;
    return reason == StopReason::interrupted ? Status::interrupted : Status::done;
  }

 private:
  void simulate(const CleanStop& stop) {
    ProgressBar bar;
    const std::uint64_t collisions_before = world_.collisions();
    Advance advance = limits_;
    advance.threads = options_.threads;
    if (log_)
      advance.on_collisions = [this](std::span<const Collision> batch) { aside([&] { log(batch); }); };
    advance.keep_going = [&] {
      if (stop.requested() || reader_left_) return false;
      if (bar.due()) aside([&] { draw(bar, world_.collisions() - collisions_before); });
      if (options_.checkpoint && seconds_since(last_checkpoint_) >= *options_.checkpoint) {
        aside([&] { checkpoint(); });
      }
      return true;
    };
    std::optional<Stops> frames;
    if (trajectory_) {
      frames = {.next = [this] { return next_frame_; },
                .visit = [this] { aside([this] { write_frame(); }); },
                .endless = collides_for_ever(world_)};
      write_frame();
    }
    const Advancer advancer = [this](const Advance& leg) {
      return meter_ ? meter_->advance(leg) : world_.advance(leg);
    };
    const Clock::time_point start = last_checkpoint_ = Clock::now();
    const Advancer with_stops = [&](const Advance& leg) {
      return frames ? advance_with_stops(world_, advancer, leg, *frames) : advancer(leg);
    };
    Settling end = options_.until_rest && world_.gravity() != Vec2{}
                       ? advance_until_settled(world_, with_stops, advance)
                       : Settling{with_stops(advance)};
    summary_.outcome = std::move(end.outcome);
    summary_.in_heap = end.in_heap;
    summary_.run_seconds += seconds_since(start);
  }

  /// Does work that is no part of the simulation, with its stopwatch stopped.
  void aside(const auto& work) {
    const Clock::time_point start = Clock::now();
    work();
    summary_.run_seconds -= seconds_since(start);
  }

  void draw(const ProgressBar& bar, std::uint64_t collisions) const {
    double done = 0;
    if (const auto& until = limits_.until)
      done = (world_.time() - summary_.time_initial) / (*until - summary_.time_initial);
    if (const std::uint64_t most = limits_.collisions.value_or(unlimited); most != unlimited) {
      done = std::max(static_cast<double>(collisions) / static_cast<double>(most), done);
    }
    bar.draw(done, fmt::format("time {:<7.5g}  {}", world_.time(), counted(collisions, "collision")));
  }

  void log(std::span<const Collision> batch) {
    try {
      if (log_) log_->write(batch);
    } catch (const std::system_error& error) {
      log_.reset();  // On a full disk, this makes room for the save.
      give_up("log", error, error.code() == std::errc::broken_pipe);
    }
  }

  void open_trajectory(const std::filesystem::path& path, double every) {
    const double end = limits_.until.value_or(world_.time());
    if (end > 0 && every < end && !next_multiple(every, end - every)) {
      throw Error(
          fmt::format("--every {} is too short for the clock to tell frames apart at time {}", every, end));
    }
    trajectory_ = std::make_unique<TrajectoryWriter>(path);
  }

  void write_frame() {
    next_frame_.reset();
    try {
      trajectory_->write(world_);
      if (options_.every) next_frame_ = next_multiple(*options_.every, world_.time());
    } catch (const std::exception& error) {
      const auto* from_system = dynamic_cast<const std::system_error*>(&error);
      trajectory_.reset();
      give_up("trajectory", error, from_system != nullptr && from_system->code() == std::errc::broken_pipe);
    }
  }

  void close_trajectory(const std::filesystem::path& path) {
    summary_.files.push_back(fmt::format("{} ({})", path.string(), counted(trajectory_->frames(), "frame")));
    trajectory_.reset();
  }

  void give_up(std::string_view output, const std::exception& error, bool broken_pipe) {
    failed_ = true;
    reader_left_ = broken_pipe && !options_.save && !log_ && !trajectory_;
    print_error(error.what() + (reader_left_ ? "" : fmt::format("; the run goes on without the {}", output)));
  }

  void checkpoint() {
    try {
      if (options_.save) save_world(*options_.save, world_);
      checkpoints_fail_ = false;
    } catch (const std::exception& error) {
      if (!checkpoints_fail_)
        notice(fmt::format("a checkpoint failed, and the run goes on: {}", error.what()));
      checkpoints_fail_ = true;
    }
    last_checkpoint_ = Clock::now();
  }

  void save(const std::filesystem::path& path) {
    for (const std::string& lost : save_world(path, world_)) notice(lost);
    summary_.files.push_back(path.string() +
                             (is_csv(path) ? " (run it with " + table_arguments(world_.table()) + ")" : ""));
  }

  void commit_log(const std::filesystem::path& path) {
    const std::unique_ptr<EventLog> log = std::move(log_);
    log->commit();
    summary_.files.push_back(path.string());
  }

  void report(const Measurements& results) {
    for (const std::string& note : results.notes) notice(note);
    summary_.measured = (options_.json ? measurement_fields : measurement_lines)(options_.measure, results);
    write_results(options_.measure, results, summary_.name, summary_.files);
  }

  void attempt(const auto& write) {
    try {
      write();
    } catch (const std::exception& error) {
      print_error(error.what());
      failed_ = true;
    }
  }

  void notice(std::string message) {
    print_notice(message);
    summary_.notices.push_back(std::move(message));
  }

  const RunOptions& options_;
  World world_;
  Advance limits_;
  Summary summary_;
  std::optional<Meter> meter_;
  std::unique_ptr<EventLog> log_;
  std::unique_ptr<TrajectoryWriter> trajectory_;
  std::optional<double> next_frame_;
  Clock::time_point last_checkpoint_;
  bool checkpoints_fail_ = false;
  bool reader_left_ = false;  ///< Of a pipe, as `head` does, and nothing else is to be written.
  bool failed_ = false;
};

}  // namespace

Status run(const RunOptions& options) {
  check_files(options);
  WorldInput input = load_world_input(options.input);
  protect_earlier_frames(options, input);
  return Run(options, std::move(input)).execute();
}

}  // namespace carom::cli
