#include "render/video.hpp"

#include <fmt/core.h>

#include <bit>
#include <stdexcept>
#include <system_error>
#include <unordered_set>
#include <vector>

#include "render/coloring.hpp"
#include "render/draw_pool.hpp"

namespace carom::render {
namespace {

/// An image of every colour that the frames are likely to hold. ffmpeg would otherwise keep all frames in
/// memory, to choose a GIF's palette after the last.
Image palette_card(Size size, const Moment& moment, Style style) {
  if (moment.cloth) style.theme = &with_cloth(*style.theme);
  const Theme& theme = *style.theme;
  std::vector<Color> card;
  const auto add_shades = [&card](Color from, Color to, std::size_t steps) {
    for (std::size_t i = 0; i < steps; ++i) {
      card.push_back(mix(from, to, static_cast<double>(i) / static_cast<double>(steps)));
    }
  };
  add_shades(theme.table, theme.text, 12);
  add_shades(theme.text, theme.background, 6);
  add_shades(theme.background, theme.wall, 4);
  add_shades(theme.faint_text, theme.background, 8);
  add_shades(theme.warning, theme.table, 3);
  card.insert(card.end(), {theme.wall, theme.fixed_ball});

  if (moment.cloth) {
    for (const Color ground : {theme.table, theme.wall, PoolBalls::ivory})
      add_shades(PoolBalls::ebony, ground, 9);
    add_shades(PoolBalls::ivory, theme.wall, 4);
  }

  std::unordered_set<std::uint32_t> rims;
  const auto add_obstacle = [&](Color rim) {
    if (!rims.insert(pixel_of(rim)).second) return;
    add_shades(rim, theme.table, 5);
    card.push_back(inside(rim, theme));
  };
  if (moment.piston) add_obstacle(theme.obstacle);
  for (const Obstacle& obstacle : moment.obstacles) {
    if (moment.cloth && obstacle.color) add_obstacle(*obstacle.color);
    add_obstacle(obstacle.color ? visible(*obstacle.color, theme) : theme.obstacle);
  }

  std::vector<Color> inks;
  if (color_scale(style)) {
    for (int i = 0; i < 40; ++i) inks.push_back(ramp_color(theme, i / 39.0));
  } else {
    std::unordered_set<std::uint32_t> seen;
    for (const Color color : ball_colors(moment, style)) {
      if (seen.insert(pixel_of(color)).second) inks.push_back(color);
    }
  }
  for (const Color ink : inks) {
    // For smooth edges and for trails. More shades look no better, and make the file larger.
    add_shades(ink, theme.table, inks.size() <= 40 ? 5 : 2);
    if (moment.cloth && inks.size() <= 16) {
      add_shades(ink, PoolBalls::ivory, 3);
      add_shades(mix(ink, PoolBalls::ivory, 0.3), theme.table, 5);
    }
  }

  Image image{size, std::vector<std::uint32_t>(static_cast<std::size_t>(size.width) * size.height)};
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    // The repeats keep the two largest areas exact where ffmpeg has to merge colours.
    const Color color = i % 4 == 0   ? theme.table
                        : i % 4 == 1 ? theme.background
                                     : card[(i / 4 * 2 + i % 2) % card.size()];
    image.pixels[i] = pixel_of(color);
  }
  return image;
}

std::vector<std::string> ffmpeg_arguments(VideoFormat format, Size size, double frames_per_second,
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

Video::Video(const std::filesystem::path& path, VideoFormat format, Size size, double frames_per_second,
             const Moment& first, const Style& style)
    : path_(path), file_(path) {
  try {
    ffmpeg_ =
        std::make_unique<Process>(ffmpeg_arguments(format, size, frames_per_second, file_.temporary_path()));
  } catch (const std::system_error& error) {
    fail(std::string(error.what()) +
         "\nGIF and MP4 need ffmpeg on the PATH (Debian and Ubuntu: apt install ffmpeg); PNG and SVG do not");
  }
  if (format == VideoFormat::gif) add(palette_card(size, first, style));
}

void Video::add(const Image& image) {
  if (ffmpeg_->write(std::as_bytes(std::span(image.pixels)))) return;
  fail("ffmpeg failed: " + ffmpeg_->finish().value_or("it stopped reading"));
}

void Video::finish() {
  if (const auto complaint = ffmpeg_->finish()) fail("ffmpeg failed: " + *complaint);
  file_.commit();
}

void Video::fail(const std::string& cause) const {
  throw std::runtime_error("cannot write " + path_.string() + ": " + cause);
}

}  // namespace carom::render
