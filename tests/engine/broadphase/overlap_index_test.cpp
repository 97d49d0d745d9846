#include "engine/broadphase/overlap_index.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/periodic.hpp"
#include "base/random.hpp"

namespace carom::detail {
namespace {

/// The second is too narrow for three cells of the larger discs.
constexpr Table index_tables[] = {{40, 30, Boundary::periodic}, {300, 4, Boundary::periodic}, {40, 30}};

/// Of eight octaves, so that many lie inside others.
std::vector<Disc> strewn_discs(const Table& table, Random& random) {
  std::vector<Disc> discs(600);
  for (std::size_t i = 0; i < discs.size(); ++i) {
    discs[i] = {{random.uniform(0, table.width), random.uniform(0, table.height)},
                std::ldexp(random.uniform(0.5, 0.99), -static_cast<int>(i % 8))};
  }
  return discs;
}

bool discs_touch(Disc a, Disc b, const Table& table) {
  const Vec2 offset = offset_between(a.centre, b.centre, table);
  return dot(offset, offset) <= (a.radius + b.radius) * (a.radius + b.radius);
}

TEST(OverlapIndex, VisitsEachOverlapOnce) {
  Random random(1);
  for (const Table& table : index_tables) {
    const std::vector<Disc> discs = strewn_discs(table, random);
    std::vector<std::pair<std::size_t, std::size_t>> expected;
    for (std::size_t i = 0; i < discs.size(); ++i) {
      for (std::size_t j = i + 1; j < discs.size(); ++j) {
        if (discs_touch(discs[i], discs[j], table)) expected.emplace_back(i, j);
      }
    }
    std::vector<std::pair<std::size_t, std::size_t>> found;
    OverlapIndex::for_each_pair(table, discs, [&](std::size_t i, std::size_t j, Vec2) {
      found.emplace_back(i, j);
      return true;
    });
    std::sort(found.begin(), found.end());
    ASSERT_GT(expected.size(), 20U);
    EXPECT_EQ(found, expected);
  }
}

TEST(OverlapIndex, FindsDiscsThatHaveMovedAndForgetsThoseThatLeft) {
  Random random(2);
  for (const Table& table : index_tables) {
    const std::vector<Disc> before = strewn_discs(table, random);
    std::vector<Disc> discs = strewn_discs(table, random);
    OverlapIndex index(table, before, OverlapIndex::Spread::even);
    for (std::size_t i = 0; i < discs.size(); ++i) index.insert(i, before[i]);
    for (std::size_t i = 0; i < discs.size(); ++i) {
      discs[i].radius = before[i].radius;
      index.erase(i, before[i]);
      if (i % 3 != 0) index.insert(i, discs[i]);
    }
    for (const Disc& disc : discs) {
      for (std::size_t j = 0; j < discs.size(); ++j) {
        if (discs[j].radius < disc.radius || !discs_touch(disc, discs[j], table)) continue;
        EXPECT_EQ(index.any_near(disc, [j](std::size_t item) { return item == j; }), j % 3 != 0);
      }
    }
  }
}

}  // namespace
}  // namespace carom::detail
