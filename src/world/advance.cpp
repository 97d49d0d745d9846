// `World::advance`: runs the engine slice by slice, and calls back in between.

#include "world/advance.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/subnormals.hpp"
#include "validate/checks.hpp"
#include "world/world_access.hpp"
#include "world/world_state.hpp"

namespace carom::detail {
namespace {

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

}  // namespace

Outcome advance(Engine& engine, BallRegistry& registry, const Advance& how_far, Marks* marks,
                const OnNewPaths& on_new_paths) try {
  std::vector<Collision> log;
  std::vector<Transition> transitions;
  std::vector<NewPath> new_paths;
  std::vector<BallId> pocketed;
  Recorder recorder{.log = how_far.on_collisions ? &log : nullptr,
                    .transitions = how_far.on_transitions ? &transitions : nullptr,
                    .sum_impulses = how_far.sum_impulses,
                    .marks = marks,
                    .new_paths = on_new_paths ? &new_paths : nullptr};
  const auto report = [&] {
    renumber(log, [&](Slot slot) { return registry.id(slot); });
    for (Transition& transition : transitions) transition.ball = registry.id(transition.ball);
    for (NewPath& each : new_paths) each.ball = registry.id(each.ball);
    for (const Slot slot : std::exchange(recorder.pocketed, {})) {
      pocketed.push_back(registry.id(slot));
      registry.remove(slot);
    }
    if (!new_paths.empty()) on_new_paths(new_paths);
    if (!log.empty()) how_far.on_collisions(log);
    if (!transitions.empty()) how_far.on_transitions(transitions);
    new_paths.clear();
    log.clear();
    transitions.clear();
  };

  constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();
  const std::uint64_t count = engine.motion().collisions;
  bool going = true;
  const Limits limits{
      .until = how_far.until.value_or(infinity),
      .last_collision = count + std::min(how_far.collisions.value_or(no_limit), no_limit - count),
      .threads = how_far.threads,
      .keep_going = [&] { return going = going && (!how_far.keep_going || how_far.keep_going()); }};
  StopReason reason = StopReason::interrupted;
  do {
    reason = engine.run(limits, recorder);
    report();
  } while (reason == StopReason::interrupted && limits.keep_going());
  if (reason == StopReason::interrupted) {
    reason = engine.finish_instant(limits, recorder);
    report();
  }

  Outcome outcome = recorder.totals.outcome();
  outcome.stop_reason = reason;
  for (const Slot slot : recorder.jammed) outcome.jammed.push_back(registry.id(slot));
  outcome.pocketed = std::move(pocketed);
  engine.finish();
  return outcome;
} catch (...) {
  engine.finish();
  throw;
}

Outcome WorldAccess::advance(World& world, const Advance& how_far, Marks* marks,
                             const OnNewPaths& on_new_paths) {
  const KeepSubnormals subnormals;
  World::State& state = world.state_to_change();
  check(how_far, world.time());
  struct Advancing {
    bool& flag;
    ~Advancing() { flag = false; }
  } const advancing{state.advancing = true};
  return detail::advance(state.engine, state.registry, how_far, marks, on_new_paths);
}

}  // namespace carom::detail
