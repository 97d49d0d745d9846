#pragma once

#include "engine/simd/probes.hpp"

namespace carom::detail {

/// The collisions of a forecast, between probes that lie side by side, and the books that are kept of them.
template <class Lanes>
class Impacts {
  using Doubles = typename Lanes::Doubles;
  static constexpr std::size_t width = Lanes::width;

 public:
  /// Gives the first `count` probes their new anchors. Returns those that are left to the plain formula.
  template <bool Periodic>
  [[gnu::always_inline]] std::uint64_t work_out(const Motion& motion, const Period period,
                                                Probes<Lanes>& probes, std::size_t count) {
    const Body* const bodies = motion.bodies.data();
    std::uint64_t wrapped = 0;
    for (std::size_t p = 0; p < count; p += width) {
      BodyLanes<Doubles> balls = Lanes::load(bodies, probes.ball + p);
      const TimeLanes<Doubles> now{read<Doubles>(probes.now_high + p), read<Doubles>(probes.now_low + p)};
      wrapped |= lane_bits<Lanes>(move_anchors<Lanes, Periodic>(balls, now, period), p);
      probes.set_anchors(p, balls);
      write(mass_ + p, balls.mass);
    }
    wrapped_ = wrapped;

    std::uint64_t usual = 0;
    for (std::size_t p = 0; p < count; p += width) {
      const Slot* const slots = probes.ball + p;
      Doubles restitution = Doubles{} + 1;
      for (std::size_t i = 0; motion.inelastic && i < width; ++i)
        restitution[i] =
            pair_restitution(motion.grains[slots[i]], motion.grains[slots[i ^ 1U]], motion.restitution);
      BodyLanes<Doubles> balls = probes.anchors(p);
      balls.mass = read<Doubles>(mass_ + p);
      const ImpactLanes<Doubles> impact = collide<Lanes, Periodic>(balls, restitution, period);
      write(probes.vx + p, balls.vx);
      write(probes.vy + p, balls.vy);
      write(normal_x_ + p, impact.normal_x);
      write(normal_y_ + p, impact.normal_y);
      write(approach_ + p, impact.approach);
      write(impulse_ + p, impact.impulse);
      usual |= lane_bits<Lanes>(impact.usual, p);
    }
    return ~usual & first_bits(count);
  }

  /// The probes whose collisions need `keep_books`.
  [[nodiscard]] std::uint64_t with_books(const Motion& motion, const Run& run) const {
    return motion.inelastic || run.log != nullptr || run.traces != nullptr ? ~std::uint64_t{0} : wrapped_;
  }

  /// For the other collisions, afterwards. Each is given by its first probe.
  [[gnu::noinline]] void sum_impulses(Run& run, const ProbeColumns& probes, std::uint64_t collisions) const {
    for (; collisions != 0; collisions &= collisions - 1) {
      const auto p = static_cast<std::size_t>(__builtin_ctzll(collisions));
      const std::size_t first = p + (probes.ball[p + 1] < probes.ball[p] ? 1 : 0);
      run.totals.impulses.virial.add_size(impulse_[first] * (probes.radius[p] + probes.radius[p + 1]));
    }
  }

  /// Before the collision of probe `p` and the next is carried out. Gives false, with nothing changed, if it
  /// is not as forecast.
  [[gnu::always_inline]] bool keep_books(Engine& engine, Run& run, const ProbeColumns& probes,
                                         const Event& event, std::size_t p) const {
    Traces* const traces = run.traces;
    const std::size_t first = p + (event.partner < event.ball ? 1 : 0);  // The books go by the lower id.
    const bool owned = traces == nullptr || (*traces)[probes.ball[first]].owned();
    const bool wrapped = (wrapped_ >> p & 3U) != 0;
    if (engine.motion_.inelastic || run.log != nullptr || wrapped) [[unlikely]] {
      if (!keep_all_books(engine, run, probes, first, wrapped)) return false;
    } else if (run.sum_impulses) {
      run.totals.impulses.virial.add_size(impulse_[first] * (probes.radius[p] + probes.radius[p + 1]) *
                                          owned);
    }
    if (traces == nullptr) return true;
    traces->count(event, owned);
    for (const Slot slot : {event.ball, event.partner})
      traces->note(slot, engine.motion_.bodies[slot], event.time.high);
    return true;
  }

 private:
  [[gnu::noinline]] bool keep_all_books(Engine& engine, Run& run, const ProbeColumns& probes, std::size_t p,
                                        bool wrapped) const {
    Motion& motion = engine.motion_;
    const std::size_t q = p ^ 1U;
    const Event contact{probes.now(p), probes.ball[p], probes.ball[q]};
    for (const Vec2 place : {probes.position(p), probes.position(q)}) {
      if (wrapped && place != on_table(place, motion.table)) return false;
    }
    Restitution restitution;
    if (motion.inelastic) {
      Grain grains[] = {motion.grains[contact.ball], motion.grains[contact.partner]};
      restitution = between_balls(motion.bodies[contact.ball], grains[0], motion.bodies[contact.partner],
                                  grains[1], contact.time, motion.restitution);
      if (restitution.made_elastic) return false;
      motion.grains[contact.ball] = grains[0];
      motion.grains[contact.partner] = grains[1];
    }
    if (wrapped) {
      motion.count_laps(contact.ball, contact.time);
      motion.count_laps(contact.partner, contact.time);
    }
    engine.book(contact, probes.position(p), {{normal_x_[p], normal_y_[p]}, impulse_[p], approach_[p]},
                restitution, run);
    return true;
  }

  ProbeColumns::Column<double> mass_, normal_x_, normal_y_, approach_, impulse_;
  std::uint64_t wrapped_ = 0;  ///< The probes whose anchors came round a periodic table.
};

}  // namespace carom::detail
