#pragma once

#include <optional>
#include <string>

namespace carom::detail {

/// The threads to use by default: the cores that the process may run on, within its CPU quota.
/// `OMP_NUM_THREADS`, which schedulers and process pools set for numerical libraries, takes their place.
unsigned available_threads();

/// The tightest quota, in cores, of the process's Linux control groups and their ancestors. `root` is put
/// before /proc and /sys.
std::optional<double> cpu_quota(const std::string& root = "");

}  // namespace carom::detail
