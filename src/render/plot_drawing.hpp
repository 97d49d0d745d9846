#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "carom/plot.hpp"
#include "render/display_list.hpp"

// A plot as paths and labels, in the coordinates of a `DisplayList`. Unlike a frame it has few shapes, and
// they need joins, dashes and turned text.

namespace carom::render {

using Polyline = std::vector<Vec2>;

/// Polylines with round ends and joins, so that one of a single point is a dot.
struct Path {
  std::vector<Polyline> pieces{};
  Color color{};
  double width = 1;  ///< 0 fills the pieces instead.
  double dash = 0;   ///< The length of a dash and of a gap; 0 for none.
  double opacity = 1;
  bool clipped = false;  ///< To `Drawing::area`.
};

struct Drawing {
  Size size{};
  Color background{};
  std::string title{};
  Rect area{};  ///< Between the axes.
  std::vector<Path> paths{};
  std::vector<Label> labels{};
  Label upright{};  ///< Reads from bottom to top.
};

Drawing draw_plot(const Plot& plot);

void write_svg(std::ostream& output, const Drawing& drawing);

/// The one function of the module carom-png.so.
extern "C" void carom_write_png(std::ostream& output, const Drawing& drawing);

}  // namespace carom::render
