#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace steer {

template <class T>
concept Real = std::same_as<T, float> || std::same_as<T, double>;

// The value of a limit that does not apply.
template <Real T>
inline constexpr T unlimited = std::numeric_limits<T>::infinity();

template <Real T>
inline constexpr T pi = static_cast<T>(3.14159265358979323846);

// Reads the bits, so that it still works under -ffast-math.
template <Real T>
constexpr bool is_finite(T x) {
    using Bits = std::conditional_t<std::same_as<T, float>, std::uint32_t, std::uint64_t>;
    constexpr Bits exponent = std::bit_cast<Bits>(unlimited<T>);
    return (std::bit_cast<Bits>(x) & exponent) != exponent;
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
