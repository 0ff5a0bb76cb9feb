#pragma once

// Arithmetic on angles, which are in radians throughout steer.

#include <cmath>

#include <steer/core/detail/portable_math.hpp>
#include <steer/core/scalar.hpp>

namespace steer {

/// The same angle within [-pi, pi], in radians.
template <Real T>
T wrap_angle(T angle) {
    return static_cast<T>(detail::principal_angle(static_cast<double>(angle)));
}

/// The shortest turn from one angle to another, in radians from -pi to pi.
template <Real T>
T angle_difference(T from, T to) {
    return wrap_angle(to - from);
}

}  // namespace steer
