// The event loop for gravity and cloth. It shares the calendar and the grids with the straight one, and has
// two more kinds of event: the end of a phase, and a pocket.

#include <algorithm>

#include "engine/engine.hpp"
#include "physics/shapes/curved_contact.hpp"

namespace carom::detail {

class CurvedLoop {
 public:
  static StopReason run_events(Engine& engine, Run& run, std::uint64_t until_work) {
    Motion& motion = engine.motion_;
    Calendar& calendar = engine.calendar_;
    const PieceQuery pieces = motion.piece_query();
    const Environment environment{motion.table, motion.forces, pieces};
    while (motion.collisions != run.last_collision) {
      if (engine.tuner_.work() >= until_work) return StopReason::interrupted;
      const Event* first = calendar.first();
      if (first == nullptr) return StopReason::no_more_collisions;
      const Event event = *first;
      if (event.time.high > run.until) return StopReason::time;
      if (event.time.high > engine.horizon_) return StopReason::no_collision_found;
      calendar.pop(first);
      engine.cursor_ = later(engine.cursor_, event.time);

      if (!calendar.is_current(event)) {
        engine.revive_twin(event);
      } else if (is_crossing(event.partner)) {
        cross(engine, event);
      } else if (is_ball(event.partner) && engine.is_stale(event)) {
        predict(engine, event.ball);
        engine.revive_twin(event);
      } else if (event.partner == the_transition) {
        change_phase(engine, event, environment, run);
      } else if (motion.collisions == engine.next_jam_check_ && engine.is_jammed(event, run)) {
        return StopReason::jammed;
      } else if (is_ball(event.partner)) {
        collide(engine, event, environment, run);
      } else {
        bounce(engine, event, environment, run);
      }
    }
    return StopReason::collisions;
  }

  static void predict(Engine& engine, Slot slot) {
    const Motion& motion = engine.motion_;
    const Path path = motion.path(slot);
    const double age = engine.cursor_ - path.body.time;
    Pending& pending = engine.calendar_[slot];
    pending.predicted_at = engine.changes_;

    const Exit exit = engine.grid_.exit(path, pending.box, age);
    Event best{after(path.body.time, exit.delay), slot, exit.crossing};
    const auto consider = [&](Time time, Partner partner) {
      if (time.high < infinity) best = std::min(best, {time, slot, partner});
    };
    consider(path.end(), the_transition);
    const std::size_t count = engine.grid_.collect(slot, path.body, pending.box, engine.candidates_[0]);
    engine.tuner_.note_searches(1, count);
    for (const Slot candidate : std::span(engine.candidates_[0].data(), count)) {
      if (candidate == slot) continue;
      const Path other = motion.path(candidate);
      engine.for_each_image(slot, candidate, [&](Vec2 image) {
        consider(contact_time(path, other, image, motion.table), candidate);
      });
    }
    if (!path.body.fixed()) {
      for (const Wall wall : all_walls) {
        if (exit.near_wall) consider(contact_time(path, wall, motion.table), as_partner(wall));
      }
      if (motion.piston) consider(contact_time(path, *motion.piston), the_piston);
      for (Partner i = 0; i < motion.pockets.size(); ++i) {
        consider(contact_time(path, motion.pockets[i]), first_pocket + i);
      }
      best = motion.obstacles.first_contact(path, age, best);
    }
    engine.calendar_.schedule(slot, best.time, best.partner);
  }

 private:
  static void cross(Engine& engine, const Event& event) {
    Box& box = engine.calendar_[event.ball].box;
    const Box left = box;
    box = engine.grid_.next_box(left, event.partner);
    engine.grid_.move(event.ball, engine.motion_.bodies[event.ball], left, event.partner, box);
    predict(engine, event.ball);
    engine.tuner_.note_crossings(1);
    engine.watch_horizon(event.ball, engine.cursor_);
  }

  static void move(Engine& engine, Slot slot, const Path& path, Time time) {
    engine.motion_.set_path(slot, path);
    engine.note_collision(slot, time);
  }

  static void book(Engine& engine, const Event& event, const Effect& effect, Run& run) {
    Motion& motion = engine.motion_;
    motion.energy_lost.add(effect.lost);
    motion.energy_added.add(effect.added);
    motion.piston_work.add(effect.work);
    ++motion.collisions;
    ++(is_ball(event.partner) ? run.totals.ball_collisions : run.totals.wall_collisions);
    engine.book(event, motion.bodies[event.ball].position, effect.impact, {1, effect.made_elastic}, run);
  }

  static void change_phase(Engine& engine, const Event& event, const Environment& environment, Run& run) {
    Motion& motion = engine.motion_;
    Path path = motion.path(event.ball);
    motion.energy_lost.add(detail::change_phase(path, environment).lost);
    move(engine, event.ball, path, event.time);
    if (run.transitions != nullptr) {
      run.transitions->push_back({event.time, event.ball, motion.phase(event.ball), path.body.position});
    }
    predict(engine, event.ball);
  }

  static void collide(Engine& engine, const Event& event, const Environment& environment, Run& run) {
    Motion& motion = engine.motion_;
    const Slot first = std::min(event.ball, event.partner);
    const Slot second = std::max(event.ball, event.partner);
    Path one = motion.path(first);
    Path other = motion.path(second);
    const Effect effect = detail::collide(one, motion.grains[first], other, motion.grains[second], event.time,
                                          motion.restitution, environment);
    move(engine, first, one, event.time);
    move(engine, second, other, event.time);
    book(engine, {event.time, first, second}, effect, run);
    predict(engine, event.ball);
    // A fixed ball keeps any other event that it has.
    motion.bodies[event.partner].fixed() ? engine.revive_twin(event) : predict(engine, event.partner);
  }

  static void bounce(Engine& engine, const Event& event, const Environment& environment, Run& run) {
    Motion& motion = engine.motion_;
    Path path = motion.path(event.ball);
    const auto off = [&](const auto& surface, std::optional<double> own) {
      return detail::bounce(path, motion.grains[event.ball], surface, event.time,
                            own.value_or(motion.wall_restitution), environment);
    };
    Effect effect;
    if (is_piece(event.partner)) {
      const std::uint32_t piece = event.partner - first_piece;
      effect = off(motion.obstacles.piece(piece), motion.obstacles.owner(piece).obstacle.restitution);
    } else if (is_pocket(event.partner)) {
      effect = sink(path, motion.pockets[event.partner - first_pocket], event.time, environment);
    } else {
      effect = event.partner == the_piston && motion.piston ? off(*motion.piston, {})
                                                            : off(as_wall(event.partner), {});
    }
    move(engine, event.ball, path, event.time);
    book(engine, event, effect, run);
    if (!is_pocket(event.partner)) return predict(engine, event.ball);
    engine.remove(event.ball);
    run.pocketed.push_back(event.ball);
  }
};

const Kernel curved_kernel{"curved", CurvedLoop::run_events, CurvedLoop::predict};

}  // namespace carom::detail
