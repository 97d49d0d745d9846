#include "engine/parallel/thread_count.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <thread>

#include "carom/world.hpp"

#ifdef __linux__
#include <sched.h>

#include <fstream>
#endif

namespace carom::detail {

#ifdef __linux__

// The files are those of the kernel's Documentation/admin-guide/cgroup-v2.rst and scheduler/sched-bwc.rst.
// With no quota they hold "max" or -1. A container may see its group at the mount's root, which is an
// ancestor.
std::optional<double> cpu_quota(const std::string& root) {
  std::optional<double> least;
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string id, controllers, group; std::getline(groups, id, ':') &&
                                           std::getline(groups, controllers, ':') &&
                                           std::getline(groups, group);) {
    const bool unified = controllers.empty();
    if (!unified && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
    for (std::size_t end = group.size(); end != std::string::npos; end = group.rfind('/')) {
      group.resize(end);
      const std::string folder = root + (unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu") + group;
      double quota = 0;
      double period = 0;
      if (unified) {
        std::ifstream(folder + "/cpu.max") >> quota >> period;
      } else {
        std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
        std::ifstream(folder + "/cpu.cfs_period_us") >> period;
      }
      if (quota > 0 && period > 0) least = std::min(quota / period, least.value_or(quota / period));
    }
  }
  return least;
}

#else

std::optional<double> cpu_quota(const std::string& /*root*/) { return std::nullopt; }

#endif

unsigned available_threads() {
#ifdef __EMSCRIPTEN__
  return 1;
#else
  const char* const wanted = std::getenv("OMP_NUM_THREADS");
  if (const long count = wanted != nullptr ? std::strtol(wanted, nullptr, 10) : 0; count > 0)
    return static_cast<unsigned>(std::min<long>(count, max_threads));

  unsigned cores = max_threads;
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    cores = static_cast<unsigned>(CPU_COUNT(&allowed));
#else
  cores = std::thread::hardware_concurrency();
#endif
  static const double quota = std::ceil(cpu_quota().value_or(max_threads));
  return static_cast<unsigned>(std::clamp<double>(std::min<double>(cores, quota), 1, max_threads));
#endif
}

}  // namespace carom::detail
