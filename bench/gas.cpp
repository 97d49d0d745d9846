// Collisions a second and bytes a ball for equal discs on a periodic table, beside other engines.

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>

#include "carom/carom.hpp"
#include "measure.hpp"
#include "settled_gas.hpp"
#include "steppers.hpp"

namespace carom::bench {
namespace {

constexpr const char* usage =
    "usage: gas [--smallenburg PROGRAM] [--graphical PROGRAM] [--most-balls N] [--no-steppers]";
constexpr std::uint64_t timed_collisions = 1'500'000;

struct Options {
  std::map<std::string, std::string> peers;  ///< Programs, by name.
  std::size_t most_balls = 1U << 20U;
  bool steppers = true;
};

Options parse(const std::vector<std::string>& words) {
  Options options;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool has_value = i + 1 < words.size();
    if (words[i] == "--smallenburg" && has_value) {
      options.peers["Smallenburg"] = words[++i];
    } else if (words[i] == "--graphical" && has_value) {
      options.peers["Graphical"] = words[++i];
    } else if (words[i] == "--most-balls" && has_value) {
      options.most_balls = std::stoul(words[++i]);
    } else if (words[i] == "--no-steppers") {
      options.steppers = false;
    } else {
      throw std::runtime_error(usage);
    }
  }
  return options;
}

/// The one warmed-up gas that every engine starts from, as files.
class Start {
 public:
  Start(std::size_t balls, double fraction) {
    in_child([&] {
      const Scene scene = settled_gas(balls, fraction);
      save_scene(json, scene);
      std::ofstream file(sph);
      file << fmt::format("{}\n{} {} 1\n", balls, scene.table.width, scene.table.height);
      for (const Ball& ball : scene.balls)
        file << fmt::format("a {} {} 0 {}\n", ball.position.x, ball.position.y, ball.radius);
      return Measurement{};
    });
  }
  Start(const Start&) = delete;
  Start& operator=(const Start&) = delete;
  ~Start() {
    std::error_code ignored;
    for (const std::string& file : {json, sph}) std::filesystem::remove(file, ignored);
  }

  const std::string stem = std::filesystem::temp_directory_path() / fmt::format("carom-bench-{}", getpid());
  const std::string json = stem + ".json";
  const std::string sph = stem + ".sph";
};

/// Gives carom's rate over that of the faster peer, or 0.
double measure_cell(std::size_t balls, double fraction, const Options& options) {
  const Start start(balls, fraction);
  const std::uint64_t warm_up = std::max<std::uint64_t>(balls, 200'000);
  std::vector<Measurement> ours;
  std::map<std::string, std::vector<Measurement>> theirs;
  for (int turn = 0; turn < (balls > 100'000 ? 5 : 15); ++turn) {
    ours.push_back(in_child([&] {
      World world = load_world(start.json).world;
      world.advance({.collisions = warm_up, .threads = 1});
      return time_collisions(world, std::max<std::uint64_t>(2 * timed_collisions, 10 * balls));
    }));
    for (const auto& peer : options.peers) {
      theirs[peer.first].push_back(
          run_program({peer.second, start.sph, std::to_string(warm_up), std::to_string(timed_collisions)}));
    }
  }

  const Measurement exact = median(ours);
  const auto print = [&](const char* engine, const Measurement& row, bool has_drift) {
    fmt::print("{:>9} {:>8} {:<12} {:>14.3f} {:>11.2f} {:>12.0f} {:>12}\n", balls, fraction, engine,
               row.rate() / 1e6, exact.rate() / row.rate(), row.peak_bytes / static_cast<double>(balls),
               has_drift ? fmt::format("{:+.1e}", row.energy_drift) : "");
  };
  print("carom", exact, true);
  double fastest = 0;
  for (const auto& peer : theirs) {
    print(peer.first.c_str(), median(peer.second), false);
    fastest = std::max(fastest, median(peer.second).rate());
  }
  if (options.steppers) {
    const int steps = static_cast<int>(std::clamp<std::size_t>(2'000'000 / balls, 3, 300));
    for (const auto& stepper :
         {std::make_pair("Box2D", &step_box2d), std::make_pair("Chipmunk", &step_chipmunk)}) {
      Measurement row = in_child([&] { return stepper.second(load_scene(start.json).scene, steps); });
      row.collisions = exact.collisions / exact.elapsed * row.elapsed;
      print(stepper.first, row, true);
    }
  }
  return theirs.empty() ? 0 : exact.rate() / fastest;
}

void print_summary(const char* cells, std::span<const double> ratios) {
  double logs = 0;
  for (const double ratio : ratios) logs += std::log(ratio);
  fmt::print("{}: geometric mean {:.2f}, least {:.2f}\n", cells,
             std::exp(logs / static_cast<double>(ratios.size())),
             *std::min_element(ratios.begin(), ratios.end()));
}

void run(const std::vector<std::string>& words) {
  const Options options = parse(words);
  fmt::print("carom {}, {} kernel, one thread\n\n", version(), vector_instructions());
  fmt::print("{:>9} {:>8} {:<12} {:>14} {:>11} {:>12} {:>12}\n", "balls", "fraction", "engine",
             "collisions/us", "carom/this", "bytes a ball", "energy drift");
  std::vector<double> ratios;
  for (const std::size_t balls : {1U << 10U, 1U << 14U, 1U << 20U}) {
    if (balls > options.most_balls) continue;
    for (const double fraction : {0.1, 0.5, 0.7}) ratios.push_back(measure_cell(balls, fraction, options));
  }
  if (options.peers.empty()) return;
  fmt::print("\ncarom over the faster peer\n");
  if (ratios.size() >= 6) print_summary("1,024 and 16,384 balls", std::span(ratios).first(6));
  if (ratios.size() == 9) print_summary("1,048,576 balls", std::span(ratios).last(3));
}

}  // namespace
}  // namespace carom::bench

int main(int argc, char** argv) { return carom::bench::run_main(argc, argv, carom::bench::run); }
