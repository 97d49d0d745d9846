#pragma once

#include <cstddef>
#include <functional>

namespace carom::detail {

/// Calls `job(number, thread)` for each number below `jobs`. Thread 0 is the caller's. The others end with
/// the call, so none spins, and the process may fork. If jobs throw, those not yet begun are dropped, and the
/// first exception is thrown on.
void parallel_for(std::size_t jobs, unsigned threads, const std::function<void(std::size_t, unsigned)>& job);

}  // namespace carom::detail
