#pragma once

// Eight floats with AVX2, which also compile in a build for SSE2. scalar.hpp explains the operations.

#include <steer/core/detail/isa.hpp>
#include <steer/core/detail/lanes/scalar.hpp>

#if defined(STEER_ISA_AVX2) || defined(STEER_DISPATCH)

// <immintrin.h> takes half a second to compile, nearly all of it for AVX-512. g++ and clang give out its
// parts to a file that defines its include guard. clang-cl's would leave them out without /arch:AVX2.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
#if defined(STEER_GNU)
#pragma push_macro("_IMMINTRIN_H_INCLUDED")
#pragma push_macro("__IMMINTRIN_H")
#define _IMMINTRIN_H_INCLUDED
#define __IMMINTRIN_H
// clang-format off
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
// clang-format on
#pragma pop_macro("__IMMINTRIN_H")
#pragma pop_macro("_IMMINTRIN_H_INCLUDED")
#define STEER_TARGET(features) __attribute__((target(features)))
#else
#include <immintrin.h>
#define STEER_TARGET(features)
#endif
#define STEER_AVX2 STEER_TARGET("avx2")
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace steer::detail::inline STEER_ISA {

// NOLINTBEGIN(portability-simd-intrinsics)
struct Avx2Lanes {
    using Number = float;
    using L = Avx2Lanes;
    static constexpr std::size_t width = 8;
    __m256 value;

#if defined(STEER_DISPATCH) && defined(__GNUC__) && !defined(__clang__)
    // g++ passes a plain vector in a register from AVX code and in memory from other code, so a call that was
    // not inlined would go wrong. With a copy constructor, both pass it in memory.
    Avx2Lanes(const Avx2Lanes& other) : value(other.value) {}
    Avx2Lanes(const __m256& native) : value(native) {}
    Avx2Lanes() = default;
    Avx2Lanes& operator=(const Avx2Lanes&) = default;
#endif

    STEER_AVX2 static L all(float x) { return {_mm256_set1_ps(x)}; }
    STEER_AVX2 static L load(const float* from) { return {_mm256_loadu_ps(from)}; }
    STEER_AVX2 void store(float* to) const { _mm256_storeu_ps(to, value); }
    STEER_AVX2 static std::array<L, 4> columns(const std::array<const void*, width>& rows) {
        // AVX2 shuffles each half on its own, so the upper half transposes rows 4 to 7. Each row is
        // (x, y, z, w). So xy01 is (x0, x1, y0, y1), and so on.
        const __m256 xy01 = _mm256_unpacklo_ps(two_rows(rows, 0), two_rows(rows, 1));
        const __m256 xy23 = _mm256_unpacklo_ps(two_rows(rows, 2), two_rows(rows, 3));
        const __m256 zw01 = _mm256_unpackhi_ps(two_rows(rows, 0), two_rows(rows, 1));
        const __m256 zw23 = _mm256_unpackhi_ps(two_rows(rows, 2), two_rows(rows, 3));
        constexpr int low_pairs = _MM_SHUFFLE(1, 0, 1, 0);
        constexpr int high_pairs = _MM_SHUFFLE(3, 2, 3, 2);
        return {{{_mm256_shuffle_ps(xy01, xy23, low_pairs)},
                 {_mm256_shuffle_ps(xy01, xy23, high_pairs)},
                 {_mm256_shuffle_ps(zw01, zw23, low_pairs)},
                 {_mm256_shuffle_ps(zw01, zw23, high_pairs)}}};
    }

    STEER_AVX2 friend L operator+(L a, L b) { return {_mm256_add_ps(a.value, b.value)}; }
    STEER_AVX2 friend L operator-(L a, L b) { return {_mm256_sub_ps(a.value, b.value)}; }
    STEER_AVX2 friend L operator*(L a, L b) { return {_mm256_mul_ps(a.value, b.value)}; }
    STEER_AVX2 friend L operator/(L a, L b) { return {_mm256_div_ps(a.value, b.value)}; }
    STEER_AVX2 friend L root(L a) { return {_mm256_sqrt_ps(a.value)}; }
    STEER_AVX2 friend L rough_reciprocal(L a) {
        return {_mm256_castsi256_ps(
            _mm256_sub_epi32(_mm256_set1_epi32(reciprocal_bits), _mm256_castps_si256(a.value)))};
    }
    STEER_AVX2 friend L lesser(L a, L b) { return {_mm256_min_ps(a.value, b.value)}; }
    STEER_AVX2 friend L greater(L a, L b) { return {_mm256_max_ps(a.value, b.value)}; }

    using Mask = Avx2Lanes;  // a plain __m256 cannot be passed through code that is built for SSE2
    STEER_AVX2 friend Mask operator<(L a, L b) { return {_mm256_cmp_ps(a.value, b.value, _CMP_LT_OQ)}; }
    STEER_AVX2 friend L where(Mask mask, L x) { return both(mask, x); }
    STEER_AVX2 friend L choose(Mask mask, L set, L unset) {
        return {_mm256_blendv_ps(unset.value, set.value, mask.value)};
    }
    STEER_AVX2 static Mask both(Mask a, Mask b) { return {_mm256_and_ps(a.value, b.value)}; }
    STEER_AVX2 static unsigned bits(Mask mask) {
        return static_cast<unsigned>(_mm256_movemask_ps(mask.value));
    }

    STEER_AVX2 static __m256 two_rows(const std::array<const void*, width>& rows, std::size_t i) {
        return _mm256_set_m128(_mm_loadu_ps(static_cast<const float*>(rows[i + 4])),
                               _mm_loadu_ps(static_cast<const float*>(rows[i])));
    }
};
// NOLINTEND(portability-simd-intrinsics)

}  // namespace steer::detail::inline STEER_ISA
#endif
