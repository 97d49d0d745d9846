// Saves of heaps: in the middle of a step, asleep, and from before there were lasting contacts.

#include <cmath>
#include <set>

#include "carom/generate.hpp"
#include "formats/reading.hpp"

namespace carom::reading {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// Its balls come to press on each other, the walls, an obstacle and the piston.
World heap_on_a_ramp() {
  World world({.table = {5, 9},
               .obstacles = {{Polygon{{{0, 0}, {2, 0}, {0, 1.5}}}}},
               .restitution = 0.3,
               .wall_restitution = 0.3,
               .piston = Piston{Wall::right, 5, 4, 0.25},
               .gravity = {0, -9.81}});
  scatter(world, {.balls = 12, .radius = {0.4, 0.6}, .mass = {1, 3}, .speed = {0, 1}, .seed = 1});
  return world;
}

ReadWorld stored(const char* name) {
  return load_world(std::filesystem::path(CAROM_SOURCE_DIR) / "tests/formats/samples" / name);
}

/// The samples' jar is 2.5 wide. A ball of weight 20 lies on two of weight 10.
void expect_jar_at_rest(const World& world) {
  const double rise = std::sqrt(1 - 0.75 * 0.75);
  const std::vector<double> expected{10 / rise, 7.5 / rise, 20, 10 / rise, 7.5 / rise, 20};
  const std::vector<ContactForce> forces = world.contact_forces();
  ASSERT_EQ(forces.size(), expected.size());
  for (std::size_t i = 0; i < forces.size(); ++i) EXPECT_NEAR(forces[i].force / expected[i], 1, 1e-4);
  EXPECT_EQ(world.velocities(), std::vector<Vec2>(3));
}

TEST(SavedHeap, GoesOnBitForBitFromEitherFormat) {
  World unbroken = heap_on_a_ramp();
  World resumed = unbroken;
  std::set<std::uint32_t> kinds;
  std::set<bool> stepping;
  for (int leg = 1; leg <= 100; ++leg) {
    std::ostringstream bytes;
    leg % 2 == 0 ? write_json(bytes, resumed.scene()) : write_checkpoint(bytes, resumed.scene());
    auto [scene, notices] = read(bytes.str());
    ASSERT_THAT(notices, IsEmpty()) << leg;
    for (const LastingContact& contact : scene.resume.value_or(Resume{}).contacts) {
      kinds.insert(contact.kind);
      stepping.insert(contact.end.has_value());
    }
    resumed = World(std::move(scene));
    resumed.advance({.until = leg * leg / 250.0});
  }
  unbroken.advance({.until = 40});
  EXPECT_EQ(as_json(resumed.scene()), as_json(unbroken.scene()));
  EXPECT_THAT(kinds, ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(stepping, ElementsAre(false, true));
}

TEST(SavedHeap, AnEditedContactDropsTheResumeData) {
  Scene scene = stored("version-1-contacts-save.json").world.scene();
  ASSERT_TRUE(scene.resume);
  if (scene.resume) scene.resume->contacts.at(0).other = 99;
  EXPECT_THAT(read(as_json(scene)).notices, ElementsAre(HasSubstr("resume data was dropped")));
}

TEST(SavedHeap, ABrokenContactIsRefused) {
  const std::string start = R"({"table": {"width": 1, "height": 1}, "resume": {"contacts": [)";
  expect_refusals({{start + "[0, 0, 1]]}}", "[id, kind, other, piece, force]"},
                   {start + "[0, -1, 1, 0, 2]]}}", "whole number"},
                   {start + "[0, 0, 1, 0, 2, 7]]}}", "[high, low]"}});
}

// The samples stand for files that users hold. Never rewrite them.

TEST(SavedHeap, StoredContactsStillResume) {
  for (const char* name : {"version-1-contacts-save.json", "version-2-contacts-save.carom"}) {
    const auto [world, notices] = stored(name);
    EXPECT_THAT(notices, ::testing::Each(HasSubstr("physics revision")));
    expect_jar_at_rest(world);
  }
}

TEST(SavedHeap, OneThatJitteredOpensWholeAndComesToRest) {
  auto [world, notices] = stored("version-1-heap-save.json");
  EXPECT_THAT(notices, ElementsAre(HasSubstr("press on each other")));
  EXPECT_EQ(world.state_hash(), 0x8c2db353b488a6c1U);
  EXPECT_EQ(world.advance({.collisions = 100'000}).stop_reason, StopReason::rest);
  EXPECT_EQ(world.energy_added(), 6.6718556256954935);
  expect_jar_at_rest(world);
}

}  // namespace
}  // namespace carom::reading
