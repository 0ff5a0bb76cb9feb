#pragma once

// Runs a kernel on the widest lanes that this processor has.
//
// A kernel is a lambda of the form `[&]<Lanes L>() { ... }`, which a build that dispatches compiles twice.
// All that the AVX2 copy calls is inlined into the one function that may use AVX2, so no other holds such
// code.

#include <concepts>

#include <steer/core/detail/lanes.hpp>

#if defined(STEER_DISPATCH) && defined(_MSC_VER)
extern "C" int __isa_available;  // Microsoft's runtime sets this before any constructor runs.
#endif

namespace steer::detail::inline STEER_ISA {

template <class Kernel, class T>
concept KernelOn = requires(const Kernel& kernel) {
    kernel.template operator()<BaseLanes<T>>();
};

template <Real T, KernelOn<T> Kernel>
STEER_RARE STEER_KERNEL void run_on_base_lanes(const Kernel& kernel) {
    kernel.template operator()<BaseLanes<T>>();
}

#if defined(STEER_DISPATCH)

// Whether both the processor and the operating system support it. The bit instructions came with it.
inline bool has_avx2() {
#if defined(_MSC_VER)
    constexpr int avx2_level = 5;
    return __isa_available >= avx2_level;
#else
    __builtin_cpu_init();  // for a step in a static constructor
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
#endif
}

template <KernelOn<float> Kernel>
STEER_KERNEL STEER_TARGET("avx2,bmi,bmi2") void run_on_avx2(const Kernel& kernel) {
    kernel.template operator()<Avx2Lanes>();
#if !defined(STEER_GNU)
    _mm256_zeroupper();  // MSVC may not add this, and then the SSE2 code that follows is slow
#endif
}

#endif

// T is the type of the numbers in the lanes.
template <Real T, KernelOn<T> Kernel>
void dispatch(const Kernel& kernel) {
#if defined(STEER_DISPATCH)
    if constexpr (std::same_as<T, float>) {
        if (has_avx2()) return run_on_avx2(kernel);
    }
#endif
    run_on_base_lanes<T>(kernel);
}

}  // namespace steer::detail::inline STEER_ISA
