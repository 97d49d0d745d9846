// The cost of a collision in the scenes that people run, over that of equal discs on a periodic table.

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "carom/carom.hpp"
#include "measure.hpp"

namespace carom::bench {
namespace {

void compare(std::size_t balls, double fraction) {
  const auto mixture = [&](std::vector<Component> species) {
    return World(make_packing({.species = std::move(species),
                               .fraction = fraction,
                               .boundary = Boundary::periodic,
                               .growth_rate = 0.1}));
  };
  World worlds[] = {World(make_gas({balls, fraction, Boundary::periodic})),
                    World(make_gas({balls, fraction, Boundary::walls})),
                    mixture({{.balls = balls / 2}, {.balls = balls / 2, .radius = {0.7, 0.7}}}),
                    mixture({{.balls = balls - 1}, {.radius = {50, 50}, .mass = 1e4}})};
  const std::uint64_t slice = std::max<std::uint64_t>(4 * balls, 300'000);
  const int turns = balls > 100'000 ? 3 : 15;
  std::vector<double> ratios[std::size(worlds)];
  for (World& world : worlds) world.advance({.collisions = std::max<std::uint64_t>(slice, 1'000'000)});
  for (int turn = 0; turn < turns; ++turn) {
    const double plain = time_collisions(worlds[0], slice).rate();
    for (std::size_t i = 1; i < std::size(worlds); ++i)
      ratios[i].push_back(plain / time_collisions(worlds[i], slice).rate());
  }
  fmt::print("{:>9} {:>8}", balls, fraction);
  for (std::size_t i = 1; i < std::size(worlds); ++i) {
    std::sort(ratios[i].begin(), ratios[i].end());
    fmt::print(" {:>13.2f}", ratios[i][ratios[i].size() / 2]);
  }
  fmt::print("\n");
  std::fflush(stdout);
}

void run(const std::vector<std::string>& words) {
  const bool large = words == std::vector<std::string>{"--million"};
  if (!large && !words.empty()) throw std::runtime_error("usage: kinds [--million]");
  fmt::print("{:>9} {:>8} {:>13} {:>13} {:>13}\n", "balls", "fraction", "walls", "1:1.4 mixture",
             "one 100:1");
  for (const double fraction : {0.1, 0.5, 0.7}) compare(large ? 1U << 20U : 1U << 14U, fraction);
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) { return carom::bench::run_main(argc, argv, carom::bench::run); }
