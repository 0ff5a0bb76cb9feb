#pragma once

// The number types that steer works in, and their constants.

#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

#include <steer/core/detail/float_mode.hpp>
#include <steer/core/detail/scalar_math.hpp>

namespace steer {

/// `float` or `double`.
template <class T>
concept Real = std::same_as<T, float> || std::same_as<T, double>;

/// Half a turn, in radians.
template <Real T>
inline constexpr T pi = static_cast<T>(3.14159265358979323846);

#if defined(STEER_FAST_MATH)

// These need link names of their own, since a program may have files of both kinds.
inline namespace fast_math {

/// The value of a limit that does not apply. Here an infinity is undefined behavior, so it is a huge number.
template <Real T>
inline constexpr T unlimited = detail::huge_limit<T>;

/// False for NaN, and for all magnitudes from `unlimited` up.
template <Real T>
constexpr bool is_finite(T x) {
    return detail::magnitude_bits(x) < detail::magnitude_bits(unlimited<T>);
}

}  // namespace fast_math

#else

/// The value of a limit that does not apply: infinity, or under -ffast-math or /fp:fast a huge number. Test
/// for it with `is_finite`.
template <Real T>
inline constexpr T unlimited = std::numeric_limits<T>::infinity();

/// False for NaN and for `unlimited` of either sign, even from a file or a save with other flags. Unlike
/// std::isfinite, it also works under -ffast-math.
template <Real T>
constexpr bool is_finite(T x) {
    const auto bits = detail::magnitude_bits(x);
    return bits < detail::infinity_bits<T> && bits != detail::magnitude_bits(detail::huge_limit<T>);
}

#endif

}  // namespace steer
