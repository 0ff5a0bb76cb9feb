#pragma once

// Sixteen floats with AVX-512, in a build that dispatches. scalar.hpp explains the operations. It lacks
// `columns`, since kernels that gather their agents gain nothing from more lanes.

#include <steer/core/detail/lanes/avx2.hpp>

// Microsoft's runtime does not tell the processors that slow their clocks for it from the others.
#if defined(STEER_DISPATCH) && !defined(_MSC_VER)
#define STEER_DISPATCH_AVX512

// See avx2.hpp for the guards.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
#pragma push_macro("_IMMINTRIN_H_INCLUDED")
#pragma push_macro("__IMMINTRIN_H")
#define _IMMINTRIN_H_INCLUDED
#define __IMMINTRIN_H
#include <avx512fintrin.h>
#pragma pop_macro("__IMMINTRIN_H")
#pragma pop_macro("_IMMINTRIN_H_INCLUDED")
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
#define STEER_AVX512 STEER_TARGET("avx512f")

namespace steer::detail::inline STEER_ISA {

// The masked forms with all lanes set keep g++ from fusing a multiply with an add, and from warning of the
// undefined value in the plain forms.
// NOLINTBEGIN(portability-simd-intrinsics)
struct Avx512Lanes {
    using Number = float;
    using L = Avx512Lanes;
    using Mask = __mmask16;
    static constexpr std::size_t width = 16;
    static constexpr Mask every = 0xffff;
    __m512 value;

#if !defined(__clang__)
    // See Avx2Lanes.
    Avx512Lanes(const Avx512Lanes& other) : value(other.value) {}
    Avx512Lanes(const __m512& native) : value(native) {}
    Avx512Lanes() = default;
    Avx512Lanes& operator=(const Avx512Lanes&) = default;
#endif

    STEER_AVX512 static L all(float x) { return {_mm512_set1_ps(x)}; }
    STEER_AVX512 static L load(const float* from) { return {_mm512_loadu_ps(from)}; }
    STEER_AVX512 void store(float* to) const { _mm512_storeu_ps(to, value); }

    STEER_AVX512 friend L operator+(L a, L b) { return {_mm512_add_ps(a.value, b.value)}; }
    STEER_AVX512 friend L operator-(L a, L b) { return {_mm512_sub_ps(a.value, b.value)}; }
    STEER_AVX512 friend L operator*(L a, L b) { return {_mm512_maskz_mul_ps(every, a.value, b.value)}; }
    STEER_AVX512 friend L operator/(L a, L b) { return {_mm512_div_ps(a.value, b.value)}; }
    STEER_AVX512 friend L root(L a) { return {_mm512_maskz_sqrt_ps(every, a.value)}; }
    STEER_AVX512 friend L rough_reciprocal(L a) {
        return {_mm512_castsi512_ps(
            _mm512_sub_epi32(_mm512_set1_epi32(reciprocal_bits), _mm512_castps_si512(a.value)))};
    }
    STEER_AVX512 friend L lesser(L a, L b) { return {_mm512_maskz_min_ps(every, a.value, b.value)}; }
    STEER_AVX512 friend L greater(L a, L b) { return {_mm512_maskz_max_ps(every, a.value, b.value)}; }

    STEER_AVX512 friend Mask operator<(L a, L b) { return _mm512_cmp_ps_mask(a.value, b.value, _CMP_LT_OQ); }
    STEER_AVX512 friend L where(Mask mask, L x) { return {_mm512_maskz_mov_ps(mask, x.value)}; }
    STEER_AVX512 friend L choose(Mask mask, L set, L unset) {
        return {_mm512_mask_blend_ps(mask, unset.value, set.value)};
    }
    static Mask both(Mask a, Mask b) { return static_cast<Mask>(a & b); }
    static unsigned bits(Mask mask) { return mask; }
};
// NOLINTEND(portability-simd-intrinsics)

}  // namespace steer::detail::inline STEER_ISA
#endif
