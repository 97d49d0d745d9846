#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <span>
#include <utility>
#include <vector>

#include "carom/world.hpp"
#include "engine/broadphase/grid.hpp"
#include "engine/broadphase/tuner.hpp"
#include "engine/motion.hpp"
#include "engine/queue/calendar.hpp"
#include "engine/simd/coarse_paths.hpp"
#include "engine/simd/kernel.hpp"
#include "engine/simd/traces.hpp"
#include "engine/totals.hpp"
#include "engine/tuning.hpp"
#include "physics/impacts/collision.hpp"

namespace carom::detail {

/// The limits of a run, and what has happened in it.
struct Run {
  double until = infinity;
  std::uint64_t last_collision = 0;       ///< It ends when the motion's count reaches this.
  std::vector<Collision>* log = nullptr;  ///< Gets slots in the place of the ids of balls.
  bool sum_impulses = false;
  std::vector<Transition>* transitions = nullptr;  ///< With slots, too.
  Traces* traces = nullptr;                        ///< In a tile, whose books are for its own balls alone.

  Totals totals{};
  std::vector<Slot> jammed{};
  std::vector<Slot> pocketed{};

  [[nodiscard]] bool keeps_books(const Motion& motion) const {
    return motion.inelastic || log != nullptr || sum_impulses;
  }
};

/// The size of a periodic table, or 0.
struct Period {
  Vec2 size;
  Vec2 inverse;
};

/// A ball's search for its earliest event.
struct Search {
  Event limit;                 ///< Its next crossing or wall.
  double age = 0;              ///< From its anchor to now.
  Slot* candidates = nullptr;  ///< With room for `Cells::spare` more.
  std::size_t count = 0;
};

/// Moves a `Motion` from event to event. It trusts its input; `World` does the checking.
///
/// Each ball has one pending event: its earliest contact or its exit from its box. An event whose other
/// ball has changed course since is stale, and only prompts a new search when its time comes.
class Engine {
 public:
  explicit Engine(Motion motion, const Tuning& tuning = {});

  [[nodiscard]] const Motion& motion() const { return motion_; }

  [[nodiscard]] std::size_t size() const { return balls_; }
  [[nodiscard]] const Layout& layout() const { return grid_.layout(); }
  [[nodiscard]] const Tuning& tuning() const { return tuning_; }
  [[nodiscard]] const Tuner& tuner() const { return tuner_; }
  [[nodiscard]] bool is_forecasting() const { return forecasting_; }

  /// Runs to a limit, or stops as `interrupted` after about a millisecond. The search for the next collision
  /// may then be ahead of the balls: go on with `run`, or call `settle` before an edit.
  StopReason run(Run& run);
  void settle();
  /// For the end of an advance: the same, unless it stands aside.
  void pause() {
    if (!aside_) settle();
  }
  /// The time up to which no collision is left.
  [[nodiscard]] Time searched_until() const { return later(cursor_, motion_.now); }

  /// Frees all that it derived from the motion, while tiles move the balls. It builds that anew when needed.
  void stand_aside();
  [[nodiscard]] bool stands_aside() const { return aside_; }
  /// Takes on a tile's counts, from which to judge the layout.
  void note_work(const Tuner& tile) { tuner_.note_work(tile); }
  /// After a stride: plans the layout anew if those counts ask for it.
  void review_aside();
  /// While it stands aside: carries out a collision that is known to come next.
  void replay(const Event& event, Run& run);
  /// For a time up to which a stride has left no collision.
  void pass_time(double time) { motion_.now = later(motion_.now, {time, 0}); }
  /// For a tile: starts afresh from the motion as it now is, and keeps to this layout.
  void restart(const Layout& layout);

  void add(std::span<const Ball> balls);
  void replace(Slot slot, const Ball& ball);
  void remove(Slot slot);
  void compact();
  void scale_velocities(double factor);
  void set_restitution(double balls, double walls) { motion_.set_restitution(balls, walls); }
  /// For any other change. Every ball looks ahead anew before the next run.
  Motion& change_motion();
  /// After an obstacle has gone: the balls that anything supported find their footing anew.
  void release_supported();

  /// At least the balls whose discs come within `distance` of the point, sorted; points only if wanted.
  [[nodiscard]] std::vector<Slot> near(Vec2 point, double distance, bool points) const;
  /// No shorter than the true one: it does not shrink as balls are removed.
  [[nodiscard]] const ContactReach& reach() const { return grid_.layout().reach; }

  /// Infinite where there are no cells.
  [[nodiscard]] double box_side() const {
    return grid_.layout().all_pairs ? infinity : grid_.layout().x.side;
  }

 private:
  template <class Lanes>
  friend class EventLoop;
  template <class Lanes>
  friend class Forecast;
  template <class Lanes>
  friend class Probes;
  template <class Lanes>
  friend class Ranking;
  template <class Lanes>
  friend class Neighbours;
  template <class Lanes>
  friend class Impacts;
  friend class CurvedLoop;

