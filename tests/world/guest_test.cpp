// carom leaves its host's allocator and threads alone.

#include <gtest/gtest.h>

#include <filesystem>
#include <iterator>

#include "carom/world.hpp"
#include "support/random_scenes.hpp"

#ifdef __GLIBC__

namespace {
int trims = 0;
}

// In the place of the C library's.
extern "C" int malloc_trim(std::size_t /*pad*/) noexcept { return ++trims; }

namespace carom::testing {
namespace {

TEST(Guest, ALargeAdvanceTrimsNoHeapAndKeepsNoThread) {
  const auto threads = [] {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
  };
  const auto before = threads();
  Dice dice(1);
  World world(lattice_gas(dice, 240, 1.15, Boundary::periodic));
  world.advance({.collisions = 300'000, .threads = 2});
  EXPECT_EQ(trims, 0);
  // A thread that has been joined can stay in the list for a moment.
  for (int look = 0; look < 100'000 && threads() != before;) ++look;
  EXPECT_EQ(threads(), before);
}

}  // namespace
}  // namespace carom::testing

#endif
