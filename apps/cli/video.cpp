#include "cli/video.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <vector>

namespace carom::cli {
namespace {

/// An image of every colour that the frames are likely to hold. ffmpeg would otherwise keep all frames in
/// memory, to choose a GIF's palette after the last.
render::Image palette_card(render::Size size, const std::vector<Color>& palette) {
  render::Image image{size, std::vector<std::uint32_t>(static_cast<std::size_t>(size.width) * size.height)};
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    // The repeats keep the two largest areas exact where ffmpeg has to merge colours.
    const Color color = palette[i % 4 < 2 ? i % 4 : 2 + (i / 4 * 2 + i % 2) % (palette.size() - 2)];
    image.pixels[i] =
        0xff000000U | static_cast<std::uint32_t>(color.red << 16 | color.green << 8 | color.blue);
  }
  return image;
}

/// Left to itself, an ffmpeg without libx264 would write MP4 in a poorer code that browsers do not play.
std::string encoder_of(VideoFormat format) { return format == VideoFormat::gif ? "gif" : "libx264"; }

/// Its complaint would not tell: it may stumble on the encoder's options first.
bool ffmpeg_lacks(const std::string& encoder) {
  Process list({"ffmpeg", "-hide_banner", "-encoders"});
  return !list.finish() && list.printed().find("Encoders:") != std::string::npos &&
         list.printed().find(" " + encoder + " ") == std::string::npos;
}

std::vector<std::string> ffmpeg_arguments(VideoFormat format, render::Size size, double frames_per_second,
                                          const std::filesystem::path& path) {
  std::vector<std::string> arguments{"ffmpeg", "-nostdin", "-y"};
  const auto add = [&arguments](const char* option, const std::string& value) {
    arguments.insert(arguments.end(), {option, value});
  };
  add("-loglevel", "error");
  add("-f", "rawvideo");
  add("-pixel_format", std::endian::native == std::endian::little ? "bgr0" : "0rgb");
  add("-video_size", fmt::format("{}x{}", size.width, size.height));
  add("-framerate", fmt::format("{}", frames_per_second));
  add("-i", "pipe:0");
  add("-c:v", encoder_of(format));
  if (format == VideoFormat::gif) {
    add("-filter_complex",
        "split[first][rest];[first]trim=end_frame=1,palettegen[palette];"
        "[rest]trim=start_frame=1,setpts=PTS-STARTPTS[frames];"
        "[frames][palette]paletteuse=dither=none:diff_mode=rectangle");
    add("-f", "gif");
  } else {
    add("-vf", "scale=out_color_matrix=bt709:flags=accurate_rnd+bicubic,format=yuv420p");
    for (const char* option : {"-colorspace", "-color_primaries", "-color_trc"}) add(option, "bt709");
    add("-crf", "18");
    add("-preset", "veryfast");
    add("-movflags", "+faststart");
    add("-f", "mp4");
  }
  arguments.push_back("file:" + path.string());
  return arguments;
}

}  // namespace

Video::Video(const std::filesystem::path& path, VideoFormat format, render::Size size,
             double frames_per_second, const render::Still& first)
    : path_(path), format_(format), file_(path) {
  try {
    ffmpeg_.emplace(ffmpeg_arguments(format, size, frames_per_second, file_.temporary_path()));
  } catch (const std::runtime_error& error) {
    fail(std::string(error.what()) +
         "\nGIF and MP4 need ffmpeg on the PATH (Debian and Ubuntu: apt install ffmpeg); PNG and SVG do not");
  }
  if (format == VideoFormat::gif) add(palette_card(size, first.palette()));
}

void Video::add(const render::Image& image) {
  if (!ffmpeg_->write(std::as_bytes(std::span(image.pixels))))
    blame_ffmpeg(ffmpeg_->finish().value_or("it stopped reading"));
}

void Video::finish() {
  // Any message counts as a failure, since ffmpeg can report a full disk and still exit with status 0.
  const std::optional<std::string> ending = ffmpeg_->finish();
  if (ending || !ffmpeg_->printed().empty()) blame_ffmpeg(ending.value_or(""));
  file_.commit();
}

void Video::blame_ffmpeg(const std::string& ending) const {
  const std::string encoder = encoder_of(format_);
  if (ffmpeg_lacks(encoder)) {
    fail(fmt::format(
        "this ffmpeg lacks the encoder {}\nInstall one that has it (Debian and Ubuntu: apt install "
        "ffmpeg), or write {} instead",
        encoder, format_ == VideoFormat::gif ? ".mp4" : ".gif"));
  }
  std::string last = ffmpeg_->printed();
  last.erase(last.find_last_not_of(" \r\n") + 1);
  last.erase(0, last.size() - std::min<std::size_t>(last.size(), 1000));
  fail(fmt::format("ffmpeg failed, with the encoder {}: {}", encoder, last.empty() ? ending : last));
}

void Video::fail(const std::string& cause) const {
  throw std::runtime_error("cannot write " + path_.string() + ": " + cause);
}

}  // namespace carom::cli
