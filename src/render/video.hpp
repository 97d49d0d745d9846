#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "carom/atomic_file.hpp"
#include "render/moment.hpp"
#include "render/process.hpp"
#include "render/raster.hpp"
#include "render/style.hpp"

namespace carom::render {

enum class VideoFormat : std::uint8_t { gif, mp4 };

/// Streams frames through ffmpeg into a file, which takes its name in `finish`. Neither program keeps old
/// frames. Every call throws `std::runtime_error` on failure.
class Video {
 public:
  /// MP4 needs an even size. The moment and style tell which colours a GIF's palette must hold.
  Video(const std::filesystem::path& path, VideoFormat format, Size size, double frames_per_second,
        const Moment& first, const Style& style);

  void add(const Image& image);
  void finish();

 private:
  [[noreturn]] void fail(const std::string& cause) const;

  std::filesystem::path path_;
  AtomicFile file_;
  std::unique_ptr<Process> ffmpeg_;
};

}  // namespace carom::render
