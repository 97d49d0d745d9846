#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "carom/measure.hpp"

namespace carom::validate {

/// What is compared, and the run that it comes from.
struct Subject {
  std::string name{};
  std::string run{};
};

/// One row of a table.
struct Check {
  Subject subject{};
  std::string measured{};
  std::string expected{};
  std::string criterion{};
  bool passed = false;
};

struct Figure {
  double value = 0;
  double error = 0;  ///< One standard error.
};

/// Throws if the meter gave no estimate, or none with an error.
Figure figure_of(const std::optional<Estimate>& estimate, double unit = 1);

/// Passes within 3 error bars, those of both figures combined, if the measured bar is under the share
/// `widest_bar` of the value.
Check agrees(Subject subject, Figure measured, Figure expected, double widest_bar);

/// For a theory that is itself an approximation, good to the share `tolerance`.
Check is_near(Subject subject, double measured, double expected, double tolerance);

/// For a closed form, to the share `tolerance` of it.
Check is_exact(Subject subject, double measured, double expected, double tolerance);

Check equals(Subject subject, std::uint64_t measured, std::uint64_t expected);

/// 1500000 as "1.5 M".
std::string millions(std::uint64_t count);

/// In Markdown, with the columns lined up for a terminal.
std::string table_of(std::span<const Check> checks);

}  // namespace carom::validate