  void predict(Slot slot) { tuning_.kernel->predict(*this, slot); }
  [[nodiscard]] bool is_stale(const Event& contact) const {
    return calendar_[contact.partner].changed_at > calendar_[contact.ball].predicted_at;
  }
  /// The calendar hands out a contact once when both of its balls wait for it. If it does not come to pass,
  /// the other ball needs a new event too.
  void revive_twin(const Event& event) {
    if (calendar_.has_twin(event)) predict(event.partner);
  }
  /// The images of `other` that the ball could meet before either leaves its box.
  template <class Visit>
  void for_each_image(Slot ball, Slot other, Visit visit) const {
    if (period_.size.x == 0) return visit(Vec2{});
    const Vec2 nearest =
        nearest_image(motion_.unwrapped_position(other, cursor_) - motion_.unwrapped_position(ball, cursor_),
                      motion_.table);
    const int far_x = grid_.needs_far_images_x() ? 1 : 0;
    const int far_y = grid_.needs_far_images_y() ? 1 : 0;
    for (int y = -far_y; y <= far_y; ++y) {
      for (int x = -far_x; x <= far_x; ++x) visit(nearest + Vec2{1.0 * x, 1.0 * y});
    }
  }
  /// The collision of two balls, without their searches.
  void meet(const Event& event, Run& run) {
    const Slot first = std::min(event.ball, event.partner);
    const Slot second = std::max(event.ball, event.partner);
    Body& one = motion_.bodies[first];
    Body& other = motion_.bodies[second];
    Restitution restitution;
    if (motion_.inelastic) [[unlikely]] {
      restitution = between_balls(one, motion_.grains[first], other, motion_.grains[second], event.time,
                                  motion_.restitution);
    }
    motion_.count_laps(first, event.time);
    motion_.count_laps(second, event.time);
    const Impact impact = detail::collide(one, other, event.time, motion_.table, restitution.value);
    note_collision(first, event.time);
    note_collision(second, event.time);
    if (impact.still_approaching) [[unlikely]] {
      motion_.remember_meeting(first, second);
    }
    ++motion_.collisions;
    ++run.totals.ball_collisions;
    if (run.keeps_books(motion_)) book({event.time, first, second}, one.position, impact, restitution, run);
  }
  void note_collision(Slot slot, Time time) {
    motion_.now = time;
    horizon_ = infinity;
    if (motion_.bodies[slot].fixed()) return;
    if (!aside_) calendar_[slot].changed_at = ++changes_;
    if (!aside_ && forecasting_) coarse_paths_.update(slot, motion_.bodies[slot]);
    if (!motion_.just_met.empty()) [[unlikely]] {
      motion_.forget_meetings(slot);
    }
  }

  // Seldom needed in a search: engine_searches.cpp
  [[nodiscard]] Event first_with_walls(const Body& body, Event event) const;
  [[nodiscard]] Event first_with_surroundings(const Body& body, Event event, double age) const;
  /// With the image that is nearest at `now`.
  [[nodiscard]] Event first_with_ball(const Body& body, Event event, Slot other, Time now) const;
  [[nodiscard]] Event search_plainly(const Search& search) const;

  // Walls and books: engine_bounces.cpp
  /// Of the tiles that see a collision, it is booked by the owner of this ball: the first that moves.
  [[nodiscard]] Slot bookkeeper(const Event& event) const {
    const Slot first = std::min(event.ball, event.other_ball());
    return motion_.bodies[first].fixed() ? std::max(event.ball, event.other_ball()) : first;
  }
  /// Before the anchors move.
  void trace(const Event& event, Traces& traces) const;
  void bounce(const Event& event, Run& run);
  /// `place` is that of the event's ball.
  void book(const Event& event, Vec2 place, const Impact& impact, Restitution restitution, Run& run);

  // How runs end: engine_runs.cpp
  bool is_jammed(const Event& event, Run& run);
  /// The horizon is the time in which the fastest ball covers `horizon_distance_`, from the present. It is
  /// worked out only once some ball is halfway, which a crossing always reveals in time.
  void watch_horizon(Slot slot, Time crossing) {
    const Vec2 flown = motion_.bodies[slot].velocity * (2 * (crossing - motion_.now));
    if (dot(flown, flown) >= horizon_distance_ * horizon_distance_ && horizon_ == infinity) set_horizon();
  }
  void set_horizon();
  [[nodiscard]] bool nothing_can_meet() const;
  StopReason run_out(const Run& run);

  // Building and editing: engine_edits.cpp
  void build(const Layout& layout);
  void fill_grid();
  void rebuild();
  /// Whether the coarse paths hold at that time. They are cast anew if enough has happened to pay for it.
  bool has_shadows_at(Time time);
  Preference ask_tuner();
  void review();
  void enter(Slot slot);
  void leave(Slot slot);
  [[nodiscard]] std::vector<Slot> listed_near(Vec2 point, double distance) const;

  Motion motion_;
  Tuning tuning_;
  Grid grid_;
  Calendar calendar_;
  CoarsePaths coarse_paths_;  ///< Only while `forecasting_`.
  Tuner tuner_;
  Period period_;
  std::vector<Slot> candidates_[2] = {std::vector<Slot>(Cells::spare + Cells::crowded),
                                      std::vector<Slot>(Cells::spare + Cells::crowded)};

  std::size_t balls_ = 0;
  Time cursor_;                ///< The time of the last event of any kind; the grid is as of then.
  std::uint32_t changes_ = 0;  ///< Of anchors, since the grid was built.
  bool outdated_ = false;      ///< Pending events may have missed something.
  bool aside_ = false;
  bool prefetching_ = false;
  bool forecasting_ = false;
  bool furnished_ = false;  ///< There are obstacles or a piston.
  std::uint64_t next_jam_check_ = 0;
  std::uint64_t collisions_at_review_ = 0;
  std::uint64_t work_at_shadows_ = 0;

  double horizon_distance_ = infinity;  ///< How far to look for a collision, where a run has no other end.
  double horizon_ = infinity;           ///< The time when that is reached, once it matters.
};

}  // namespace carom::detail
