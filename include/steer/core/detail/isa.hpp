#pragma once

// Picks the SIMD instruction set from the compiler's flags, without including any intrinsics.
//
// STEER_ISA is its name, and a macro such as STEER_ISA_SSE2 is defined for `#if`. STEER_DISPATCH is defined
// where a build for SSE2 also holds AVX2 kernels, which it takes if the processor has AVX2.

// The compiler has g++'s attributes and builtins. clang-cl has them too, but does not define __GNUC__.
#if defined(__GNUC__) || defined(__clang__)
#define STEER_GNU
#endif

#if defined(STEER_NO_SIMD)
#define STEER_ISA scalar
// Arm comes first, because Windows' ARM64EC is Arm code that also defines _M_X64.
#elif defined(__aarch64__) || defined(_M_ARM64) || defined(_M_ARM64EC)
#define STEER_ISA neon
#define STEER_ISA_NEON
// This comes before x86, whose macros emscripten can define too.
#elif defined(__wasm_simd128__)
#define STEER_ISA wasm
#define STEER_ISA_WASM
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

#if !defined(STEER_ISA_SSE2) || defined(STEER_NO_DISPATCH)
// g++ for Windows does not align the stack for AVX values (GCC bug 54412).
#elif defined(_WIN32) && defined(__GNUC__) && !defined(__clang__)
// The AVX2 kernels pay only when they are inlined. MSVC has no macro that says whether it optimizes.
#elif (defined(__OPTIMIZE__) && !defined(__NO_INLINE__)) || (defined(_MSC_VER) && defined(NDEBUG))
#define STEER_DISPATCH
#endif

// The linker keeps one copy of each inline function, perhaps from a file that was built for a newer
// processor. So the internals lie in an inline namespace named STEER_ISA. STEER_PER_ISA gives a public
// function a name of its own for each instruction set, where its types must keep theirs.
#if defined(__GNUC__)
#define STEER_QUOTE(text) #text
#define STEER_ABI_TAG(name) [[gnu::abi_tag(STEER_QUOTE(name))]]
#define STEER_PER_ISA STEER_ABI_TAG(STEER_ISA)
// Microsoft's names have no tags, so under clang-cl a file for AVX2 keeps its copies to itself.
#elif defined(__clang__) && defined(STEER_ISA_AVX2)
#define STEER_PER_ISA [[clang::internal_linkage, clang::exclude_from_explicit_instantiation]]
#else
#define STEER_PER_ISA
#endif
