// `World::advance`: slices of the event loop and strides of tiles, until a limit is reached.

#include <algorithm>
#include <limits>

#include "base/pages.hpp"
#include "engine/parallel/thread_team.hpp"
#include "validate/checks.hpp"
#include "world/advance.hpp"

namespace carom::detail {
namespace {

constexpr std::uint64_t batch_size = 4096;
constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();

Outcome outcome_of(const Totals& books) {
  const ImpulseSums& sums = books.impulses;
  return {.ball_collisions = books.ball_collisions,
          .wall_collisions = books.wall_collisions,
          .made_elastic = books.made_elastic,
          .impulses = {sums.virial.value(), sums.walls.value(), sums.obstacles.value()}};
}

class AdvanceCall {
 public:
  AdvanceCall(Engine& engine, BallRegistry& registry, TilePlanner& planner, const Advance& how_far,
              Marks* marks)
      : engine_(engine),
        registry_(registry),
        planner_(planner),
        how_far_(how_far),
        marks_(marks),
        last_(count() + std::min(how_far.collisions.value_or(no_limit), no_limit - count())),
        run_{.log = how_far.on_collisions ? &log_ : nullptr,
             .sum_impulses = how_far.sum_impulses,
             .transitions = how_far.on_transitions ? &transitions_ : nullptr} {
    planner.begin_call(engine.motion());
  }
  AdvanceCall(const AdvanceCall&) = delete;
  AdvanceCall& operator=(const AdvanceCall&) = delete;
  ~AdvanceCall() {
    if (used_threads_) dismiss_threads();
  }

  Outcome go() {
    const StopReason reason = travel();
    Outcome outcome = outcome_of(run_.totals);
    outcome.stop_reason = reason;
    outcome.jammed = std::move(jammed_);
    outcome.pocketed = std::move(pocketed_);
    return outcome;
  }

 private:
  [[nodiscard]] std::uint64_t count() const { return engine_.motion().collisions; }
  [[nodiscard]] std::uint64_t left() const { return last_ - count(); }

  StopReason travel() {
    const double until = how_far_.until.value_or(infinity);
    while (true) {
      const std::optional<StridePlan> plan = plan_stride(until);
      if (!plan) end_strides();
      const StopReason reason = plan ? stride(*plan, until) : slice(until);
      if (reason != StopReason::interrupted) return reason;
      if (keep_going()) continue;
      // Finishing the instant leaves the state that `until` would give for this time.
      end_strides();
      const StopReason last = slice(engine_.searched_until().high);
      return last == StopReason::time ? reason : last;
    }
  }

  /// Makes room for the event loop.
  void end_strides() {
    if (!stride_) return;
    stride_.reset();
    trim_heap();
  }

  bool keep_going() {
    stopped_ = stopped_ || (how_far_.keep_going && !how_far_.keep_going());
    return !stopped_;
  }

  [[nodiscard]] std::span<const double> marks_ahead() const {
    return marks_ != nullptr ? marks_->times.subspan(marks_->legs.size()) : std::span<const double>();
  }
  void close_leg() { marks_->legs.push_back(outcome_of(std::exchange(run_.totals, {}))); }

  /// About a millisecond of the event loop.
  StopReason slice(double until) {
    const bool to_mark = !marks_ahead().empty() && marks_ahead().front() <= until;
    run_.until = to_mark ? marks_ahead().front() : until;
    run_.last_collision = how_far_.on_collisions ? count() + std::min(left(), batch_size) : last_;
    const StopReason reason = engine_.run(run_);
    for (const Slot slot : std::exchange(run_.jammed, {})) jammed_.push_back(registry_.id(slot));
    name_balls();
    for (const Slot slot : std::exchange(run_.pocketed, {})) {
      pocketed_.push_back(registry_.id(slot));
      registry_.remove(slot);
    }
    if (to_mark && reason == StopReason::time) close_leg();
    tell();
    const bool goes_on =
        reason == StopReason::collisions ? left() > 0 : reason == StopReason::time && run_.until < until;
    return goes_on ? StopReason::interrupted : reason;
  }

