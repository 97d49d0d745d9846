#include "engine/parallel/thread_count.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>

namespace carom::testing {
namespace {

#ifdef __linux__

std::optional<double> quota_of(const std::map<std::string, std::string>& files) {
  const std::string root =
      ::testing::TempDir() + "carom-" + ::testing::UnitTest::GetInstance()->current_test_info()->name();
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories(std::filesystem::path(root + name).parent_path());
    std::ofstream(root + name) << text;
  }
  const std::optional<double> quota = detail::cpu_quota(root);
  std::filesystem::remove_all(root);
  return quota;
}

TEST(CpuQuota, IsThatOfAContainer) {
  EXPECT_EQ(quota_of({{"/proc/self/cgroup", "0::/\n"}, {"/sys/fs/cgroup/cpu.max", "150000 100000\n"}}), 1.5);
  EXPECT_EQ(quota_of({{"/proc/self/cgroup", "5:cpuset:/docker/ab\n4:cpu,cpuacct:/docker/ab\n"},
                      {"/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "400000\n"},
                      {"/sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"}}),
            4);
}

TEST(CpuQuota, IsTheTightestOfAGroupAndItsAncestors) {
  EXPECT_EQ(quota_of({{"/proc/self/cgroup", "0::/jobs/7/step\n"},
                      {"/sys/fs/cgroup/jobs/7/step/cpu.max", "max 100000\n"},
                      {"/sys/fs/cgroup/jobs/7/cpu.max", "200000 100000\n"},
                      {"/sys/fs/cgroup/jobs/cpu.max", "800000 100000\n"}}),
            2);
}

TEST(CpuQuota, IsAbsentWithNoLimit) {
  EXPECT_EQ(quota_of({}), std::nullopt);
  EXPECT_EQ(quota_of({{"/proc/self/cgroup", "0::/\n"}, {"/sys/fs/cgroup/cpu.max", "max 100000\n"}}),
            std::nullopt);
  EXPECT_EQ(quota_of({{"/proc/self/cgroup", "4:cpu:/\n"},
                      {"/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"},
                      {"/sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"}}),
            std::nullopt);
}

#endif

}  // namespace
}  // namespace carom::testing
