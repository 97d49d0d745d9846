#include "engine/parallel/thread_team.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace carom::detail {

void parallel_for(std::size_t jobs, [[maybe_unused]] unsigned threads,
                  const std::function<void(std::size_t, unsigned)>& job) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto work = [&](unsigned thread) {
    try {
      for (std::size_t number = next++; number < jobs && !failed; number = next++) job(number, thread);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
#ifdef __EMSCRIPTEN__
  work(0);
#else
  std::vector<std::thread> team;
  team.reserve(threads);
  for (unsigned thread = 1; thread < std::min<std::size_t>(jobs, threads); ++thread) {
    try {
      team.emplace_back(work, thread);
    } catch (const std::system_error&) {
      break;  // The system allows no more, so these do all the jobs.
    }
  }
  work(0);
  for (std::thread& member : team) member.join();
#endif
  if (failure) std::rethrow_exception(failure);
}

}  // namespace carom::detail
