#pragma once

#include <cfenv>
#include <limits>

namespace carom::detail {

/// A program that is linked with -ffast-math, or loads a library that was, makes the processor take subnormal
/// numbers for 0, which would change the bits of a run. While this object lives they are kept, in this thread
/// and in those that it starts.
class KeepSubnormals {
 public:
  KeepSubnormals() {
    // To swap the environment costs more than a collision, so it is done only where it is needed.
    const volatile double least = std::numeric_limits<double>::denorm_min();
    swapped_ = least + least == 0 && std::fegetenv(&host_) == 0 && std::fesetenv(FE_DFL_ENV) == 0;
  }
  KeepSubnormals(const KeepSubnormals&) = delete;
  KeepSubnormals& operator=(const KeepSubnormals&) = delete;
  ~KeepSubnormals() {
    if (swapped_) std::fesetenv(&host_);
  }

 private:
  std::fenv_t host_{};
  bool swapped_ = false;
};

}  // namespace carom::detail
