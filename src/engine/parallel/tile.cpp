#include "engine/parallel/tile.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace carom::detail {
namespace {

/// More than the rounding of a trace, in boxes.
constexpr float slack = 0.0625F;

std::uint64_t history_of(const Traces::Trace& trace, const Body& body) {
  return (Hash() << trace.digest << body.position << body.velocity << body.time).value();
}

}  // namespace

std::optional<TileReport> TileRunner::run(const TileJob& job, std::uint32_t tile,
                                          std::span<const std::vector<Slot>> members,
                                          const std::function<bool()>& keep_going) {
  slots_.clear();
  for (const std::vector<Slot>& some : members) slots_.insert(slots_.end(), some.begin(), some.end());
  load(job, tile);

  TileReport report;
  report.legs.resize(job.ends.size());
  const auto most =
      static_cast<std::uint64_t>(job.most_collisions_a_ball * static_cast<double>(slots_.size())) + 4096;
  const auto finish = [&](Run& run) {
    run.last_collision = most;
    run.traces = &traces_;
    StopReason reason = StopReason::interrupted;
    while (reason == StopReason::interrupted && keep_going()) reason = engine_->run(run);
    return reason == StopReason::time;
  };
  for (std::size_t leg = 0; leg < job.ends.size(); ++leg) {
    Run run{.until = job.ends[leg], .log = job.log ? &report.log : nullptr, .sum_impulses = job.impulses};
    if (!finish(run)) return std::nullopt;
    Totals& books = report.legs[leg] = run.totals;
    books.ball_collisions = std::exchange(traces_.ball_collisions, 0);
    books.wall_collisions = std::exchange(traces_.wall_collisions, 0);
  }
  report_balls(job, report);

  traces_.events = &report.ahead;
  Run scouting{.until = std::max(job.ends.back(), job.scouting)};
  if (!finish(scouting)) return std::nullopt;
  for (Event& event : report.ahead) {
    event.ball = slots_[event.ball];
    if (is_ball(event.partner)) event.partner = slots_[event.partner];
  }
  report_claims(job, tile, report);
  report.tuner = engine_->tuner();
  report.collisions_run = engine_->motion().collisions;
  return report;
}

[[gnu::flatten]] void TileRunner::load(const TileJob& job, std::uint32_t tile) {
  const Motion& whole = job.whole;
  if (!engine_) {
    Motion empty;
    empty.table = whole.table;
    empty.obstacles = whole.obstacles;
    empty.restitution = whole.restitution;
    empty.wall_restitution = whole.wall_restitution;
    empty.inelastic = whole.inelastic;
    engine_.emplace(std::move(empty), job.tuning);
  }
  const std::size_t count = slots_.size();
  Motion& motion = engine_->change_motion();
  motion.now = whole.now;
  motion.collisions = 0;
  motion.energy_lost = {};
  motion.just_met.clear();
  make_room(motion.bodies, count);
  motion.laps.assign(whole.laps.empty() ? 0 : count, {});
  motion.grains.clear();
  traces_.reset(count, whole.now, job.layout.x.side);
  const Tiling& tiling = job.tiling;
  const int column = static_cast<int>(tile) % tiling.x.count();
  const int row = static_cast<int>(tile) / tiling.x.count();
  const double per_unit = 1 / job.layout.x.side;
  for (Slot slot = 0; slot < count; ++slot) {
    __builtin_prefetch(&whole.bodies[slots_[std::min<std::size_t>(slot + 24, count - 1)]]);
    const Body& body = motion.bodies.emplace_back(whole.bodies[slots_[slot]]);
    if (whole.inelastic) motion.grains.push_back(whole.grains[slots_[slot]]);
    const Vec2 start = whole.position(slots_[slot], whole.now);
    const double depth = std::min(tiling.x.depth(column, start.x), tiling.y.depth(row, start.y)) * per_unit;
    const bool clear = std::abs(depth) > slack && !body.fixed();
    traces_.add(clear ? static_cast<float>(depth) : tiling.owner(start) == tile ? slack : -slack);
  }
  engine_->restart(job.tiling.layout(tile, job.layout, count));
}

void TileRunner::report_balls(const TileJob& job, TileReport& report) const {
  const Motion& motion = engine_->motion();
  Time last_collision = job.whole.now;
  for (Slot slot = 0; slot < motion.slots(); ++slot) {
    __builtin_prefetch(job.courses + slots_[std::min<Slot>(slot + 24, motion.slots() - 1)], 1);
    if (!traces_[slot].owned()) continue;
    const Body& body = motion.bodies[slot];
    const Slot ball = slots_[slot];
    job.courses[ball] = {body.position, body.velocity, body.time};
    last_collision = later(last_collision, body.time);
    if (!motion.laps.empty() && motion.laps[slot] != Laps{})
      report.laps.emplace_back(ball, motion.laps[slot]);
    if (motion.inelastic && motion.grains[slot].rapid_contacts != job.whole.grains[ball].rapid_contacts)
      report.rapid_contacts.emplace_back(ball, motion.grains[slot].rapid_contacts);
  }
  report.last_collision = last_collision;
  report.energy_lost = motion.energy_lost;
  report.just_met.assign(motion.just_met.begin(), motion.just_met.end());
  renumber(report.log, [&](Slot slot) { return slots_[slot]; });
}

void TileRunner::report_claims(const TileJob& job, std::uint32_t tile, TileReport& report) {
  const Motion& motion = engine_->motion();
  const Tiling& tiling = job.tiling;
  const double unit = job.layout.x.side;
  std::vector<Slot> visitors;  // Only if `just_met` needs them.
  for (Slot slot = 0; slot < motion.slots(); ++slot) {
    const Body& body = motion.bodies[slot];
    const Traces::Trace& trace = traces_[slot];
    traces_.note(slot, body, motion.now.high);
    const Traces::Four reach = trace.reach * 1.001F + slack;
    const float farthest = std::max(std::max(reach[0], reach[1]), std::max(reach[2], reach[3]));
    if ((std::abs(trace.depth) - slack - farthest) * unit > body.radius && report.just_met.empty()) continue;

    const Vec2 start = job.whole.position(slots_[slot], job.whole.now);
    const std::uint32_t owner = tiling.owner(start);
    const auto way = [&](int direction) { return reach[direction] * unit + body.radius; };
    tiling.for_each(tiling.x.visited(start.x, way(2), way(0)), tiling.y.visited(start.y, way(3), way(1)),
                    [&](std::uint32_t visited) {
                      if (visited == tile && !report.just_met.empty()) visitors.push_back(slot);
                      if (body.fixed() || visited == owner || !(owner == tile || visited == tile)) return;
                      (owner == tile ? report.trips : report.guests)
                          .push_back({slots_[slot], visited, owner, history_of(trace, body)});
                    });
  }

  // The claims vouch only for the balls that came into this tile.
  const auto is_visitor = [&](Slot slot) {
    return std::binary_search(visitors.begin(), visitors.end(), slot);
  };
  std::erase_if(report.just_met,
                [&](const auto& pair) { return !is_visitor(pair.first) || !is_visitor(pair.second); });
  for (auto& pair : report.just_met) pair = {slots_[pair.first], slots_[pair.second]};
}

}  // namespace carom::detail
