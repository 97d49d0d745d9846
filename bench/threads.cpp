// What threads gain at a million balls: timed on the cores that there are, and predicted from counts for
// more.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "carom/carom.hpp"
#include "engine/parallel/stride.hpp"
#include "engine/parallel/thread_count.hpp"
#include "measure.hpp"
#include "settled_gas.hpp"
#include "world/advance.hpp"
#include "world/resume.hpp"

namespace carom::bench {
namespace {

constexpr std::size_t balls = 1U << 20U;
constexpr std::uint64_t collisions = 10 * balls;

void time_threads(const Scene& scene, double fraction, unsigned threads) {
  std::uint64_t hashes[2] = {};
  const auto seconds = [&](unsigned team, std::uint64_t& hash) {
    World world(scene);
    const auto start = std::chrono::steady_clock::now();
    world.advance({.collisions = collisions, .threads = team});
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    hash = world.state_hash();
    return taken.count();
  };
  std::vector<double> gains;
  for (int turn = 0; turn < 3; ++turn) {
    const double alone = seconds(1, hashes[0]);
    gains.push_back(alone / seconds(threads, hashes[1]));
  }
  if (hashes[0] != hashes[1]) throw std::runtime_error("the threads changed the state hash");
  std::sort(gains.begin(), gains.end());
  fmt::print("fraction {}: {} threads run {:.2f} times as fast as one ({:.2f} to {:.2f})\n", fraction,
             threads, gains[1], gains[0], gains[2]);
}

/// Work is counted as the tuner counts it.
void count_work(const Scene& scene) {
  fmt::print("{:>9} {:>8} {:>12} {:>11} {:>8} {:>10}\n", "threads", "strides", "tiles redone", "redundant",
             "serial", "predicted");
  double alone = 0;
  for (const unsigned threads : {1U, 2U, 4U, 16U, 64U}) {
    detail::Contents contents = detail::contents_of(scene);
    detail::StrideStats stats;
    detail::Engine engine(std::move(contents.motion), {.stride_stats = &stats});
    const detail::Tuner& tuner = engine.state().tuner;
    const std::uint64_t before = tuner.work();
    detail::advance(engine, contents.registry, {.collisions = collisions, .threads = threads}, nullptr, {});
    const auto serial = static_cast<double>(tuner.work() - before - stats.work_kept + stats.serial_work);
    const auto tiled = static_cast<double>(stats.work);
    const double longest = serial + static_cast<double>(stats.work_of_busiest);
    if (threads == 1) alone = longest;
    fmt::print("{:>9} {:>8} {:>12} {:>10.0f}% {:>7.1f}% {:>10.1f}\n", threads, stats.strides,
               stats.tiles_redone,
               100 * (static_cast<double>(stats.collisions_run) / static_cast<double>(stats.collisions) - 1),
               100 * serial / (serial + tiled), alone / longest);
  }
}

void run(const std::vector<std::string>& words) {
  if (!words.empty()) throw std::runtime_error("usage: threads");
  for (const double fraction : {0.1, 0.5, 0.7}) {
    const Scene scene = settled_gas(balls, fraction);
    time_threads(scene, fraction, detail::available_threads());
    if (fraction == 0.5) count_work(scene);
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) { return carom::bench::run_main(argc, argv, carom::bench::run); }
