#include "validate/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <utility>
#include <vector>

#include "carom/text.hpp"

namespace carom::validate {
namespace {

/// With two digits of the error in brackets, as in 6.9011(24).
std::string text_of(Figure figure) {
  if (!(figure.error > 0)) return fmt::format("{:#.7g}", figure.value);
  // From 0.995 of a power of ten, the error rounds up to it.
  const int decimals = std::max(1 - static_cast<int>(std::floor(std::log10(figure.error / 0.995))), 0);
  return fmt::format("{:.{}f}({:.0f})", figure.value, decimals, figure.error * std::pow(10.0, decimals));
}

std::size_t characters(const std::string& text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; }));
}

}  // namespace

Figure figure_of(const std::optional<Estimate>& estimate, double unit) {
  if (!estimate || !estimate->error) throw std::runtime_error("a run gave no estimate with an error bar");
  return {estimate->value / unit, *estimate->error / unit};
}

Check agrees(Subject subject, Figure measured, Figure expected, double widest_bar) {
  const double bars = (measured.value - expected.value) / std::hypot(measured.error, expected.error);
  const double bar = measured.error / std::abs(measured.value);
  return {std::move(subject), text_of(measured), text_of(expected),
          fmt::format("{:+.1f} bars (3); bar {:.3f}% ({:.2g}%)", bars, 100 * bar, 100 * widest_bar),
          std::abs(bars) <= 3 && bar < widest_bar};
}

Check is_near(Subject subject, double measured, double expected, double tolerance) {
  const double off = measured / expected - 1;
  return {std::move(subject), fmt::format("{:#.4g}", measured), fmt::format("{:#.4g}", expected),
          fmt::format("{:+.2f}% ({:g}%)", 100 * off, 100 * tolerance), std::abs(off) <= tolerance};
}

Check is_exact(Subject subject, double measured, double expected, double tolerance) {
  return {std::move(subject), fmt::format("{:.8g}", measured), fmt::format("{:.8g}", expected),
          fmt::format("within {:g} of it", tolerance), std::abs(measured / expected - 1) <= tolerance};
}

Check equals(Subject subject, std::uint64_t measured, std::uint64_t expected) {
  return {std::move(subject), grouped(measured), grouped(expected), "exact", measured == expected};
}

std::string millions(std::uint64_t count) {
  return fmt::format("{:.3g} M", static_cast<double>(count) / 1e6);
}

std::string table_of(std::span<const Check> checks) {
  using Row = std::array<std::string, 6>;
  std::vector<Row> rows{{"Figure", "Run", "carom", "Reference", "Test (limit)", "Result"}, {}};
  for (const Check& check : checks) {
    rows.push_back({check.subject.name, check.subject.run, check.measured, check.expected, check.criterion,
                    check.passed ? "pass" : "FAIL"});
  }
  for (std::size_t column = 0; column < Row().size(); ++column) {
    std::size_t width = 0;
    for (const Row& row : rows) width = std::max(width, characters(row[column]));
    rows[1][column].assign(width, '-');
    for (Row& row : rows) row[column].append(width - characters(row[column]), ' ');
  }
  std::string table;
  for (const Row& row : rows) {
    for (const std::string& cell : row) table += "| " + cell + " ";
    table += "|\n";
  }
  return table;
}

}  // namespace carom::validate
