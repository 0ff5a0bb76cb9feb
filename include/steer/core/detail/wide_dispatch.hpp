#pragma once

// `dispatch` for a kernel that gains from sixteen lanes, at the cost of compiling it a third time.

#include <steer/core/detail/dispatch.hpp>
#include <steer/core/detail/lanes/avx512.hpp>

namespace steer::detail::inline STEER_ISA {

#if defined(STEER_DISPATCH_AVX512)

// Those that lack VBMI2 are older, and slow their clocks for these instructions.
inline bool has_fast_avx512() {
    return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vbmi2");
}

template <KernelOn<float> Kernel>
STEER_KERNEL STEER_TARGET("avx512f,bmi,bmi2") void run_on_avx512(const Kernel& kernel) {
    kernel.template operator()<Avx512Lanes>();
}

#endif

template <Real T, KernelOn<T> Kernel>
void dispatch_wide(const Kernel& kernel) {
#if defined(STEER_DISPATCH_AVX512)
    if constexpr (std::same_as<T, float>) {
        if (has_fast_avx512()) return run_on_avx512(kernel);
    }
#endif
    dispatch<T>(kernel);
}

}  // namespace steer::detail::inline STEER_ISA
