#pragma once

// One lane, for doubles and for processors without SIMD. Its comments hold for every type of lanes.

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <steer/core/scalar.hpp>

namespace steer::detail::inline STEER_ISA {

// Subtracting a positive float's bits from this negates its exponent, which gives 1 / x or up to an eighth
// more. The value is twice the bits of 1.0F. The result is continuous, falls as x grows and, unlike that of
// the processors' estimate instructions, is the same everywhere.
inline constexpr std::int32_t reciprocal_bits = 2 * 0x3f800000;

template <Real T>
struct ScalarLanes {
    using Number = T;
    using L = ScalarLanes;
    static constexpr std::size_t width = 1;  // the number of lanes
    T value;

    // The same number in every lane.
    static L all(T x) { return {x}; }
    // These read and write `width` numbers, which need no SIMD alignment.
    static L load(const T* from) { return {*from}; }
    void store(T* to) const { *to = value; }
    // A transpose: takes a row of four numbers for each lane, and returns the four columns.
    static std::array<L, 4> columns(const std::array<const void*, width>& rows) {
        std::array<L, 4> result;
        std::memcpy(result.data(), rows[0], sizeof(result));
        return result;
    }

    friend L operator+(L a, L b) { return {a.value + b.value}; }
    friend L operator-(L a, L b) { return {a.value - b.value}; }
    friend L operator*(L a, L b) { return {a.value * b.value}; }
    friend L operator/(L a, L b) { return {a.value / b.value}; }
    // The square root.
    friend L root(L a) { return {std::sqrt(a.value)}; }
    // 1 / a for a positive number, or up to an eighth more; see reciprocal_bits.
    friend L rough_reciprocal(L a) {
        const auto bits = detail::bit_cast<std::int32_t>(static_cast<float>(a.value));
        return {static_cast<T>(detail::bit_cast<float>(reciprocal_bits - bits))};
    }
    // The minimum and the maximum. Both return b on a tie or a NaN, as x86 does.
    friend L lesser(L a, L b) { return a.value < b.value ? a : b; }
    friend L greater(L a, L b) { return a.value > b.value ? a : b; }

    // The result of a comparison: true or false in each lane.
    using Mask = bool;
    friend Mask operator<(L a, L b) { return a.value < b.value; }
    // x where the mask is set, and zero elsewhere.
    friend L where(Mask mask, L x) { return {mask ? x.value : 0}; }
    // `set` where the mask is set, and `unset` elsewhere.
    friend L choose(Mask mask, L set, L unset) { return mask ? set : unset; }
    // Set where both masks are set.
    static Mask both(Mask a, Mask b) { return a && b; }
    // The mask as an integer, with bit i for lane i.
    static unsigned bits(Mask mask) { return mask ? 1 : 0; }
};

}  // namespace steer::detail::inline STEER_ISA
