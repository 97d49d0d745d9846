#pragma once

#include "engine/contact/gathering.hpp"

namespace carom::detail {

/// Works out one step of balls in lasting contact, and changes nothing. Within the step each ball has a
/// constant acceleration, and no gap closes at any time.
///
/// A step of second order finds the velocities at its start and their mean over it, each as near to free
/// motion as the contacts allow. A heap takes steps of first order (Moreau, "Unilateral contact and dry
/// friction in finite freedom dynamics", 1988), which find only the velocities at the end: under the heap's
/// weight, few contacts change from one such solve to the next.
class Step {
 public:
  struct Mover {
    Slot slot = 0;
    Path path;          ///< As it arrives.
    double energy = 0;  ///< Kinetic, before this step changes any.
    Vec2 start{};       ///< Its velocity at the start of the step.
    Vec2 mean{};        ///< And over the whole; in a step of first order, at the end.
  };
  struct Bond {
    const Link& link;
    const Gathering::Role& role;
    Edge edge;
    bool is_pair = false;  ///< Of two movers.
    double play = 0;       ///< A negligible length.
    double allowed = 0;    ///< The approach that just closes the gap.
    double impulse = 0;    ///< At the start.
    double force = 0;      ///< From then on.
    bool grazes = false;   ///< It may overlap by a hair, which in flight would be a hit.
  };

  Step(const Motion& motion, const Neighbourhood& neighbourhood, const Event& event);

  /// Of the bond's first ball, as the other body sees it.
  [[nodiscard]] Vec2 relative(const Bond& bond, Vec2 Mover::* velocity) const {
    return balls[bond.edge.one].*velocity -
           (bond.is_pair ? balls[bond.edge.other].*velocity : bond.link.velocity);
  }
  [[nodiscard]] double excess(const Bond& bond, Vec2 Mover::* velocity) const {
    return dot(relative(bond, velocity), bond.edge.normal) - bond.allowed;
  }
  [[nodiscard]] std::uint64_t work() const { return solver_.work() + 64 * gathering.cluster.links.size(); }

  const Gathering gathering;
  const bool begins;  ///< The event is a contact, and the first bond.
  std::vector<Mover> balls;
  std::vector<Bond> bonds;
  double duration = 0;
  bool is_pushed = false;  ///< By a piston that moves.
  bool is_first_order = false;
  std::vector<Slot> crushed;  ///< If there are any, no step can be taken.

 private:
  using Demands = std::vector<ContactSolver::Demand>;

  void choose_duration();
  bool plan();
  bool project(Vec2 Mover::* velocity, Demands& demands);
  void reflect(Demands demands);
  void rebound();
  [[nodiscard]] double loss() const;
  [[nodiscard]] bool creeps() const;
  void find_crushed();

  const Motion& motion_;
  std::vector<std::uint32_t> used_;  ///< The cluster's node for each ball.
  ContactSolver solver_;
};

}  // namespace carom::detail
