#pragma once

// Picks the SIMD instruction set from the compiler's flags, without including any intrinsics.
//
// STEER_ISA names an inline namespace. Types whose code depends on the instruction set are declared in it, so
// that files built with different flags can link together. STEER_ISA_NEON, STEER_ISA_AVX2 or STEER_ISA_SSE2
// is also defined, for `#if`.

#if defined(STEER_NO_SIMD)
#define STEER_ISA scalar
// Arm comes first, because Windows' ARM64EC is Arm code that also defines _M_X64.
#elif defined(__aarch64__) || defined(_M_ARM64) || defined(_M_ARM64EC)
#define STEER_ISA neon
#define STEER_ISA_NEON
#elif defined(__AVX2__)
#define STEER_ISA avx2
#define STEER_ISA_AVX2
// MSVC never defines __SSE2__. Its 64-bit code always has SSE2, and its 32-bit code says so in _M_IX86_FP.
#elif defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define STEER_ISA sse2
#define STEER_ISA_SSE2
#else
#define STEER_ISA scalar
#endif
