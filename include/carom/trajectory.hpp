#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "carom/world.hpp"

namespace carom {

/// Streams frames of a world to a file that other programs read. The extension chooses the format:
/// .xyz or .extxyz, .gsd, .lammpstrj or .dump, or .csv. docs/files.md describes them.
///
///     carom::TrajectoryWriter trajectory("gas.gsd");
///     carom::advance_with_frames(world, {.until = 10},
///                                {.every = 0.1, .on_frame = [&] { trajectory.write(world); }});
class TrajectoryWriter {
 public:
  /// Throws `Error` for another extension, and `std::system_error` if the place cannot be written.
  /// An earlier file stays until the first frame is whole.
  ///
  /// With the text of `save`, it goes on with that file instead, and throws `Error` unless the file still
  /// starts as it did then. What came later is cut off by the first `write` or `save`.
  explicit TrajectoryWriter(const std::filesystem::path& path, std::string_view saved = {});
  TrajectoryWriter(const TrajectoryWriter&) = delete;
  TrajectoryWriter& operator=(const TrajectoryWriter&) = delete;
  ~TrajectoryWriter();

  /// Adds the world as it is now; readers see the frame at once. If the disk refuses, it throws
  /// `std::system_error` and the file keeps its earlier frames.
  void write(const World& world);
  [[nodiscard]] std::uint64_t frames() const;
  /// The time of the last frame.
  [[nodiscard]] std::optional<double> last_time() const;
  /// Puts the frames so far on the disk, and gives what it takes to go on from here. Keep it with a save of
  /// the world, as in a `JobState`. Throws `Error` for a pipe or a device.
  std::string save();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The double nearest to the first whole multiple of `every` after `time`. `every` counts as the decimal
/// number that it prints as, so three times 0.1 is 0.3. Nothing, once the clock cannot tell multiples apart.
std::optional<double> next_frame_time(double every, double time);

struct Frames {
  double every = 0;                  ///< The simulated time between frames.
  std::function<void()> on_frame{};  ///< Called with the world at a frame's time, after any collisions at it.
  std::optional<double> last{};      ///< The time of an earlier call's last frame; else the start is a frame.
  std::function<Outcome(const Advance&)> advance{};  ///< In the place of the world's own, such as a meter's.
};

/// Does what `world.advance(how_far)` would, to the same end and with the same counts, but halts for a frame
/// at each `next_frame_time`.
///
/// With no `until`, a run ends at its last event and must not be carried past that to a frame, so a copy of
/// the world goes ahead. That doubles the time and the memory, except for elastic balls on straight paths
/// between still walls, whose collisions never run out.
Outcome advance_with_frames(World& world, const Advance& how_far, const Frames& frames);

}  // namespace carom
