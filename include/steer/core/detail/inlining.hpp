#pragma once

// Hints on what the compiler should inline and unroll. None of them changes a result.

#include <steer/core/detail/isa.hpp>

// Marks a function that is seldom called, and keeps it out of line so that its callers stay short.
#if defined(STEER_GNU)
#define STEER_RARE [[gnu::noinline]]
#else
#define STEER_RARE
#endif

// STEER_KERNEL inlines everything that a function calls; at -O2, g++ otherwise passes SIMD values through
// memory. STEER_UNROLL unrolls the short loop after it. Inlining more than doubles a kernel's compile time,
// so builds with asserts do without both, unless they dispatch.
#if defined(STEER_GNU) && (defined(NDEBUG) || defined(STEER_DISPATCH))
#define STEER_KERNEL [[gnu::flatten]]
#define STEER_UNROLL _Pragma("GCC unroll 8")
#else
#define STEER_KERNEL
#define STEER_UNROLL
#endif

// These two enclose all code that a dispatched kernel runs on lanes. Only what is inlined into the kernel
// becomes AVX2 code, and clang's `flatten` inlines just the first level of calls. STEER_RARE still holds.
#if defined(__clang__) && defined(STEER_DISPATCH)
#define STEER_BEGIN_LANE_CODE \
    _Pragma("clang attribute push(__attribute__((always_inline)), apply_to = function)")
#define STEER_END_LANE_CODE _Pragma("clang attribute pop")
#else
#define STEER_BEGIN_LANE_CODE
#define STEER_END_LANE_CODE
#endif
