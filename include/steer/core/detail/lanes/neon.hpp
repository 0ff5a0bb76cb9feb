#pragma once

// Four floats with NEON. scalar.hpp explains the operations.

#include <steer/core/detail/isa.hpp>
#include <steer/core/detail/lanes/scalar.hpp>

#if defined(STEER_ISA_NEON)
#include <arm_neon.h>

namespace steer::detail::inline STEER_ISA {

struct NeonLanes {
    using Number = float;
    using L = NeonLanes;
    static constexpr std::size_t width = 4;
    float32x4_t value;

    static L all(float x) { return {vdupq_n_f32(x)}; }
    static L load(const float* from) { return {vld1q_f32(from)}; }
    void store(float* to) const { vst1q_f32(to, value); }
    static std::array<L, 4> columns(const std::array<const void*, width>& rows) {
        const auto row = [&](std::size_t i) { return vld1q_f32(static_cast<const float*>(rows[i])); };
        const float32x4x2_t even = vzipq_f32(row(0), row(2));
        const float32x4x2_t odd = vzipq_f32(row(1), row(3));
        const float32x4x2_t low = vzipq_f32(even.val[0], odd.val[0]);
        const float32x4x2_t high = vzipq_f32(even.val[1], odd.val[1]);
        return {{{low.val[0]}, {low.val[1]}, {high.val[0]}, {high.val[1]}}};
    }

    friend L operator+(L a, L b) { return {vaddq_f32(a.value, b.value)}; }
    friend L operator-(L a, L b) { return {vsubq_f32(a.value, b.value)}; }
    friend L operator*(L a, L b) { return {vmulq_f32(a.value, b.value)}; }
    friend L operator/(L a, L b) { return {vdivq_f32(a.value, b.value)}; }
    friend L root(L a) { return {vsqrtq_f32(a.value)}; }
    friend L rough_reciprocal(L a) {
        return {
            vreinterpretq_f32_s32(vsubq_s32(vdupq_n_s32(reciprocal_bits), vreinterpretq_s32_f32(a.value)))};
    }
    // NEON's own min and max treat signed zeros and NaN differently from x86's, so these compare and select.
    friend L lesser(L a, L b) { return {vbslq_f32(a < b, a.value, b.value)}; }
    friend L greater(L a, L b) { return {vbslq_f32(b < a, a.value, b.value)}; }

    using Mask = uint32x4_t;
    friend Mask operator<(L a, L b) { return vcltq_f32(a.value, b.value); }
    friend L where(Mask mask, L x) {
        return {vreinterpretq_f32_u32(both(mask, vreinterpretq_u32_f32(x.value)))};
    }
    friend L choose(Mask mask, L set, L unset) { return {vbslq_f32(mask, set.value, unset.value)}; }
    static Mask both(Mask a, Mask b) { return vandq_u32(a, b); }
    static unsigned bits(Mask mask) {
        constexpr std::uint32_t lane_bits[] = {1, 2, 4, 8};
        return vaddvq_u32(both(mask, vld1q_u32(lane_bits)));
    }
};

}  // namespace steer::detail::inline STEER_ISA
#endif
