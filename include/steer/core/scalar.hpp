#pragma once

// The number types that steer works in, and their constants.

#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

#include <steer/core/detail/scalar_math.hpp>

namespace steer {

/// `float` or `double`.
template <class T>
concept Real = std::same_as<T, float> || std::same_as<T, double>;

#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
/// The value of a limit that does not apply. Under -ffast-math an infinity is undefined behavior, so this is
/// a huge number whose square is still finite.
template <Real T>
inline constexpr T unlimited = static_cast<T>(std::same_as<T, float> ? 0x1p60 : 0x1p500);
#else
/// The value of a limit that does not apply: infinity, or under -ffast-math a huge number.
template <Real T>
inline constexpr T unlimited = std::numeric_limits<T>::infinity();
#endif

/// Half a turn, in radians.
template <Real T>
inline constexpr T pi = static_cast<T>(3.14159265358979323846);

/// False for NaN and for `unlimited` of either sign. Unlike std::isfinite, it also works under -ffast-math.
template <Real T>
constexpr bool is_finite(T x) {
    return detail::magnitude_bits(x) < detail::magnitude_bits(unlimited<T>);
}

}  // namespace steer
