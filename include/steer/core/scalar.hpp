#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace steer {

template <class T>
concept Real = std::same_as<T, float> || std::same_as<T, double>;

// The value of a limit that does not apply.
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
// Under -ffast-math, an infinity is undefined behavior. This stands in for it, and has a finite square.
template <Real T>
inline constexpr T unlimited = static_cast<T>(std::same_as<T, float> ? 0x1p60 : 0x1p500);
#else
template <Real T>
inline constexpr T unlimited = std::numeric_limits<T>::infinity();
#endif

template <Real T>
inline constexpr T pi = static_cast<T>(3.14159265358979323846);

namespace detail {

// libc++ 13, which older emscriptens ship, has no std::bit_cast.
template <class To, class From>
constexpr To bit_cast(From from) {
    return __builtin_bit_cast(To, from);
}

// The bits without the sign. They order as the magnitudes do, with NaN last.
template <Real T>
constexpr auto magnitude_bits(T x) {
    using Bits = std::conditional_t<std::same_as<T, float>, std::uint32_t, std::uint64_t>;
    return detail::bit_cast<Bits>(x) & (~Bits{0} >> 1);
}

template <Real T>
inline constexpr std::uint64_t infinity_bits = std::same_as<T, float> ? 0x7f800000U : 0x7ff0000000000000U;

template <Real T>
constexpr bool is_nan(T x) {
    return magnitude_bits(x) > infinity_bits<T>;
}

}  // namespace detail

// False for NaN and for `unlimited`. Reads the bits, as -ffast-math turns std::isfinite into `true`.
template <Real T>
constexpr bool is_finite(T x) {
    return detail::magnitude_bits(x) < detail::magnitude_bits(unlimited<T>);
}

namespace detail {

template <Real T>
inline constexpr T epsilon = std::numeric_limits<T>::epsilon();

// windows.h takes the names min and max. The first argument sets the type.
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

template <Real T>
constexpr T square(T x) {
    return x * x;
}

// part / whole held to [0, 1], also where the whole is zero.
template <Real T>
constexpr T share(T part, std::type_identity_t<T> whole) {
    if (part <= 0) return 0;
    return part >= whole ? 1 : part / whole;
}

}  // namespace detail
}  // namespace steer
