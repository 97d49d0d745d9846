#pragma once

#include <cstdint>
#include <vector>

#include "carom/world.hpp"
#include "engine/event.hpp"

namespace carom::detail {

class Engine;
struct Run;

/// The event loop, compiled for one instruction set. All of them give the same bits.
struct Kernel {
  const char* name;
  StopReason (*run_events)(Engine& engine, Run& run, std::uint64_t until_work);
  void (*predict)(Engine& engine, Slot slot);
  void (*predict_all)(Engine& engine) = nullptr;  ///< If it has a quicker way than one by one.
};

/// Those that this processor can run, fastest first.
std::vector<const Kernel*> available_kernels();

extern const Kernel curved_kernel;  ///< The one for gravity and cloth.
extern const Kernel portable_kernel;
extern const Kernel avx2_kernel;
extern const Kernel avx512_kernel;
extern const Kernel wasm_kernel;

}  // namespace carom::detail
