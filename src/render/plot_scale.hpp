#pragma once

#include <span>
#include <string>
#include <vector>

#include "carom/plot.hpp"

namespace carom::render {

struct Tick {
  double value = 0;
  std::string label{};  ///< None on a minor tick.
};

/// The range and ticks of an axis.
struct Scale {
  bool log = false;
  double min = 0;
  double max = 1;
  std::vector<Tick> ticks{};

  /// 0 at `min` and 1 at `max`. What lies far beyond, as 0 does on a log axis, is brought nearer.
  [[nodiscard]] double share(double value) const;
};

bool can_show(const Axis& axis, double value);

/// A scale for those of the values that the axis can show, with about `most_labels` labels at most.
Scale fit_scale(const Axis& axis, std::span<const double> values, int most_labels);

}  // namespace carom::render
