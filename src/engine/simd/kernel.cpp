#include "engine/simd/kernel.hpp"

#include "carom/version.hpp"

namespace carom {

std::vector<const detail::Kernel*> detail::available_kernels() {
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

std::string_view vector_instructions() { return detail::available_kernels().front()->name; }

std::string_view version() { return CAROM_VERSION; }

}  // namespace carom
