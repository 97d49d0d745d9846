// `World::advance`: runs the engine slice by slice, and calls back in between.

#include "world/advance.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "validate/checks.hpp"

namespace carom::detail {
namespace {

class AdvanceCall {
 public:
  AdvanceCall(Engine& engine, BallRegistry& registry, const Advance& how_far, Marks* marks)
      : engine_(engine),
        registry_(registry),
        how_far_(how_far),
        recorder_{.log = how_far.on_collisions ? &log_ : nullptr,
                  .transitions = how_far.on_transitions ? &transitions_ : nullptr,
                  .sum_impulses = how_far.sum_impulses,
                  .marks = marks} {}

  Outcome run() {
    constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();
    const std::uint64_t count = engine_.motion().collisions;
    const Limits limits{
        .until = how_far_.until.value_or(infinity),
        .last_collision = count + std::min(how_far_.collisions.value_or(no_limit), no_limit - count),
        .threads = how_far_.threads,
        .keep_going = [this] { return keep_going(); }};
    StopReason reason = StopReason::interrupted;
    do {
      reason = engine_.run(limits, recorder_);
      report();
    } while (reason == StopReason::interrupted && keep_going());
    if (reason == StopReason::interrupted) {
      reason = engine_.finish_instant(limits, recorder_);
      report();
    }

    Outcome outcome = recorder_.totals.outcome();
    outcome.stop_reason = reason;
    for (const Slot slot : recorder_.jammed) outcome.jammed.push_back(registry_.id(slot));
    outcome.pocketed = std::move(pocketed_);
    return outcome;
  }

 private:
  bool keep_going() {
    stopped_ = stopped_ || (how_far_.keep_going && !how_far_.keep_going());
    return !stopped_;
  }

  void report() {
    renumber(log_, [&](Slot slot) { return registry_.id(slot); });
    for (Transition& transition : transitions_) transition.ball = registry_.id(transition.ball);
    for (const Slot slot : std::exchange(recorder_.pocketed, {})) {
      pocketed_.push_back(registry_.id(slot));
      registry_.remove(slot);
    }
    if (!log_.empty()) how_far_.on_collisions(log_);
    if (!transitions_.empty()) how_far_.on_transitions(transitions_);
    log_.clear();
    transitions_.clear();
  }

  Engine& engine_;
  BallRegistry& registry_;
  const Advance& how_far_;
  std::vector<Collision> log_;
  std::vector<Transition> transitions_;
  std::vector<BallId> pocketed_;
  Recorder recorder_;
  bool stopped_ = false;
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

Outcome advance(Engine& engine, BallRegistry& registry, const Advance& how_far, Marks* marks) {
  try {
    Outcome outcome = AdvanceCall(engine, registry, how_far, marks).run();
    engine.finish();
    return outcome;
  } catch (...) {
    engine.finish();
    throw;
  }
}

}  // namespace carom::detail
