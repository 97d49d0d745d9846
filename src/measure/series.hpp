#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "carom/measure.hpp"
#include "measure/archive.hpp"

namespace carom::measure {

/// The ratio of two sums that grow with time, such as impulse over time, with its standard error. It keeps
/// the sums of at most 512 blocks of equal duration, and joins them in pairs as the run goes on.
class Series {
 public:
  struct Block {
    double duration = 0;
    double sum = 0;
    double weight = 0;

    void serialize(Archive& archive) { archive(duration, sum, weight); }
  };

  void add(const Block& part);
  /// For an average over time.
  void add(double duration, double value) { add({duration, duration * value, duration}); }

  /// For the average over time of `sum` per time and `size`, such as an impulse on a wall that shrinks.
  void add_per(double duration, double sum, double size) {
    add({duration, size > 0 ? sum / size : 0, size > 0 ? duration : 0});
  }

  /// Nothing while the weights sum to 0.
  [[nodiscard]] std::optional<Estimate> estimate() const;
  /// The ratio in each of at most 64 blocks, at the block's middle.
  [[nodiscard]] Curve history(double start) const;
  void serialize(Archive& archive) { archive(blocks_, block_duration_); }

 private:
  std::vector<Block> blocks_;
  double block_duration_ = 0;
};

/// At most 512 of the points that it is given, evenly chosen, with the first and the last.
class History {
 public:
  void add(double x, double y);
  [[nodiscard]] Curve curve() const;
  void serialize(Archive& archive) { archive(points_, last_, stride_, count_); }

 private:
  std::vector<Vec2> points_;
  Vec2 last_{};
  std::size_t stride_ = 1;
  std::size_t count_ = 0;
};

}  // namespace carom::measure
