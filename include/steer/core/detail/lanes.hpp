#pragma once

// Portable SIMD numbers. A type of lanes holds one number in each SIMD lane, so a kernel that is written once
// as a template runs on any of those in lanes/. Only operations that give the same bits on all belong here.

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <steer/core/detail/inlining.hpp>
#include <steer/core/detail/lanes/avx2.hpp>
#include <steer/core/detail/lanes/neon.hpp>
#include <steer/core/detail/lanes/scalar.hpp>
#include <steer/core/detail/lanes/sse2.hpp>
#include <steer/core/detail/lanes/wasm.hpp>

namespace steer::detail::inline STEER_ISA {

template <class L>
concept Lanes = Real<typename L::Number> && std::same_as<decltype(L::width), const std::size_t>;

#if defined(STEER_ISA_AVX2)
using FloatLanes = Avx2Lanes;
#elif defined(STEER_ISA_SSE2)
using FloatLanes = Sse2Lanes;
#elif defined(STEER_ISA_NEON)
using FloatLanes = NeonLanes;
#elif defined(STEER_ISA_WASM)
using FloatLanes = WasmLanes;
#else
using FloatLanes = ScalarLanes<float>;
#endif

// The widest lanes that the compiler's flags guarantee. dispatch.hpp may find wider ones at run time.
template <Real T>
using BaseLanes = std::conditional_t<std::same_as<T, float>, FloatLanes, ScalarLanes<T>>;

// No type of lanes is wider, so an array with this many numbers to spare can be loaded from any place.
inline constexpr std::size_t most_lanes = 16;

STEER_BEGIN_LANE_CODE

// A bit for each of the first `count` items, up to 32.
inline std::uint32_t first_bits(std::size_t count) {
    return static_cast<std::uint32_t>((std::uint64_t{1} << (count < 32 ? count : 32)) - 1);
}

// Visits the position of each set bit, lowest first.
template <std::invocable<std::size_t> Visit>
void for_each_bit(unsigned bits, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

// Arithmetic with a plain number, which applies to every lane.
// clang-format off
template <Lanes L, Real S> L spread(S x) { return L::all(static_cast<typename L::Number>(x)); }
template <Lanes L, Real S> L operator+(L a, S b) { return a + spread<L>(b); }
template <Lanes L, Real S> L operator-(L a, S b) { return a - spread<L>(b); }
template <Lanes L, Real S> L operator*(L a, S b) { return a * spread<L>(b); }
template <Lanes L, Real S> L operator-(S a, L b) { return spread<L>(a) - b; }
template <Lanes L, Real S> L operator/(S a, L b) { return spread<L>(a) / b; }
template <Lanes L, Real S> L at_least(L a, S b) { return greater(a, spread<L>(b)); }
template <Lanes L, Real S> L at_most(L a, S b) { return lesser(a, spread<L>(b)); }
template <Lanes L> L operator-(L a) { return L::all(0) - a; }
// Replaces negative numbers with zero.
template <Lanes L> L positive(L a) { return greater(a, L::all(0)); }
// Clamps to the range from -1 to 1.
template <Lanes L> L within_one(L a) { return lesser(greater(a, L::all(-1)), L::all(1)); }
// clang-format on

STEER_END_LANE_CODE

}  // namespace steer::detail::inline STEER_ISA
