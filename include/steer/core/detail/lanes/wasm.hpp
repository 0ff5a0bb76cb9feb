#pragma once

// Four floats with WebAssembly's SIMD. scalar.hpp explains the operations.

#include <steer/core/detail/isa.hpp>
#include <steer/core/detail/lanes/scalar.hpp>

#if defined(STEER_ISA_WASM)
#include <wasm_simd128.h>

namespace steer::detail::inline STEER_ISA {

struct WasmLanes {
    using Number = float;
    using L = WasmLanes;
    static constexpr std::size_t width = 4;
    v128_t value;

    static L all(float x) { return {wasm_f32x4_splat(x)}; }
    static L load(const float* from) { return {wasm_v128_load(from)}; }
    void store(float* to) const { wasm_v128_store(to, value); }
    static std::array<L, 4> columns(const std::array<const void*, width>& rows) {
        const auto row = [&](std::size_t i) { return wasm_v128_load(rows[i]); };
        const auto low = [](v128_t a, v128_t b) { return wasm_i32x4_shuffle(a, b, 0, 4, 1, 5); };
        const auto high = [](v128_t a, v128_t b) { return wasm_i32x4_shuffle(a, b, 2, 6, 3, 7); };
        // Each row is (x, y, z, w). So xy02 is (x0, x2, y0, y2), and so on.
        const v128_t xy02 = low(row(0), row(2));
        const v128_t xy13 = low(row(1), row(3));
        const v128_t zw02 = high(row(0), row(2));
        const v128_t zw13 = high(row(1), row(3));
        return {{{low(xy02, xy13)}, {high(xy02, xy13)}, {low(zw02, zw13)}, {high(zw02, zw13)}}};
    }

    friend L operator+(L a, L b) { return {wasm_f32x4_add(a.value, b.value)}; }
    friend L operator-(L a, L b) { return {wasm_f32x4_sub(a.value, b.value)}; }
    friend L operator*(L a, L b) { return {wasm_f32x4_mul(a.value, b.value)}; }
    friend L operator/(L a, L b) { return {wasm_f32x4_div(a.value, b.value)}; }
    friend L root(L a) { return {wasm_f32x4_sqrt(a.value)}; }
    friend L rough_reciprocal(L a) { return {wasm_i32x4_sub(wasm_i32x4_splat(reciprocal_bits), a.value)}; }
    // These instructions return their first operand on a tie or a NaN.
    friend L lesser(L a, L b) { return {wasm_f32x4_pmin(b.value, a.value)}; }
    friend L greater(L a, L b) { return {wasm_f32x4_pmax(b.value, a.value)}; }

    using Mask = v128_t;
    friend Mask operator<(L a, L b) { return wasm_f32x4_lt(a.value, b.value); }
    friend L where(Mask mask, L x) { return {both(mask, x.value)}; }
    friend L choose(Mask mask, L set, L unset) { return {wasm_v128_bitselect(set.value, unset.value, mask)}; }
    static Mask both(Mask a, Mask b) { return wasm_v128_and(a, b); }
    static unsigned bits(Mask mask) { return static_cast<unsigned>(wasm_i32x4_bitmask(mask)); }
};

}  // namespace steer::detail::inline STEER_ISA
#endif
