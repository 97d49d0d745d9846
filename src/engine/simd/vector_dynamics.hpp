#pragma once

#include "engine/simd/forecast.hpp"
#include "engine/simd/vector_search.hpp"

// Each kernel includes this once, after forecast_state.hpp and after switching on its instructions, so that
// those reach this code and what is inlined into it, but no function that other files share.

namespace carom::detail {

/// Straight paths, with a prediction that tries a vector of neighbours at once.
template <class Lanes>
class VectorDynamics : public PlainDynamics<StraightPaths> {
 public:
  explicit VectorDynamics(EngineState& state)
      : PlainDynamics(state), period_(Period::of(state.motion.table)) {}
  static std::unique_ptr<Dynamics> make(EngineState& state) {
    return std::unique_ptr<Dynamics>(new VectorDynamics(state));
  }

  [[gnu::flatten, gnu::noinline]] void predict(Slot slot) final {
    if (state_.grid.needs_far_images()) return PlainDynamics::predict(slot);
    finish<false>(begin(slot, state_.calendar.time() - state_.motion.bodies[slot].time, lists_[0]));
  }

  [[gnu::flatten, gnu::noinline]] void predict_pair(Slot one, Slot other) {
    if (state_.motion.bodies[one].fixed() || state_.grid.needs_far_images()) [[unlikely]] {
      predict(one);
      return predict(other);
    }
    // Stage by stage, so that the processor works on one search while it waits for the other.
    const Search one_search = begin(one, 0, lists_[0]);
    const Search other_search = begin(other, 0, lists_[1]);
    finish<true>(one_search);
    finish<true>(other_search);
  }

 private:
  [[gnu::flatten]] void run_loop() override { run_events(state_.calendar, *this); }

  /// Finds the candidates and the limit.
  [[gnu::always_inline]] Search begin(Slot slot, double age, std::vector<Slot>& list) {
    const Grid& grid = state_.grid;
    const Body& body = state_.motion.bodies[slot];
    const Box box = state_.calendar[slot].box;
    std::size_t count = Cells::crowded;
    if (grid.is_ordinary(body)) [[likely]] {
      count = grid.copy_block(box, list.data());
    }
    if (count >= Cells::crowded) [[unlikely]] {
      count = grid.collect(slot, body, box, list);
    } else if (grid.has_large()) {
      count = grid.append_large(box, list, count);
    }
    state_.tuner.note_search(count, grid.is_large(body));

    const Exit exit = grid.exit(body, box, age);
    Event limit{after(body.time, exit.delay), slot, exit.crossing};
    if (exit.near_wall) limit = first_with_walls_plainly(state_.motion, body, limit);
    return {.limit = limit, .age = age, .candidates = list.data(), .count = count};
  }

  template <bool Fresh>
  [[gnu::always_inline]] void finish(const Search& search) {
    const Motion& motion = state_.motion;
    const Body* bodies = motion.bodies.data();
    Event found;
    const bool sure = period_.size.x > 0 ? find_earliest<Lanes, true, Fresh>(bodies, period_, search, found)
                                         : find_earliest<Lanes, false, Fresh>(bodies, period_, search, found);
    if (!sure || motion.have_just_met(found.ball, found.partner)) [[unlikely]] {
      return PlainDynamics::predict(found.ball);
    }
    if (motion.has_obstacles())
      found = first_with_obstacles_plainly(motion, bodies[found.ball], search.age, found, state_.tuner);
    state_.calendar.schedule_prediction(found);
  }

  Period period_;
  std::vector<Slot> lists_[2] = {std::vector<Slot>(Cells::spare + Cells::crowded),
                                 std::vector<Slot>(Cells::spare + Cells::crowded)};
};

/// The same, where a forecast carries out most events. The loop gets only those that it leaves.
template <class Lanes>
class ForecastDynamics final : public VectorDynamics<Lanes> {
 public:
  ForecastDynamics(EngineState& state, const Tuning& tuning, Traces* traces)
      : VectorDynamics<Lanes>(state), shared_(state, tuning, traces) {}
  static std::unique_ptr<Dynamics> make(EngineState& state, const Tuning& tuning, Traces* traces) {
    return std::unique_ptr<Dynamics>(new ForecastDynamics(state, tuning, traces));
  }

