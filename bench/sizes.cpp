// The cost of a collision from 16 balls to ten million on one thread.

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "carom/carom.hpp"
#include "carom/plot.hpp"
#include "measure.hpp"
#include "settled_gas.hpp"

namespace carom::bench {
namespace {

constexpr std::size_t million = 1U << 20U;
constexpr std::size_t counts[] = {16,     64,      256,     1024,        4096,      16'384,
                                  65'536, 262'144, million, 4 * million, 10'240'000};

double nanoseconds_a_collision(std::size_t balls, double fraction) {
  const auto measure = [&] {
    World world(settled_gas(balls, fraction));
    world.advance({.collisions = std::max<std::uint64_t>(balls / 4, 100'000)});
    std::vector<Measurement> runs(balls > million ? 1 : 3);
    for (Measurement& run : runs) run = time_collisions(world, std::max<std::uint64_t>(5 * balls, 2'000'000));
    return median(runs);
  };
  return 1e9 / in_child(measure).rate();
}

void run(const std::vector<std::string>& words) {
  const bool chart = words.size() == 2 && words[0] == "--chart";
  if (!chart && !words.empty()) throw std::runtime_error("usage: sizes [--chart FILE.svg]");
  if (chart) render::check_plot_format(words[1]);

  render::Plot plot{.title = "The cost of a collision",
                    .subtitle = "Equal discs on a periodic table, one thread",
                    .x = {.label = "balls", .log = true},
                    .y = {.label = "nanoseconds", .min = 0}};
  fmt::print("{:>8} {:>9} {:>14}\n", "fraction", "balls", "ns a collision");
  for (const double fraction : {0.1, 0.5, 0.7}) {
    render::Series series{fmt::format("area fraction {}", fraction), render::Mark::line};
    for (const std::size_t balls : counts) {
      if (!chart && balls > million) break;
      series.points.push_back({static_cast<double>(balls), nanoseconds_a_collision(balls, fraction)});
      fmt::print("{:>8} {:>9} {:>14.0f}\n", fraction, balls, series.points.back().y);
    }
    plot.series.push_back(std::move(series));
  }
  if (chart) render::write_plot(words[1], plot);
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) { return carom::bench::run_main(argc, argv, carom::bench::run); }
