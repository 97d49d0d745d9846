#include "engine/simd/kernel.hpp"

namespace carom::detail {

std::vector<const Kernel*> available_kernels() {
  std::vector<const Kernel*> kernels;
#ifdef CAROM_X86_KERNELS
  __builtin_cpu_init();
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
  // VBMI2 came with Ice Lake and Zen 4. Earlier processors with AVX-512 take the kernel for AVX2.
  if (avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512vbmi2")) {
    kernels.push_back(&avx512_kernel);
  }
  if (avx2) kernels.push_back(&avx2_kernel);
#endif
#ifdef __wasm_simd128__
  kernels.push_back(&wasm_kernel);
#else
  kernels.push_back(&portable_kernel);
#endif
  return kernels;
}

const Kernel& kernel_for(const Tuning& tuning) {
  return tuning.kernel != nullptr ? *tuning.kernel : *available_kernels().front();
}

bool suits_forecasts(const Grid& grid, std::size_t least_balls) {
  const Layout& layout = grid.layout();
  return layout.balls >= least_balls && !layout.all_pairs && !grid.needs_far_images() &&
         layout.reach.any_moving_disc();
}

}  // namespace carom::detail