  void predict_all() override {
    shared_.reset();
    const Motion& motion = shared_.motion;
    const Time now = shared_.calendar.time();
    if (!motion.just_met.empty() || !(now.high < shared_.coarse_paths.expiry()))
      return Dynamics::predict_all();

    Probes<Lanes> probes;
    std::fill_n(probes.now_high, probes.most, now.high);
    std::fill_n(probes.now_low, probes.most, now.low);
    for (Slot next = 0; next < motion.slots();) {
      std::size_t count = 0;
      for (; next < motion.slots() && count < probes.most - 2 * Lanes::width; ++next) {
        if (motion.bodies[next].signed_mass <= 0) continue;
        probes.box[count] = shared_.calendar[next].box;
        probes.ball[count++] = next;
      }
      probes.locate(shared_, count);
      shared_.period.size.x > 0 ? probes.template search<true>(shared_, 0, count)
                                : probes.template search<false>(shared_, 0, count);
      for (std::size_t p = 0; p < count; ++p) {
        if ((probes.unsure >> p & 1U) != 0) {
          this->predict(probes.ball[p]);
        } else {
          shared_.calendar.schedule(probes.ball[p], {probes.high[p], probes.low[p]}, probes.partner[p]);
        }
      }
    }
  }

  void insert(Slot slot) override {
    shared_.insert(slot);
    this->predict(slot);
  }
  void erase(Slot slot) override { shared_.erase(slot); }

  const Event* next_event() {
    Calendar& calendar = shared_.calendar;
    const Slice& slice = this->slice_;
    while (const Event* first = Dynamics::next_event()) {
      if (first != calendar.upcoming() || !shared_.motion.just_met.empty()) return first;
      if (forecast_.covers_next(calendar)) {
        const double deadline = std::min({slice.until, shared_.horizon.time(), calendar.first_latecomer()});
        if (!forecast_.follow(shared_, *this->recorder_, slice.last_collision, deadline)) return first;
      } else if (!(first->time < calendar.time()) && shared_.has_coarse_paths_at(first->time)) {
        forecast_.make(shared_, *this, slice.last_collision,
                       std::min(slice.until, shared_.coarse_paths.expiry()));
      } else {
        return first;
      }
    }
    return nullptr;
  }

  [[gnu::flatten, gnu::noinline]] void cross(const Event& event) {
    const Box left = shared_.calendar[event.ball].box;
    Dynamics::cross(event);
    if (shared_.grid.is_ordinary(shared_.motion.bodies[event.ball]))
      shared_.move_in_blocks(event.ball, left, event.partner, shared_.calendar[event.ball].box);
    forecast_.note_change(shared_, event.ball);
  }

  [[gnu::flatten, gnu::noinline]] void resolve(const Event& event) {
    Motion& motion = shared_.motion;
    const Event ordered = event.ordered();
    const Slot keeper = motion.bodies[ordered.ball].fixed() ? ordered.partner : ordered.ball;
    const bool owned = shared_.traces == nullptr || shared_.traces->note(event, keeper, motion.bodies.data());
    const Effect effect = this->move_anchors(ordered);
    if (owned) this->recorder_->record(motion, ordered, effect);
    const auto renew = [&](Slot slot) {
      if (motion.bodies[slot].fixed()) return;
      shared_.coarse_paths.update(slot, motion.bodies[slot]);
      forecast_.note_change(shared_, slot);
    };
    renew(event.ball);
    if (is_ball(event.partner)) renew(event.partner);
  }

 private:
  void run_loop() override {
    forecast_.reset();
    run_events(shared_.calendar, *this);
  }

  ForecastState shared_;
  Forecast<Lanes> forecast_;
};

}  // namespace carom::detail
