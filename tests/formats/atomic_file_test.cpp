#include "carom/atomic_file.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iterator>

#include "carom/error.hpp"
#include "carom/files.hpp"
#include "carom/trajectory.hpp"

namespace carom::formats {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::string content(const fs::path& path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

void write(const fs::path& path, const std::string& text) {
  AtomicFile file(path);
  file.stream() << text;
  file.commit();
}

/// A folder that holds one file, which says "old".
class Saving : public ::testing::Test {
 protected:
  void SetUp() override {
    std::string pattern = ::testing::TempDir() + "carom-XXXXXX";
    ASSERT_NE(::mkdtemp(pattern.data()), nullptr);
    folder = pattern;
    path = folder / "scene.json";
    std::ofstream(path) << "old";
  }

  void TearDown() override { fs::remove_all(folder); }

  [[nodiscard]] auto files() const { return std::distance(fs::directory_iterator(folder), {}); }

  fs::path folder;
  fs::path path;
};

TEST_F(Saving, ReplacesOnlyOnCommitAndKeepsPermissions) {
  fs::permissions(path, fs::perms(0640));
  const std::string text(200'000, 'n');
  AtomicFile file(path);
  file.stream() << text << std::flush;
  EXPECT_EQ(content(path), "old");
  file.commit();
  EXPECT_EQ(content(path), text);
  EXPECT_EQ(fs::status(path).permissions(), fs::perms(0640));
  EXPECT_EQ(files(), 1);
}

TEST_F(Saving, LeavesNothingWithoutACommit) {
  AtomicFile(path).stream() << "new" << std::flush;
  EXPECT_EQ(content(path), "old");
  EXPECT_EQ(files(), 1);
}

TEST_F(Saving, AKillLeavesTheEarlierFile) {
  const auto die_writing = [&] {
    AtomicFile file(path);
    file.stream() << "new" << std::flush;
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(die_writing(), ::testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(content(path), "old");
}

TEST_F(Saving, AFullDiskLeavesTheEarlierFile) {
  rlimit usual{};
  ASSERT_EQ(::getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit small{1000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ASSERT_EQ(::setrlimit(RLIMIT_FSIZE, &small), 0);
  std::error_code cause;
  try {
    save_scene(path, {.balls = std::vector<Ball>(5000)});
  } catch (const std::system_error& error) {
    cause = error.code();
  }
  ::setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_EQ(cause, std::errc::file_too_large);
  EXPECT_EQ(content(path), "old");
  EXPECT_EQ(files(), 1);
}

TEST_F(Saving, FailsAtOnceAndNamesThePath) {
  for (const fs::path& bad : {folder / "no" / "scene.json", folder, path / "below.json"}) {
    EXPECT_THAT([&] { const AtomicFile file(bad); },
                ThrowsMessage<std::system_error>(HasSubstr(bad.string())));
  }
}

TEST_F(Saving, WritesThroughLinks) {
  for (const std::string target : {"scene.json", "absent.json"}) {
    const fs::path link = folder / ("to-" + target);
    fs::create_symlink(target, link);
    write(link, "new");
    EXPECT_TRUE(fs::is_symlink(link));
    EXPECT_EQ(content(folder / target), "new");
  }
}

TEST_F(Saving, WritesStraightIntoAPipe) {
  const fs::path fifo = folder / "fifo";
  ASSERT_EQ(::mkfifo(fifo.c_str(), 0600), 0);
  const int reader = ::open(fifo.c_str(), O_RDONLY | O_NONBLOCK);
  write(fifo, "new");
  std::array<char, 8> received{};
  EXPECT_EQ(::read(reader, received.data(), received.size()), 3);
  ::close(reader);
  EXPECT_TRUE(fs::is_fifo(fifo));
}

TEST_F(Saving, AppendsToARedirectedDescriptor) {
  const int redirected = ::open(path.c_str(), O_WRONLY | O_APPEND);
  write("/dev/fd/" + std::to_string(redirected), " and new");
  ::close(redirected);
  EXPECT_EQ(content(path), "old and new");
}

TEST_F(Saving, LetsAnotherProgramWrite) {
  AtomicFile file(path);
  EXPECT_EQ(file.temporary_path().extension(), ".json");
  std::ofstream(file.temporary_path()) << "theirs";
  file.commit();
  EXPECT_EQ(content(path), "theirs");
}

TEST_F(Saving, TheExtensionChoosesTheFormat) {
  save_scene(path, {.table = {3, 4}});
  EXPECT_EQ(load_scene(path).scene.table, (Table{3, 4}));
  save_scene(folder / "BALLS.CSV", {});
  EXPECT_EQ(content(folder / "BALLS.CSV"), "id,x,y,vx,vy,radius,mass,color\n");
  EXPECT_THROW(save_scene(folder / "scene.txt", {}), Error);
  EXPECT_EQ(files(), 2);
}

/// The file after each frame. There are enough for GSD to move its index.
std::vector<std::string> record(const fs::path& path) {
  World world({.table = {10, 5}, .balls = {{.position = {1, 1}, .velocity = {3, 0.7}, .radius = 0.5}}});
  TrajectoryWriter trajectory(path);
  std::vector<std::string> stages;
  while (stages.size() < 30) {
    world.advance({.until = world.time() + 1});
    trajectory.write(world);
    stages.push_back(content(path));
  }
  return stages;
}

/// Whether a process was killed as it wrote past this size.
bool record_until_killed(const fs::path& path, rlim_t size) {
  const pid_t child = ::fork();
  if (child == 0) {
    const rlimit limit{size, size};
    ::setrlimit(RLIMIT_FSIZE, &limit);
    (void)std::signal(SIGXFSZ, [](int) { (void)std::raise(SIGKILL); });
    record(path);
    ::_exit(0);
  }
  int status = 0;
  return ::waitpid(child, &status, 0) == child && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
}

TEST_F(Saving, AKillWithinAFrameLeavesTheFramesBefore) {
  for (const std::string_view name : {"t.xyz", "t.lammpstrj", "t.csv", "t.gsd"}) {
    const std::vector<std::string> stages = record(folder / name);
    for (std::size_t frame = 0; frame + 1 < stages.size(); frame += name == "t.gsd" ? 1 : 7) {
      const std::string& whole = stages[frame];
      ASSERT_TRUE(record_until_killed(folder / name, (whole.size() + stages[frame + 1].size()) / 2));
      // Readers of GSD never see what its index does not list.
      const std::size_t seen = name == "t.gsd" ? whole.size() : std::string::npos;
      EXPECT_EQ(content(folder / name).substr(0, seen), whole) << name << ", frame " << frame;
    }
  }
}

TEST_F(Saving, ATrajectoryKeepsPermissionsAndLeavesNoTwin) {
  const fs::path frames = folder / "t.xyz";
  fs::rename(path, frames);
  fs::permissions(frames, fs::perms(0640));
  fs::create_symlink(frames, folder / "link.xyz");
  const std::string last = record(folder / "link.xyz").back();
  EXPECT_EQ(content(frames), last);
  EXPECT_EQ(fs::status(frames).permissions(), fs::perms(0640));
  EXPECT_EQ(files(), 2);
}

TEST_F(Saving, ATrajectoryThatIsMovedGoesOnThere) {
  const World world(Scene{});
  TrajectoryWriter trajectory(folder / "t.xyz");
  trajectory.write(world);
  const std::string frame = content(folder / "t.xyz");
  fs::rename(folder / "t.xyz", folder / "moved.xyz");
  fs::rename(path, folder / "t.xyz");
  trajectory.write(world);
  EXPECT_EQ(content(folder / "t.xyz"), "old");
  EXPECT_EQ(content(folder / "moved.xyz"), frame + frame);
}

TEST_F(Saving, LoadingNamesWhatCannotBeOpened) {
  EXPECT_THAT([&] { load_scene(folder / "absent"); },
              ThrowsMessage<Error>(HasSubstr("absent: cannot be read: No such file")));
  EXPECT_THAT([&] { load_scene(folder); }, ThrowsMessage<Error>(HasSubstr("directory")));
}

}  // namespace
}  // namespace carom::formats
