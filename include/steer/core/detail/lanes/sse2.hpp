#pragma once

// Four floats with SSE2. scalar.hpp explains the operations.

#include <steer/core/detail/isa.hpp>
#include <steer/core/detail/lanes/scalar.hpp>

#if defined(STEER_ISA_SSE2)
#include <emmintrin.h>

namespace steer::detail::inline STEER_ISA {

// NOLINTBEGIN(portability-simd-intrinsics)
struct Sse2Lanes {
    using Number = float;
    using L = Sse2Lanes;
    static constexpr std::size_t width = 4;
    __m128 value;

    static L all(float x) { return {_mm_set1_ps(x)}; }
    static L load(const float* from) { return {_mm_loadu_ps(from)}; }
    void store(float* to) const { _mm_storeu_ps(to, value); }
    static std::array<L, 4> columns(const std::array<const void*, width>& rows) {
        const auto row = [&](std::size_t i) { return load(static_cast<const float*>(rows[i])); };
        std::array<L, 4> all{row(0), row(1), row(2), row(3)};
        _MM_TRANSPOSE4_PS(all[0].value, all[1].value, all[2].value, all[3].value);
        return all;
    }

    friend L operator+(L a, L b) { return {_mm_add_ps(a.value, b.value)}; }
    friend L operator-(L a, L b) { return {_mm_sub_ps(a.value, b.value)}; }
    friend L operator*(L a, L b) { return {_mm_mul_ps(a.value, b.value)}; }
    friend L operator/(L a, L b) { return {_mm_div_ps(a.value, b.value)}; }
    friend L root(L a) { return {_mm_sqrt_ps(a.value)}; }
    friend L rough_reciprocal(L a) {
        return {_mm_castsi128_ps(_mm_sub_epi32(_mm_set1_epi32(reciprocal_bits), _mm_castps_si128(a.value)))};
    }
    friend L lesser(L a, L b) { return {_mm_min_ps(a.value, b.value)}; }
    friend L greater(L a, L b) { return {_mm_max_ps(a.value, b.value)}; }

    using Mask = __m128;
    friend Mask operator<(L a, L b) { return _mm_cmplt_ps(a.value, b.value); }
    friend L where(Mask mask, L x) { return {both(mask, x.value)}; }
    friend L choose(Mask mask, L set, L unset) {
        return {_mm_or_ps(both(mask, set.value), _mm_andnot_ps(mask, unset.value))};
    }
    static Mask both(Mask a, Mask b) { return _mm_and_ps(a, b); }
    static unsigned bits(Mask mask) { return static_cast<unsigned>(_mm_movemask_ps(mask)); }
};
// NOLINTEND(portability-simd-intrinsics)

}  // namespace steer::detail::inline STEER_ISA
#endif
