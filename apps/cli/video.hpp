#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "carom/atomic_file.hpp"
#include "carom/picture.hpp"
#include "cli/process.hpp"

namespace carom::cli {

enum class VideoFormat : std::uint8_t { gif, mp4 };

/// Streams frames through ffmpeg into a file, which takes its name in `finish`. Neither program keeps old
/// frames. Every call throws `std::runtime_error` on failure.
class Video {
 public:
  /// MP4 needs an even size. The still tells which colours a GIF's palette must hold.
  Video(const std::filesystem::path& path, VideoFormat format, render::Size size, double frames_per_second,
        const render::Still& first);

  void add(const render::Image& image);
  void finish();

 private:
  [[noreturn]] void blame_ffmpeg(const std::string& ending) const;
  [[noreturn]] void fail(const std::string& cause) const;

  std::filesystem::path path_;
  VideoFormat format_;
  AtomicFile file_;
  std::optional<Process> ffmpeg_;
};

}  // namespace carom::cli
