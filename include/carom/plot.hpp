#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace carom::render {

struct PlotPoint {
  double x = 0;
  double y = 0;
  double error = 0;  ///< Of y, either way.
};

enum class Mark : std::uint8_t {
  points,  ///< With error bars.
  line,    ///< In a band as wide as the errors.
  steps,   ///< A histogram: each x is the middle of its bin.
  theory,  ///< A dashed line. Where there are several, each takes the colour of the series before it.
};

/// Points that an axis cannot show (not finite, or not positive on a log axis) are left out, and break a
/// line.
struct Series {
  std::string name{};  ///< For the legend; without one, the series is not listed.
  Mark mark = Mark::points;
  std::vector<PlotPoint> points{};
};

struct Axis {
  std::string label{};
  bool log = false;
  std::optional<double> min{};  ///< By default the axis holds every series.
  std::optional<double> max{};
};

/// All text is plain UTF-8, with no markup.
struct Plot {
  std::string title{};
  std::string subtitle{};
  Axis x{};
  Axis y{};
  std::vector<Series> series{};
};

/// A function sampled finely enough to look smooth, on a log axis too if `from` is positive.
Series theory_curve(std::string name, double from, double to, const std::function<double(double)>& function);

/// Throws what `write_plot` would for this kind of file, so that a long run can fail before it starts.
void check_plot_format(const std::filesystem::path& path);

/// Writes FILE.svg or FILE.png, whole or not at all. PNG needs the module carom-png.so beside the
/// running program, as it is beside `carom`. Only that module links cairo, so a program runs without it.
void write_plot(const std::filesystem::path& path, const Plot& plot);

/// Whether the file starts as those of `write_plot` do. One that an editor has saved no longer does.
bool is_plot(const std::filesystem::path& path);

}  // namespace carom::render
