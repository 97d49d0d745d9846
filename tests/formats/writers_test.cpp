#include <bit>
#include <cmath>
#include <limits>
#include <random>

#include "carom/generate.hpp"
#include "carom/world.hpp"
#include "formats/reading.hpp"

namespace carom::reading {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string as_csv(const Scene& scene) {
  std::ostringstream text;
  write_csv(text, scene);
  return text.str();
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

std::vector<std::uint64_t> bits_of(const Scene& scene) {
  std::vector<std::uint64_t> bits;
  for (const Ball& ball : scene.balls) {
    for (const double number :
         {ball.position.x, ball.position.y, ball.velocity.x, ball.velocity.y, ball.radius, ball.mass}) {
      bits.push_back(std::bit_cast<std::uint64_t>(number));
    }
  }
  return bits;
}

Scene sample() {
  return {
      .table = {10, 5, Boundary::periodic},
      .balls = {{.position = {1, 1}, .velocity = {2, -0.0}, .radius = 0.5, .color = Color{0xdd, 0x33, 0x33}},
                {.position = {4, 1.25}, .radius = 0.1, .mass = 1e-7, .species = "\"é\"\n\\"},
                {.position = {8, 3}, .radius = 1, .fixed = true}},
      .time = 2.5};
}

Scene laboratory() {
  return {.table = {10, 5},
          .balls = {{.position = {1, 1}, .velocity = {2, 0.7}, .radius = 0.25, .restitution = 0.5},
                    {.position = {2, 4}, .velocity = {-1, 1.5}, .radius = 0.5},
                    {.position = {7, 1}, .velocity = {3, -1}, .radius = 0.5, .mass = 2}},
          .obstacles = {{.shape = Segment{{5, 0}, {5, 2}}},
                        {.shape = Circle{{7, 3}, 0.5}, .restitution = 1, .color = Color{0, 128, 128}},
                        {.shape = Polygon{{{3, 2}, {4, 2}, {3.5, 3}}}, .restitution = 0.75}},
          .restitution = 0.9,
          .wall_restitution = 0.95,
          .piston = Piston{.wall = Wall::right, .position = 10, .end = 8, .speed = 0.125}};
}

void expect_laboratory(const Scene& scene) {
  EXPECT_EQ(scene.balls, laboratory().balls);
  EXPECT_EQ(scene.obstacles, laboratory().obstacles);
  EXPECT_EQ(scene.restitution, 0.9);
  EXPECT_EQ(scene.wall_restitution, 0.95);
  EXPECT_EQ(scene.piston, laboratory().piston);
}

/// The last ball is pocketed within half a second, and the first is driven into the second by its own spin.
Scene on_cloth() {
  return {.table = {2, 1},
          .balls = {{.position = {0.5, 0.5}, .radius = 0.03125, .mass = 0.17, .spin = {0, 150, 0}},
                    {.position = {0.5625, 0.5}, .radius = 0.03125, .mass = 0.17},
                    {.position = {1, 0.75}, .velocity = {3, 2}, .radius = 0.03, .spin = {-40, 10, 25}},
                    {.position = {1.5, 0.25}, .radius = 0.03, .spin = {0, 0, -30}},
                    {.position = {0.25, 0.25}, .velocity = {-1, -1}, .radius = 0.03}},
          .wall_restitution = 0.8,
          .cloth = Cloth{0.25, 0.015, 11, 0.05, 0.2, 0.037},
          .pockets = {{{0, 0}, 0.08}, {{1, 0}, 0.07}}};
}

/// Two balls end up one on the other, and the third slides off a shelf.
Scene under_gravity() {
  return {.table = {10, 5},
          .balls = {{.position = {1, 0.5}, .radius = 0.5},
                    {.position = {1, 1.75}, .radius = 0.5},
                    {.position = {5, 2.25}, .velocity = {0.5, 0}, .radius = 0.25}},
          .obstacles = {{.shape = Segment{{4, 2}, {6.5, 2}}}},
          .restitution = 0.5,
          .wall_restitution = 0.5,
          .gravity = {0, -9.81}};
}

void expect_same_start(const Scene& scene, const Scene& expected) {
  EXPECT_EQ(scene.balls, expected.balls);
  EXPECT_EQ(scene.gravity, expected.gravity);
  EXPECT_EQ(scene.cloth, expected.cloth);
  EXPECT_EQ(scene.pockets, expected.pockets);
}

Scene load_sample(const std::string& name) {
  return load_scene(std::filesystem::path(CAROM_SOURCE_DIR) / "tests/formats/samples" / name).scene;
}

TEST(WriteJson, PutsOneBallOnALineAndLeavesOutDefaults) {
  EXPECT_THAT(as_json(sample()), ::testing::EndsWith(R"(
  "table": {"width": 10, "height": 5, "boundary": "periodic"},
  "time": 2.5,
  "balls": [
    {"position": [1, 1], "velocity": [2, -0.0], "radius": 0.5, "color": "#dd3333"},
    {"position": [4, 1.25], "radius": 0.1, "mass": 1e-07, "species": "\"é\"\u000a\\"},
    {"position": [8, 3], "radius": 1, "fixed": true}
  ]
}
)"));
  EXPECT_EQ(read(as_json(sample())).scene.balls, sample().balls);
}

TEST(WriteJson, RefusesWhatJsonCannotHold) {
  EXPECT_THROW(as_json({.time = std::numeric_limits<double>::infinity()}), Error);
}

TEST(WriteCsv, HasTheFixedHeaderAndTheWorldsIds) {
  World world(sample());
  world.remove(world.handles()[1]);
  EXPECT_EQ(as_csv({.balls = {{.position = {4, 1.25}, .radius = 0.1, .mass = 1e-7}}}),
            "id,x,y,vx,vy,radius,mass,color\n0,4,1.25,0,0,0.1,1e-07,\n");
  EXPECT_EQ(as_csv(world.scene()),
            "id,x,y,vx,vy,radius,mass,color,fixed\n0,1,1,2,-0.0,0.5,1,#dd3333,false\n2,8,3,0,0,1,1,,true\n");
}

TEST(WriteCsv, KeepsEveryFieldOfABall) {
  EXPECT_EQ(read(as_csv(sample()), ten_by_five).scene.balls, sample().balls);
  const auto [scene, notices] = read(as_csv(on_cloth()), ten_by_five);
  EXPECT_EQ(scene.balls, on_cloth().balls);
  EXPECT_EQ(scene.cloth, Cloth{});
  EXPECT_THAT(notices, ElementsAre(HasSubstr("the default cloth")));
  EXPECT_THAT(as_csv({.balls = {{.spin = {0, 0, 2}}}}), HasSubstr("color,spin_x,spin_y,spin_z\n"));
}

TEST(WriteCsv, ANameStaysTextAndReadsBack) {
  const auto expect_cell = [](const std::string& name, const std::string& cell) {
    const std::string text = as_csv({.balls = {{.species = name}}});
    EXPECT_THAT(text, ::testing::EndsWith(",\"" + cell + "\"\n"));
    EXPECT_EQ(read(text, ten_by_five).scene.balls.at(0).species, name);
  };
  for (const std::string name :
       {"=1+1", "+", "-", "@a", "\t=1", "'=1", " a", "a ", "NA", "007", "1e5", "3-4"})
    expect_cell(name, "'" + name);
  for (const std::string name : {"8", "0", "4He", "Na", "'a'", "'", "a,b;c", "a\n\nb", "#a", "total", "氩"})
    expect_cell(name, name);
}

TEST(WriteCsv, SaysWhatItLeavesOut) {
  const auto notices = [](const Scene& scene) {
    std::ostringstream text;
    return write_csv(text, scene);
  };
  EXPECT_THAT(notices({.balls = sample().balls}), IsEmpty());
  EXPECT_THAT(notices(laboratory()),
              ElementsAre("CSV does not record the obstacles, the piston, the scene's restitution or the "
                          "walls' restitution; a .json file keeps everything"));
  EXPECT_THAT(notices(sample()), ElementsAre(HasSubstr("that the table is periodic")));
  EXPECT_THAT(notices(on_cloth()), ElementsAre(HasSubstr("the cloth, the pockets")));
  EXPECT_THAT(notices({}), ElementsAre(HasSubstr("no balls")));
  EXPECT_THAT(notices({.balls = {{.species = "a\rb"}}}), ElementsAre(HasSubstr("control characters")));
}

TEST(RoundTrip, KeepsObstaclesRestitutionAndThePiston) {
  expect_laboratory(read(as_json(laboratory())).scene);
  EXPECT_THAT(as_csv(laboratory()),
              HasSubstr("color,restitution\n0,1,1,2,0.7,0.25,1,,0.5\n1,2,4,-1,1.5,0.5,1,,\n"));
  EXPECT_EQ(read(as_csv(laboratory()), ten_by_five).scene.balls, laboratory().balls);
}

TEST(RoundTrip, KeepsGravityClothPocketsAndSpin) {
  for (const Scene& scene : {on_cloth(), under_gravity()})
    expect_same_start(read(as_json(scene)).scene, scene);
}

TEST(RoundTrip, NumbersKeepEveryBit) {
  std::mt19937_64 random(1);
  const auto any = [&] {
    return std::ldexp(static_cast<double>(random() >> 11), static_cast<int>(random() % 120) - 113);
  };
  Scene scene{.table = {10, 5, Boundary::open}};
  scene.balls.push_back({.position = {-0.0, 5e-324}, .velocity = {-0.0, 0}, .mass = 1.234});
  scene.balls.push_back({.position = {1e15, -9007199254740994.0}, .velocity = {0, 18446744073709551616.0}});
  while (scene.balls.size() < 3000)
    scene.balls.push_back({.position = {any(), -any()}, .velocity = {-any(), any()}, .mass = any()});
  EXPECT_EQ(bits_of(read(as_json(scene)).scene), bits_of(scene));
  EXPECT_EQ(bits_of(read(replaced(as_json(scene), "[-0.0,", "[-0,")).scene), bits_of(scene));
  const auto from_csv = read(as_csv(scene), {.table_size = Vec2{10, 5}, .boundary = Boundary::open});
  EXPECT_EQ(bits_of(from_csv.scene), bits_of(scene));
  EXPECT_THAT(from_csv.notices, IsEmpty());
}

TEST(Resume, GoesOnBitForBit) {
  for (const Boundary boundary : {Boundary::walls, Boundary::periodic}) {
    World unbroken(make_gas({.balls = 100, .fraction = 0.5, .boundary = boundary}));
    unbroken.remove(unbroken.handles()[7]);
    World resumed = unbroken;
    for (int leg = 0; leg < 10; ++leg) {
      auto [scene, notices] = read(as_json(resumed.scene()));
      EXPECT_THAT(notices, IsEmpty());
      resumed = World(std::move(scene));
      resumed.advance({.collisions = 500});
    }
    unbroken.advance({.collisions = 5000});
    EXPECT_EQ(resumed.state_hash(), unbroken.state_hash());
    EXPECT_EQ(resumed.collisions(), unbroken.collisions());
  }
}

TEST(Resume, KeepsLapsRapidContactsAndLateObstacles) {
  Scene gas = make_gas({.balls = 50, .fraction = 0.5, .boundary = Boundary::periodic});
  gas.restitution = 0.02;
  World unbroken(gas);
  unbroken.advance({.collisions = 100});
  const Vec2 freed = unbroken.positions()[0];
  unbroken.remove(unbroken.handles()[0]);
  unbroken.add_obstacle({.shape = Circle{freed, 0.25}});
  World resumed = unbroken;
  for (int leg = 0; leg < 20; ++leg) {
    auto [scene, notices] = read(as_json(resumed.scene()));
    EXPECT_THAT(notices, IsEmpty());
    resumed = World(std::move(scene));
    resumed.advance({.collisions = 250});
  }
  unbroken.advance({.collisions = resumed.collisions() - unbroken.collisions()});
  EXPECT_NE(unbroken.unwrapped_positions(), unbroken.positions());
  EXPECT_EQ(as_json(resumed.scene()), as_json(unbroken.scene()));
}

TEST(Resume, KeepsCurvedPathsAndTheirBooks) {
  Scene frictionless = on_cloth();
  frictionless.cloth = Cloth{0, 0, 0};
  for (const Scene& start : {on_cloth(), frictionless, under_gravity()}) {
    World unbroken(start);
    World resumed = unbroken;
    for (int leg = 1; leg <= 50; ++leg) {
      auto [scene, notices] = read(as_json(resumed.scene()));
      EXPECT_THAT(notices, IsEmpty());
      resumed = World(std::move(scene));
      resumed.advance({.until = leg * leg / 500.0});
    }
    unbroken.advance({.until = 5});
    EXPECT_EQ(unbroken.energy_added(), 0);
    EXPECT_EQ(unbroken.size() < start.balls.size(), start.cloth.has_value());
    EXPECT_EQ(resumed.state_hash(), unbroken.state_hash());
    EXPECT_EQ(as_json(resumed.scene()), as_json(unbroken.scene()));
  }
}

TEST(Resume, AnEditToClothPocketsSpinOrGravityWins) {
  const std::string cloth = as_json(World(on_cloth()).scene());
  for (const std::string& edited :
       {replaced(cloth, "0.015", "0.02"), replaced(cloth, "0.08}", "0.09}"), replaced(cloth, "150", "100"),
        replaced(as_json(World(under_gravity()).scene()), "-9.81", "-1.62")}) {
    EXPECT_THAT(read(edited).notices, ElementsAre(HasSubstr("resume data was dropped")));
  }
}

TEST(Resume, LargeCountsAreWrittenAsText) {
  const Scene scene{.resume = Resume{.collisions = (1ULL << 53) + 1, .just_met = {{3, 4}}, .checksum = 5}};
  EXPECT_THAT(as_json(scene), HasSubstr(R"("collisions": "0x0020000000000001")"));
  EXPECT_THAT(as_json(scene), HasSubstr(R"("checksum": "0x0000000000000005")"));
  EXPECT_THAT(as_json(scene), HasSubstr("\"just_met\": [\n      [3, 4]\n    ]"));
}

TEST(Resume, AnEditWinsAndKeepsTheTime) {
  const std::string save = as_json(World(sample()).scene());
  const std::string last = R"({"position": [8, 3], "radius": 1, "fixed": true})";
  for (const std::string& edited : {
           replaced(save, R"("radius": 0.1)", R"("radius": 0.2)"),
           replaced(save, R"("width": 10)", R"("width": 11)"),
           replaced(save, last, last + R"(, {"position": [6, 4], "radius": 0})"),
           replaced(save, ",\n    " + last, ""),
       }) {
    const auto [scene, notices] = read(edited);
    EXPECT_FALSE(scene.resume);
    EXPECT_EQ(scene.time, 2.5);
    EXPECT_THAT(notices, ElementsAre(HasSubstr("resume data was dropped")));
  }
  EXPECT_FALSE(read(save, {.boundary = Boundary::open}).scene.resume);
  EXPECT_TRUE(read(save, ten_by_five).scene.resume);
  EXPECT_TRUE(read(replaced(save, "#dd3333", "teal")).scene.resume);
}

TEST(Resume, AnOlderPhysicsRevisionKeepsIt) {
  const std::string save = as_json(World(sample()).scene());
  const std::size_t at = save.find("\"physics_revision\"");
  const auto [scene, notices] =
      read(replaced(save, save.substr(at, save.find(',', at) - at), "\"physics_revision\": 0"));
  EXPECT_TRUE(scene.resume);
  EXPECT_THAT(notices, ElementsAre(HasSubstr("older")));
}

// The samples stand for files that users hold. Never rewrite them.

TEST(Version1, ASceneStillOpens) {
  const Scene scene = load_sample("version-1-scene.json");
  EXPECT_EQ(scene.table, sample().table);
  EXPECT_EQ(scene.balls, sample().balls);
  EXPECT_EQ(scene.time, sample().time);
}

TEST(Version1, ALaboratoryStillOpens) { expect_laboratory(load_sample("version-1-laboratory.json")); }

TEST(Version1, ASavedLaboratoryStillResumes) {
  const Scene scene = load_sample("version-1-laboratory-save.json");
  EXPECT_TRUE(resumes_exactly(scene));
  EXPECT_EQ(World(scene).state_hash(), 0xfc45be334d81f13aU);
}

TEST(Version1, AClothStillOpens) { expect_same_start(load_sample("version-1-cloth.json"), on_cloth()); }

TEST(Version1, SavedCurvesStillResume) {
  const Scene cloth = load_sample("version-1-cloth-save.json");
  const Scene gravity = load_sample("version-1-gravity-save.json");
  EXPECT_TRUE(resumes_exactly(cloth));
  EXPECT_TRUE(resumes_exactly(gravity));
  EXPECT_EQ(World(cloth).state_hash(), 0x61bdfcd087298912U);
  EXPECT_EQ(World(gravity).state_hash(), 0xdc307cc433ffa782U);
}

TEST(Version1, ASaveStillResumes) {
  const Scene scene = load_sample("version-1-save.json");
  EXPECT_TRUE(resumes_exactly(scene));
  EXPECT_EQ(World(scene).collisions(), 1000U);
  EXPECT_EQ(World(scene).state_hash(), 0x6501adf00a28fdb3U);
}

}  // namespace
}  // namespace carom::reading
