#include "engine/parallel/thread_team.hpp"

#include <algorithm>
#include <atomic>
#include <exception>

#ifdef _OPENMP
#include <omp.h>
#endif

namespace carom::detail {

#ifdef _OPENMP

unsigned available_threads() {
  return omp_in_parallel() != 0 ? 1 : static_cast<unsigned>(omp_get_max_threads());
}

void share_out(std::size_t jobs, unsigned threads, const std::function<void(std::size_t, unsigned)>& job) {
  const auto team = static_cast<int>(std::clamp<std::size_t>(jobs, 1, threads));
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic) num_threads(team) if (team > 1)
  for (std::size_t number = 0; number < jobs; ++number) {
    try {
      if (!failed) job(number, static_cast<unsigned>(omp_get_thread_num()));
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

void dismiss_threads() {
  if (omp_get_level() == 0) omp_pause_resource(omp_pause_soft, omp_get_initial_device());
}

#else

unsigned available_threads() { return 1; }

void share_out(std::size_t jobs, unsigned /*threads*/,
               const std::function<void(std::size_t, unsigned)>& job) {
  for (std::size_t number = 0; number < jobs; ++number) job(number, 0);
}

void dismiss_threads() {}

#endif

}  // namespace carom::detail
