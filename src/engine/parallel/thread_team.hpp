#pragma once

#include <cstddef>
#include <functional>

namespace carom::detail {

/// The threads that this process may use: 1 in a build without OpenMP.
unsigned available_threads();

/// Calls `job(number, thread)` for each number below `jobs`. Thread 0 is the caller's. If jobs throw, those
/// not yet begun are dropped, and the first exception is thrown on.
void share_out(std::size_t jobs, unsigned threads, const std::function<void(std::size_t, unsigned)>& job);

/// Ends the idle threads, so that they neither spin nor hang a process that forks.
void dismiss_threads();

}  // namespace carom::detail
