// The solver against the conditions of Karush, Kuhn and Tucker, which only the one right answer meets.

#include "engine/contact/solver.hpp"

#include "support.hpp"

namespace carom::testing {
namespace {

using detail::ContactSolver;
using detail::Edge;

TEST(ContactSolver, FindsTheLeastImpulsesInRandomNetworks) {
  Dice dice(1);
  for (int trial = 0; trial < 300; ++trial) {
    const auto count = std::uint32_t(2 + dice.below(trial % 10 == 0 ? 400 : 30));
    std::vector<double> masses;
    std::vector<Vec2> places;
    std::vector<Vec2> velocities;
    for (std::uint32_t i = 0; i < count; ++i) {
      masses.push_back(std::ldexp(1, int(dice.below(trial % 3 == 0 ? 20 : 2))));
      places.push_back(dice.within(std::sqrt(count) / 2));
      velocities.push_back(dice.within(1));
    }
    velocities.emplace_back();
    std::vector<Edge> edges;
    for (std::uint32_t i = 0; i < count; ++i) {
      if (dice.chance(0.2)) edges.push_back({i, count, dice.direction()});
      for (std::uint32_t j = 0; j < i; ++j) {
        const Vec2 offset = places[j] - places[i];
        if (speed_of(offset) < 1.2) edges.push_back({i, j, offset / speed_of(offset)});
      }
    }
    std::vector<ContactSolver::Demand> demands;
    for (const Edge& edge : edges) {
      const double room = dice.chance(0.5) ? 0 : dice.between(0, 0.1);
      demands.push_back({dot(velocities[edge.one] - velocities[edge.other], edge.normal) - room, 1e-10});
    }

    ContactSolver solver(masses, places, edges);
    ASSERT_TRUE(solver.solve(demands)) << trial;
    const std::vector<Vec2>& changes = solver.changes();
    std::vector<Vec2> momenta(count + 1);
    double greatest = 0;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const auto [one, other, normal] = edges[i];
      const double excess = demands[i].excess + dot(changes[one] - changes[other], normal);
      ASSERT_GE(demands[i].impulse, 0) << trial;
      ASSERT_LE(demands[i].impulse > 0 ? std::abs(excess) : excess, 4e-10) << trial;
      momenta[one] = momenta[one] - normal * demands[i].impulse;
      momenta[other] = momenta[other] + normal * demands[i].impulse;
      greatest = std::max(greatest, demands[i].impulse);
    }
    for (std::uint32_t i = 0; i < count; ++i)
      ASSERT_LE(speed_of(momenta[i] - changes[i] * masses[i]), 1e-6 * greatest) << trial;
  }
}

TEST(ContactSolver, TellsWhenNoVelocitiesWillDo) {
  ContactSolver solver({1}, std::vector<Vec2>(1), {{0, 1, {1, 0}}, {0, 1, {-1, 0}}});
  std::vector<ContactSolver::Demand> squeeze{{1, 1e-10}, {0, 1e-10}};
  EXPECT_FALSE(solver.solve(squeeze));
}

}  // namespace
}  // namespace carom::testing
