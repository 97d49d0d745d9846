#include <functional>
#include <limits>
#include <vector>

#include "base/little_endian.hpp"
#include "carom/generate.hpp"
#include "carom/presets.hpp"
#include "formats/crc32.hpp"
#include "formats/reading.hpp"
#include "formats/writers.hpp"
#include "support/random_scenes.hpp"
#include "world/world_access.hpp"

namespace carom::reading {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

std::string as_checkpoint(const detail::SceneView& view) {
  std::ostringstream bytes;
  formats::put_checkpoint(bytes, view);
  return bytes.str();
}

std::string as_checkpoint(const Scene& scene) { return as_checkpoint(detail::view_of(scene)); }
std::string as_checkpoint(const World& world) { return as_checkpoint(detail::WorldAccess::view(world)); }

/// Uses every column of balls and anchors, but for spin.
World motley_world() {
  Scene scene = make_gas({.balls = 12, .fraction = 0.4, .boundary = Boundary::periodic});
  scene.restitution = 0.05;
  scene.balls[1].color = Color{0, 0, 0};
  scene.balls[2].color = Color{0xdd, 0x33, 0x11};
  scene.balls[2].species = "é";
  scene.balls[3].species = std::string("a\0b", 3);
  scene.balls[4].restitution = 0;
  scene.balls[5] = {.position = scene.balls[5].position, .radius = 0.25, .mass = 3, .fixed = true};
  World world(scene);
  world.remove(world.handles()[6]);
  world.advance({.collisions = 200});
  return world;
}

void expect_resumes(World world) {
  const std::string bytes = as_checkpoint(world);
  EXPECT_EQ(bytes, as_checkpoint(world.scene()));
  EXPECT_EQ(as_json(read(bytes).scene), as_json(world.scene()));
  Pipe pipe(bytes);
  auto [resumed, notices] = read_world(pipe, "in");
  EXPECT_THAT(notices, IsEmpty());
  for (World* each : {&world, &resumed}) each->advance({.collisions = 200});
  EXPECT_EQ(as_json(resumed.scene()), as_json(world.scene()));
}

/// The blocks of a checkpoint, without their checksums.
std::vector<std::string> blocks_of(std::string_view bytes) {
  std::vector<std::string> blocks(1);
  for (std::uint32_t checksum = 0; !bytes.empty();) {
    std::string_view rest = bytes;
    // An empty block repeats the checksum before it.
    if (detail::take_word(rest, 4) == checksum) {
      bytes = rest;
      blocks.emplace_back();
      continue;
    }
    blocks.back() += bytes.front();
    checksum = formats::crc32(bytes.substr(0, 1), checksum);
    bytes.remove_prefix(1);
  }
  blocks.pop_back();
  return blocks;
}

enum Block : std::uint8_t {
  start,
  json_size,
  json,
  names_size,
  names,
  columns_size,
  columns,
  anchors,
  curves,
  balls,
  ball_records
};

/// The checkpoint of a scene of two balls, with one block changed and checksums that match.
std::string forged(Block which, const std::function<void(std::string&)>& change) {
  std::vector<std::string> blocks = blocks_of(as_checkpoint(
      Scene{.table = {10, 5},
            .balls = {{.position = {1, 1}, .species = "a"}, {.position = {2, 1}, .species = "a"}}}));
  change(blocks.at(which));
  std::string bytes;
  std::uint32_t checksum = 0;
  for (const std::string& block : blocks) {
    checksum = formats::crc32(block, checksum);
    bytes += block;
    detail::put_word(bytes, checksum, 4);
  }
  return bytes;
}

std::string forged(Block which, std::size_t at, std::uint64_t word, std::size_t width = 8) {
  std::string bytes;
  detail::put_word(bytes, word, width);
  return forged(which, [&](std::string& block) { block.replace(at, width, bytes); });
}

std::string forged(const std::string& key, char digit) {
  return forged(json, [&](std::string& text) { text[text.find(key) + key.size()] = digit; });
}

TEST(Crc32, IsThatOfZlib) {
  EXPECT_EQ(formats::crc32("123456789"), 0xcbf43926U);
  EXPECT_EQ(formats::crc32("3456789", formats::crc32("12")), 0xcbf43926U);
}

TEST(Checkpoint, HoldsWhatJsonHoldsOfEveryPreset) {
  for (const Preset& preset : presets()) {
    SCOPED_TRACE(preset.name);
    const Scene scene = preset.make();
    if (scene.balls.size() > 2000) continue;
    EXPECT_EQ(as_json(read(as_checkpoint(scene)).scene), as_json(scene));
    World world(scene);
    world.advance({.collisions = 300});
    expect_resumes(world);
  }
}

TEST(Checkpoint, ResumesEveryKindOfScene) {
  expect_resumes(motley_world());
  expect_resumes(World(Scene{}));
  expect_resumes(World({.balls = {{.position = {0.5, 0.5}}, {.position = {0.5, 0.5}}}}));
  testing::Dice dice(1);
  for (const testing::SceneKind& kind : testing::scene_kinds()) {
    SCOPED_TRACE(kind.name);
    for (const Boundary boundary : {Boundary::walls, Boundary::periodic, Boundary::open}) {
      World world(kind.make(dice, boundary));
      world.advance({.until = 2, .collisions = 300});
      expect_resumes(world);
    }
  }
}

// With this many balls, the lists span several blocks and give back their memory as they are read.
TEST(Checkpoint, AGasTakesFiftyBytesABall) {
  const Scene gas = make_gas({.balls = 70'000, .fraction = 0.7, .boundary = Boundary::periodic});
  EXPECT_LT(as_checkpoint(gas).size(), 32 * gas.balls.size() + 1000);
  World world(gas);
  EXPECT_TRUE(world.balls() == gas.balls);
  world.advance({.collisions = 20'000});
  const std::string bytes = as_checkpoint(world);
  EXPECT_LT(bytes.size(), 50 * gas.balls.size() + 1000);
  EXPECT_EQ(World(read(bytes).scene).state_hash(), world.state_hash());
  Pipe pipe(bytes);
  EXPECT_EQ(read_world(pipe, "in").world.state_hash(), world.state_hash());
}

TEST(Checkpoint, AnEditWinsAsInJson) {
  Scene scene = motley_world().scene();
  EXPECT_THAT(read(as_checkpoint(scene), {.table_size = Vec2{20, 20}}).notices,
              ElementsAre(HasSubstr("resume data was dropped")));
  scene.balls.push_back({.position = scene.balls[0].position, .radius = 0.1});
  EXPECT_THAT(refusal(as_checkpoint(scene)), StartsWith("in: ball 0 and ball 11: they overlap"));
  scene.balls.resize(3);
  const auto [edited, notices] = read(as_checkpoint(scene));
  EXPECT_EQ(edited.balls, scene.balls);
  EXPECT_THAT(notices, ElementsAre(HasSubstr("resume data was dropped")));
}

TEST(Checkpoint, RefusesToHoldWhatIsNotFinite) {
  EXPECT_THROW(as_checkpoint(Scene{.balls = {{.mass = std::numeric_limits<double>::infinity()}}}), Error);
}

TEST(Checkpoint, EveryCutAndEveryFlippedBitIsRefused) {
  const std::string whole = as_checkpoint(motley_world());
  const auto damaged = AllOf(StartsWith("in: the checkpoint is damaged: "), EndsWith("an earlier one"));
  for (std::size_t size = 1; size < whole.size(); ++size)
    ASSERT_THAT(refusal(whole.substr(0, size)), AllOf(damaged, HasSubstr("cut short"))) << size;
  for (std::size_t byte = 0; byte < whole.size(); ++byte) {
    for (std::size_t bit = 0; bit < 8; ++bit) {
      std::string bytes = whole;
      bytes[byte] = static_cast<char>(bytes[byte] ^ (1 << bit));
      ASSERT_THAT(refusal(bytes), AllOf(damaged, HasSubstr("checksum"))) << byte << ' ' << bit;
    }
  }
  EXPECT_THAT(refusal(Pipe(whole, "x")), AllOf(damaged, HasSubstr("more after its end")));
  EXPECT_THAT(refusal(std::string(whole).erase(6, 1)), damaged) << "CRLF made into LF";
}

TEST(Checkpoint, VersionsAreToldAsInJson) {
  EXPECT_THAT(refusal(forged(start, 8, 3, 4)),
              AllOf(HasSubstr("version 3, which is newer"), EndsWith("upgrade carom")));
  EXPECT_THAT(refusal(forged(columns, 8, 'q', 1)),
              AllOf(HasSubstr("the field \"q\""), EndsWith("upgrade carom")));
  EXPECT_THAT(read(forged("\"physics_revision\": ", '0')).notices, ElementsAre(HasSubstr("older")));
}

TEST(Checkpoint, FalseClaimsWithGoodChecksumsAreRefused) {
  constexpr std::size_t column = 9;  // The balls have three: x, y and the species.
  ASSERT_EQ(refusal(forged(balls, 0, 2)), "accepted");
  expect_refusals({
      {forged(json_size, 0, std::numeric_limits<std::uint64_t>::max()), "cut short"},
      {forged(names_size, 0, 1ULL << 40), "cut short"},
      {forged(names, 0, 1ULL << 40), "a species or a column is cut short"},
      {forged(columns, 8, 'y', 1), "the same name"},
      {forged(balls, 0, 1ULL << 40), "the limit is"},
      {forged(balls, 0, max_balls), "cut short"},
      {forged(anchors, 0, max_balls), "no column"},
      {forged(balls, 16, 9, 1), "wider than 8"},
      {forged(balls, 8 + column, 0x7ff0ULL << 48), "not finite"},
      {forged(balls, 8 + 2 * column, 2), "has no name"},
  });
  EXPECT_EQ(read(forged(names, 8, 0xff, 1)).scene.balls[0].species, "\ufffd");
}

// The samples stand for files that users hold. Never rewrite them.
TEST(Version1, CheckpointsStillResume) {
  const auto load = [](const char* name) {
    return load_world(std::filesystem::path(CAROM_SOURCE_DIR) / "tests/formats/samples" / name).world;
  };
  World motley = load("version-1-save.carom");
  EXPECT_EQ(motley.state_hash(), 0x0ea9d97237740504U);
  EXPECT_EQ(motley.collisions(), 200U);
  EXPECT_EQ(motley.balls()[2].color, (Color{0xdd, 0x33, 0x11}));
  EXPECT_EQ(motley.balls()[2].species, "é");
  // It was saved within a collapse, which revision 1 ended otherwise. So the laws are what must hold.
  const double energy = motley.energy() + motley.energy_lost();
  World resaved(motley.scene());
  for (World* world : {&motley, &resaved}) EXPECT_GE(world->advance({.collisions = 200}).collisions(), 200U);
  EXPECT_EQ(motley.state_hash(), resaved.state_hash());
  EXPECT_NEAR(motley.energy() + motley.energy_lost(), energy, 1e-13 * energy);
  EXPECT_LT(motley.max_overlap(), touch_tolerance);
  EXPECT_EQ(load("version-1-cloth-save.carom").state_hash(), 0x61bdfcd087298912U);
}

}  // namespace
}  // namespace carom::reading
