#pragma once

#include <memory>
#include <vector>

#include "engine/dynamics.hpp"
#include "engine/tuning.hpp"

namespace carom::detail {

class Traces;

/// Makes the classes of vector_dynamics.hpp, compiled for one instruction set. All give the same bits.
struct Kernel {
  const char* name;
  std::unique_ptr<Dynamics> (*one_by_one)(EngineState& state);
  /// The grid must suit forecasts whenever it predicts. Only a tile has traces.
  std::unique_ptr<Dynamics> (*with_forecasts)(EngineState& state, const Tuning& tuning, Traces* traces);
};

/// Those that this processor can run, fastest first.
std::vector<const Kernel*> available_kernels();
const Kernel& kernel_for(const Tuning& tuning);

bool suits_forecasts(const Grid& grid, std::size_t least_balls);

extern const Kernel portable_kernel;
extern const Kernel avx2_kernel;
extern const Kernel avx512_kernel;
extern const Kernel wasm_kernel;

}  // namespace carom::detail