  std::optional<StridePlan> plan_stride(double until) {
    return planner_.plan(engine_, {.until = until,
                                   .collisions = left(),
                                   .threads = how_far_.threads,
                                   .log = static_cast<bool>(how_far_.on_collisions)});
  }

  StopReason stride(const StridePlan& plan, double until) {
    std::vector<double> ends;
    for (const double mark : marks_ahead()) {
      if (mark > plan.end) break;
      ends.push_back(mark);
    }
    const std::size_t marks = ends.size();
    ends.push_back(plan.end);
    used_threads_ |= plan.threads > 1;
    if (!stride_) stride_.emplace();
    const Stride::Result result = stride_->take(engine_, plan,
                                                {.ends = ends,
                                                 .most_collisions = left(),
                                                 .log = run_.log,
                                                 .impulses = run_.sum_impulses,
                                                 .keep_going = [this] { return keep_going(); }});
    planner_.note_result(engine_, plan, *stride_, result);
    if (result != Stride::Result::done) return StopReason::interrupted;

    for (std::size_t leg = 0; leg < ends.size(); ++leg) {
      run_.totals += stride_->legs()[leg];
      if (leg == marks) break;
      close_leg();
      engine_.pass_time(ends[leg]);
    }
    if (plan.end == until) engine_.pass_time(until);
    replay(stride_->ahead());
    name_balls();
    tell();
    return left() == 0         ? StopReason::collisions
           : plan.end == until ? StopReason::time
                               : StopReason::interrupted;
  }

  void replay(std::span<const Event> events) {
    const Body* const bodies = engine_.motion().bodies.data();
    for (std::size_t i = 0; i < events.size() && left() > 0; ++i) {
      const Event& soon = events[std::min(i + 8, events.size() - 1)];
      for (const Slot slot : {soon.ball, soon.other_ball()}) __builtin_prefetch(bodies + slot);
      while (!marks_ahead().empty() && marks_ahead().front() < events[i].time.high) close_leg();
      engine_.replay(events[i], run_);
    }
  }

  void name_balls() {
    renumber(log_, [&](Slot slot) { return registry_.id(slot); });
    for (Transition& transition : transitions_) transition.ball = registry_.id(transition.ball);
  }

  void tell() {
    if (!log_.empty()) how_far_.on_collisions(log_);
    if (!transitions_.empty()) how_far_.on_transitions(transitions_);
    log_.clear();
    transitions_.clear();
  }

  Engine& engine_;
  BallRegistry& registry_;
  TilePlanner& planner_;
  const Advance& how_far_;
  Marks* marks_;
  std::uint64_t last_;  ///< The count of collisions at which the call ends.
  std::vector<BallId> jammed_;
  std::vector<BallId> pocketed_;
  std::vector<Collision> log_;
  std::vector<Transition> transitions_;
  Run run_;  ///< Its books go back to the last mark.
  std::optional<Stride> stride_;
  bool stopped_ = false;
  bool used_threads_ = false;
};

}  // namespace

void check(const Advance& how_far, double now) {
  if (!how_far.until && !how_far.collisions) {
    throw Error("advance needs an end: give until, collisions or both");
  }
  if (how_far.threads > max_threads) {
    throw Error("threads is " + std::to_string(how_far.threads) + "; give at most " +
                std::to_string(max_threads) + ", or 0 to let carom choose");
  }
  if (!how_far.until) return;
  if (!(*how_far.until < forever)) {
    throw Error("until is " + shown(*how_far.until) + "; give a finite time below 1e100");
  }
  if (*how_far.until < now) {
    throw Error("until is " + shown(*how_far.until) + ", but the time is already " + shown(now) +
                "; until is an absolute time, so give a later one");
  }
}

Outcome advance(Engine& engine, BallRegistry& registry, TilePlanner& planner, const Advance& how_far,
                Marks* marks) {
  return AdvanceCall(engine, registry, planner, how_far, marks).go();
}

}  // namespace carom::detail
