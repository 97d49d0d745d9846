#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "carom/scene.hpp"
#include "engine/queue/calendar.hpp"

namespace carom::detail {

/// Event-driven dynamics of discs of one mass that swell in proportion to their radii (Lubachevsky and
/// Stillinger, 1990), on a walled or periodic table of side 1. A disc's radius is its ball's times the scale.
///
/// The work goes in rounds. A round takes out the heat that the swelling put in, lists the neighbours, and
/// runs until a disc leaves the shell that its list covers, or for a few collisions a disc.
class Growth {
 public:
  /// The balls must not overlap at this scale. On a periodic table, no contact distance may ever reach 0.5.
  Growth(Boundary boundary, std::span<const Ball> balls, double scale, Random& random);

  /// Grows for one round, to the scale `limit` at the most, by `speed` in a unit of time; kT and the mass are
  /// 1. Returns the mean time between a disc's collisions, or infinity if it was too short a round to tell.
  double run_round(double speed, double limit);

  // The steps of the event loop. A disc that reaches its shell crosses it, which ends the round.
  const Event* next_event();
  void predict(Slot slot);
  void cross(const Event& /*event*/) { lists_hold_ = false; }
  void resolve(const Event& event);

  [[nodiscard]] double scale() const { return scale_; }
  /// Gives the balls of the constructor their present positions.
  void write_positions(std::span<Ball> balls) const;

 private:
  struct Mover {
    Vec2 origin{};  ///< Where its present path was at the start of the round.
    Vec2 velocity{};
    Vec2 listed{};  ///< The centre of its shell.
    double radius = 0;
    std::size_t ball = 0;

    [[nodiscard]] Vec2 at(double time) const { return origin + velocity * time; }
    void kick(Vec2 change, double time);
  };
  struct Neighbour {
    Slot slot = 0;
    std::int16_t image_x = 0;
    std::int16_t image_y = 0;

    [[nodiscard]] Vec2 image() const { return {static_cast<double>(image_x), static_cast<double>(image_y)}; }
  };

  void cool();
  void list_neighbours();
  /// Since the start of the round.
  [[nodiscard]] double now() const { return calendar_.time().high; }
  [[nodiscard]] double scale_now() const { return scale_ + speed_ * now(); }

  Table table_;
  std::vector<Mover> movers_;
  /// Its growth ends the lists. It is the largest but for giants, which would have all discs listed again for
  /// each small step; they get longer lists instead.
  double pacing_radius_ = 0;
  double longest_contact_ = 0;

  double scale_;  ///< At the start of the round.
  double speed_ = 0;
  double end_ = 0;  ///< The time at which the round ends at the latest.

  double skin_ = 0;          ///< How far a centre may stray while the lists hold.
  double listed_scale_ = 0;  ///< How far the scale may rise while they do.
  bool lists_hold_ = false;
  std::vector<Neighbour> neighbours_;
  std::vector<std::size_t> starts_;  ///< Where each disc's neighbours begin.

  Calendar calendar_;
  std::uint32_t collisions_left_ = 0;  ///< In this round.
};

}  // namespace carom::detail
