#pragma once

// Scalar helpers that work under -ffast-math and beside the min and max macros of windows.h.

#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

#include <steer/core/detail/isa.hpp>

namespace steer::detail::inline STEER_ISA {

// The same as std::bit_cast. Older emscriptens ship libc++ 13, which lacks it.
template <class To, class From>
constexpr To bit_cast(From from) {
    return __builtin_bit_cast(To, from);
}

// The bits of x without its sign. As integers they sort in the order of the magnitudes, with NaN last.
template <std::floating_point T>
constexpr auto magnitude_bits(T x) {
    using Bits = std::conditional_t<std::same_as<T, float>, std::uint32_t, std::uint64_t>;
    return detail::bit_cast<Bits>(x) & (~Bits{0} >> 1);
}

// The bits of an IEEE 754 infinity: an exponent of all ones, and no fraction.
template <std::floating_point T>
inline constexpr std::uint64_t infinity_bits = std::same_as<T, float> ? 0x7f800000U : 0x7ff0000000000000U;

// What `unlimited` is under -ffast-math. Its square is still finite.
template <std::floating_point T>
inline constexpr T huge_limit = static_cast<T>(std::same_as<T, float> ? 0x1p60 : 0x1p500);

// Reads the bits, because -ffast-math turns std::isnan into `false`.
template <std::floating_point T>
constexpr bool is_nan(T x) {
    return magnitude_bits(x) > infinity_bits<T>;
}

template <std::floating_point T>
inline constexpr T epsilon = std::numeric_limits<T>::epsilon();

// The next three are std::min, std::max and std::clamp by value. The first argument sets the type.
template <class T>
constexpr T lesser(T a, std::type_identity_t<T> b) {
    return b < a ? b : a;
}

template <class T>
constexpr T greater(T a, std::type_identity_t<T> b) {
    return a < b ? b : a;
}

template <class T>
constexpr T clamped(T x, std::type_identity_t<T> low, std::type_identity_t<T> high) {
    return lesser(greater(x, low), high);
}

template <std::floating_point T>
constexpr T square(T x) {
    return x * x;
}

// To within a thousandth. std::cbrt rounds differently on each platform.
template <std::floating_point T>
T cube_root(T x) {
    T root = std::sqrt(x);
    for (int i = 0; i < 8; ++i) root = std::sqrt(std::sqrt(x) * std::sqrt(root));
    return root;
}

// The fraction part / whole, clamped to [0, 1]. It never divides by zero.
template <std::floating_point T>
constexpr T share(T part, std::type_identity_t<T> whole) {
    if (part <= 0) return 0;
    return part >= whole ? 1 : part / whole;
}

}  // namespace steer::detail::inline STEER_ISA
