#pragma once

// A portable SIMD number. Lanes<T> holds one number in each SIMD lane, so a kernel that is written once over
// it runs on AVX2, SSE2, NEON or plain scalars. Only operations that give the same bits on all four belong
// here.

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <steer/core/detail/isa.hpp>
#include <steer/core/scalar.hpp>

// STEER_X86(add_ps) is the intrinsic of that name at the chosen width.
#if defined(STEER_ISA_AVX2)
#include <immintrin.h>
#define STEER_X86(name) _mm256_##name
#elif defined(STEER_ISA_SSE2)
#include <emmintrin.h>
#define STEER_X86(name) _mm_##name
#elif defined(STEER_ISA_NEON)
#include <arm_neon.h>
#endif

// STEER_KERNEL inlines everything that a function calls; at -O2, g++ otherwise passes the lanes through
// memory. STEER_UNROLL unrolls the short loop after it. Inlining more than doubles a kernel's compile time,
// so builds with asserts do without both.
#if defined(__GNUC__) && defined(NDEBUG)
#define STEER_KERNEL [[gnu::flatten]]
#define STEER_UNROLL _Pragma("GCC unroll 8")
#else
#define STEER_KERNEL
#define STEER_UNROLL
#endif

namespace steer::detail {

// Subtracting a positive float's bits from this negates its exponent, which gives 1 / x or up to an eighth
// more. The value is twice the bits of 1.0F. The result is continuous, falls as x grows and, unlike that of
// the processors' estimate instructions, is the same everywhere.
inline constexpr std::int32_t reciprocal_bits = 2 * 0x3f800000;

// Asks the processor to load an item into its cache, ahead of its use.
template <class Item>
void prefetch([[maybe_unused]] const Item& item) {
#if defined(__GNUC__)
    constexpr std::size_t cache_line = 64;  // bytes
    const auto* bytes = reinterpret_cast<const char*>(&item);
    for (std::size_t at = 0; at < sizeof(Item); at += cache_line) __builtin_prefetch(bytes + at);
    // An item that is larger than a word may end in one more cache line.
    if (sizeof(Item) > sizeof(std::uint64_t)) __builtin_prefetch(bytes + sizeof(Item) - 1);
#endif
}

inline namespace STEER_ISA {

// The scalar version, for doubles and for processors without SIMD. Its comments hold for every version.
template <Real T>
struct Lanes {
    static constexpr std::size_t width = 1;  // the number of lanes
    T value;

    // The same number in every lane.
    static Lanes all(T x) { return {x}; }
    // These read and write `width` numbers, which need no SIMD alignment.
    static Lanes load(const T* from) { return {*from}; }
    void store(T* to) const { *to = value; }
    // A transpose: takes a row of four numbers for each lane, and returns the four columns.
    static std::array<Lanes, 4> columns(const std::array<const void*, width>& rows) {
        std::array<Lanes, 4> result;
        std::memcpy(result.data(), rows[0], sizeof(result));
        return result;
    }

    friend Lanes operator+(Lanes a, Lanes b) { return {a.value + b.value}; }
    friend Lanes operator-(Lanes a, Lanes b) { return {a.value - b.value}; }
    friend Lanes operator*(Lanes a, Lanes b) { return {a.value * b.value}; }
    friend Lanes operator/(Lanes a, Lanes b) { return {a.value / b.value}; }
    // The square root.
    friend Lanes root(Lanes a) { return {std::sqrt(a.value)}; }
    // 1 / a for a positive number, or up to an eighth more; see reciprocal_bits.
    friend Lanes rough_reciprocal(Lanes a) {
        const auto bits = detail::bit_cast<std::int32_t>(static_cast<float>(a.value));
        return {static_cast<T>(detail::bit_cast<float>(reciprocal_bits - bits))};
    }
    // The minimum and the maximum. Both return b on a tie or a NaN, as x86 does.
    friend Lanes lesser(Lanes a, Lanes b) { return a.value < b.value ? a : b; }
    friend Lanes greater(Lanes a, Lanes b) { return a.value > b.value ? a : b; }

    // The result of a comparison: true or false in each lane.
    using Mask = bool;
    friend Mask operator<(Lanes a, Lanes b) { return a.value < b.value; }
    // x where the mask is set, and zero elsewhere.
    friend Lanes where(Mask mask, Lanes x) { return {mask ? x.value : 0}; }
    // `set` where the mask is set, and `unset` elsewhere.
    friend Lanes choose(Mask mask, Lanes set, Lanes unset) { return mask ? set : unset; }
    // Set where both masks are set.
    static Mask both(Mask a, Mask b) { return a && b; }
    // The mask as an integer, with bit i for lane i.
    static unsigned bits(Mask mask) { return mask ? 1 : 0; }
};

// NOLINTBEGIN(portability-simd-intrinsics)
#if defined(STEER_X86)

// Four floats with SSE2, or eight with AVX2.
template <>
struct Lanes<float> {
    using Native = decltype(STEER_X86(setzero_ps)());
    static constexpr std::size_t width = sizeof(Native) / sizeof(float);
    Native value;

    static Lanes all(float x) { return {STEER_X86(set1_ps)(x)}; }
    static Lanes load(const float* from) { return {STEER_X86(loadu_ps)(from)}; }
    void store(float* to) const { STEER_X86(storeu_ps)(to, value); }
    static std::array<Lanes, 4> columns(const std::array<const void*, width>& rows) {
        const auto row = [&](std::size_t i) {
            const __m128 low = _mm_loadu_ps(static_cast<const float*>(rows[i]));
#if defined(STEER_ISA_AVX2)
            // AVX2 shuffles each half on its own, so the upper half transposes rows 4 to 7.
            return _mm256_set_m128(_mm_loadu_ps(static_cast<const float*>(rows[i + 4])), low);
#else
            return low;
#endif
        };
        // Each row is (x, y, z, w). So xy01 is (x0, x1, y0, y1), and so on.
        const Native xy01 = STEER_X86(unpacklo_ps)(row(0), row(1));
        const Native xy23 = STEER_X86(unpacklo_ps)(row(2), row(3));
        const Native zw01 = STEER_X86(unpackhi_ps)(row(0), row(1));
        const Native zw23 = STEER_X86(unpackhi_ps)(row(2), row(3));
        constexpr int low_pairs = _MM_SHUFFLE(1, 0, 1, 0);
        constexpr int high_pairs = _MM_SHUFFLE(3, 2, 3, 2);
        return {{{STEER_X86(shuffle_ps)(xy01, xy23, low_pairs)},
                 {STEER_X86(shuffle_ps)(xy01, xy23, high_pairs)},
                 {STEER_X86(shuffle_ps)(zw01, zw23, low_pairs)},
                 {STEER_X86(shuffle_ps)(zw01, zw23, high_pairs)}}};
    }

    friend Lanes operator+(Lanes a, Lanes b) { return {STEER_X86(add_ps)(a.value, b.value)}; }
    friend Lanes operator-(Lanes a, Lanes b) { return {STEER_X86(sub_ps)(a.value, b.value)}; }
    friend Lanes operator*(Lanes a, Lanes b) { return {STEER_X86(mul_ps)(a.value, b.value)}; }
    friend Lanes operator/(Lanes a, Lanes b) { return {STEER_X86(div_ps)(a.value, b.value)}; }
    friend Lanes root(Lanes a) { return {STEER_X86(sqrt_ps)(a.value)}; }
    friend Lanes lesser(Lanes a, Lanes b) { return {STEER_X86(min_ps)(a.value, b.value)}; }
    friend Lanes greater(Lanes a, Lanes b) { return {STEER_X86(max_ps)(a.value, b.value)}; }

    using Mask = Native;
#if defined(STEER_ISA_AVX2)
    friend Mask operator<(Lanes a, Lanes b) { return _mm256_cmp_ps(a.value, b.value, _CMP_LT_OQ); }
    friend Lanes rough_reciprocal(Lanes a) {
        return {_mm256_castsi256_ps(
            _mm256_sub_epi32(_mm256_set1_epi32(reciprocal_bits), _mm256_castps_si256(a.value)))};
    }
#else
    friend Mask operator<(Lanes a, Lanes b) { return _mm_cmplt_ps(a.value, b.value); }
    friend Lanes rough_reciprocal(Lanes a) {
        return {_mm_castsi128_ps(_mm_sub_epi32(_mm_set1_epi32(reciprocal_bits), _mm_castps_si128(a.value)))};
    }
#endif
    friend Lanes where(Mask mask, Lanes x) { return {both(mask, x.value)}; }
    friend Lanes choose(Mask mask, Lanes set, Lanes unset) {
        return {STEER_X86(or_ps)(both(mask, set.value), STEER_X86(andnot_ps)(mask, unset.value))};
    }
    static Mask both(Mask a, Mask b) { return STEER_X86(and_ps)(a, b); }
    static unsigned bits(Mask mask) { return static_cast<unsigned>(STEER_X86(movemask_ps)(mask)); }
};

#elif defined(STEER_ISA_NEON)

// Four floats with NEON.
template <>
struct Lanes<float> {
    static constexpr std::size_t width = 4;
    float32x4_t value;

    static Lanes all(float x) { return {vdupq_n_f32(x)}; }
    static Lanes load(const float* from) { return {vld1q_f32(from)}; }
    void store(float* to) const { vst1q_f32(to, value); }
    static std::array<Lanes, 4> columns(const std::array<const void*, width>& rows) {
        const auto row = [&](std::size_t i) { return vld1q_f32(static_cast<const float*>(rows[i])); };
        const float32x4x2_t even = vzipq_f32(row(0), row(2));
        const float32x4x2_t odd = vzipq_f32(row(1), row(3));
        const float32x4x2_t low = vzipq_f32(even.val[0], odd.val[0]);
        const float32x4x2_t high = vzipq_f32(even.val[1], odd.val[1]);
        return {{{low.val[0]}, {low.val[1]}, {high.val[0]}, {high.val[1]}}};
    }

    friend Lanes operator+(Lanes a, Lanes b) { return {vaddq_f32(a.value, b.value)}; }
    friend Lanes operator-(Lanes a, Lanes b) { return {vsubq_f32(a.value, b.value)}; }
    friend Lanes operator*(Lanes a, Lanes b) { return {vmulq_f32(a.value, b.value)}; }
    friend Lanes operator/(Lanes a, Lanes b) { return {vdivq_f32(a.value, b.value)}; }
    friend Lanes root(Lanes a) { return {vsqrtq_f32(a.value)}; }
    friend Lanes rough_reciprocal(Lanes a) {
        return {
            vreinterpretq_f32_s32(vsubq_s32(vdupq_n_s32(reciprocal_bits), vreinterpretq_s32_f32(a.value)))};
    }
    // NEON's own min and max treat signed zeros and NaN differently from x86's, so these compare and select.
    friend Lanes lesser(Lanes a, Lanes b) { return {vbslq_f32(a < b, a.value, b.value)}; }
    friend Lanes greater(Lanes a, Lanes b) { return {vbslq_f32(b < a, a.value, b.value)}; }

    using Mask = uint32x4_t;
    friend Mask operator<(Lanes a, Lanes b) { return vcltq_f32(a.value, b.value); }
    friend Lanes where(Mask mask, Lanes x) {
        return {vreinterpretq_f32_u32(both(mask, vreinterpretq_u32_f32(x.value)))};
    }
    friend Lanes choose(Mask mask, Lanes set, Lanes unset) {
        return {vbslq_f32(mask, set.value, unset.value)};
    }
    static Mask both(Mask a, Mask b) { return vandq_u32(a, b); }
    static unsigned bits(Mask mask) {
        constexpr std::uint32_t lane_bits[] = {1, 2, 4, 8};
        return vaddvq_u32(both(mask, vld1q_u32(lane_bits)));
    }
};

#endif
// NOLINTEND(portability-simd-intrinsics)

// Arithmetic with a plain number, which applies to every lane.
// clang-format off
template <Real T, Real S> Lanes<T> operator+(Lanes<T> a, S b) { return a + Lanes<T>::all(static_cast<T>(b)); }
template <Real T, Real S> Lanes<T> operator-(Lanes<T> a, S b) { return a - Lanes<T>::all(static_cast<T>(b)); }
template <Real T, Real S> Lanes<T> operator*(Lanes<T> a, S b) { return a * Lanes<T>::all(static_cast<T>(b)); }
template <Real T, Real S> Lanes<T> operator-(S a, Lanes<T> b) { return Lanes<T>::all(static_cast<T>(a)) - b; }
template <Real T, Real S> Lanes<T> operator/(S a, Lanes<T> b) { return Lanes<T>::all(static_cast<T>(a)) / b; }
template <Real T, Real S> Lanes<T> at_least(Lanes<T> a, S b) { return greater(a, Lanes<T>::all(static_cast<T>(b))); }
template <Real T, Real S> Lanes<T> at_most(Lanes<T> a, S b) { return lesser(a, Lanes<T>::all(static_cast<T>(b))); }
template <Real T> Lanes<T> operator-(Lanes<T> a) { return T(0) - a; }
// Replaces negative numbers with zero.
template <Real T> Lanes<T> positive(Lanes<T> a) { return at_least(a, T(0)); }
// Clamps to the range from -1 to 1.
template <Real T> Lanes<T> within_one(Lanes<T> a) { return at_most(at_least(a, T(-1)), T(1)); }
// clang-format on

}  // namespace STEER_ISA
}  // namespace steer::detail

#undef STEER_X86
