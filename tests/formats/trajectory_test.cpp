#include "carom/trajectory.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <vector>

#include "carom/error.hpp"
#include "carom/files.hpp"

namespace carom {
namespace {

/// One ball that meets a wall at the times 1, 3, 5 and so on.
World shuttle(double wall_restitution = 1) {
  Scene scene{.table = {3, 3}, .balls = {{.position = {1.5, 1.5}, .velocity = {1, 0}, .radius = 0.5}}};
  scene.wall_restitution = wall_restitution;
  return World(scene);
}

std::vector<double> frame_times(World& world, const Advance& how_far, double every,
                                std::optional<double> last = {}) {
  std::vector<double> times;
  advance_with_frames(world, how_far,
                      {.every = every, .on_frame = [&] { times.push_back(world.time()); }, .last = last});
  return times;
}

TEST(FrameTimes, AreMultiplesInDecimal) {
  EXPECT_EQ(next_frame_time(0.1, 0.2), 0.3);
  EXPECT_EQ(next_frame_time(0.1, 0.3), 0.4);
  EXPECT_EQ(next_frame_time(0.7, 6.9), 7);
  EXPECT_EQ(next_frame_time(25, 1000), 1025);
  EXPECT_EQ(next_frame_time(1.1e-7, 2.2e-7), 3.3e-7);
  EXPECT_EQ(next_frame_time(1.1e23, 2.2e23), 3.3e23);
  EXPECT_EQ(next_frame_time(1e-30, 1), std::nullopt);
  EXPECT_THROW(next_frame_time(0, 1), Error);
}

TEST(FrameTimes, ALaterCallNeitherRepeatsNorSkipsAFrame) {
  World world = shuttle();
  EXPECT_THAT(frame_times(world, {.collisions = 1}, 0.5), ::testing::ElementsAre(0, 0.5));
  EXPECT_THAT(frame_times(world, {.until = 1.5}, 0.5, 0.5), ::testing::ElementsAre(1, 1.5));
  EXPECT_THAT(frame_times(world, {.until = 2.2}, 0.5, 1.5), ::testing::ElementsAre(2));
  EXPECT_EQ(world.time(), 2.2);
}

TEST(FrameTimes, NeverCarryARunPastItsLastEvent) {
  World world = shuttle(0);
  EXPECT_THAT(frame_times(world, {.collisions = 9}, 0.4), ::testing::ElementsAre(0, 0.4, 0.8));
  EXPECT_EQ(world.time(), 1);
}

TEST(JobStates, KeepAnyBytesInBothFormats) {
  std::string bytes;
  for (int i = 0; i < 1'200'000; ++i) bytes += static_cast<char>(i % 256);  // More than one JSON value holds.
  const JobState job{{"empty", ""}, {"long", bytes}, {"quoted \"name\"", "%41"}};
  for (const char* name : {"carom-job-state.json", "carom-job-state.carom"}) {
    const std::filesystem::path path = ::testing::TempDir() + name;
    save_world(path, shuttle(), job);
    JobState read;
    EXPECT_EQ(load_world(path, {}, &read).world.state_hash(), shuttle().state_hash());
    EXPECT_TRUE(read == job) << name;
    std::filesystem::remove(path);
  }
}

}  // namespace
}  // namespace carom
