#pragma once

// Directions to try in turn, when the one that is wanted will not do.

#include <array>
#include <cmath>
#include <cstddef>

#include <steer/core/vector.hpp>

namespace steer::detail::inline STEER_ISA {

// Sixteen directions, from a unit one outward to both sides in turn.
template <Vector2 V>
std::array<V, 16> fan_around(V direction) {
    using T = Scalar<V>;
    const V step(T(0.92387953251), T(0.38268343237));  // the cosine and sine of a sixteenth of a turn
    std::array<V, 16> fan{};
    V turn(1, 0);
    for (std::size_t i = 0; i < fan.size(); ++i) {
        if (i % 2 == 1) turn = turn * step.x + perpendicular(turn) * step.y;
        fan[i] = direction * turn.x + perpendicular(direction) * (i % 2 == 1 ? turn.y : -turn.y);
    }
    return fan;
}

// Thirty-two directions in space, which spiral out from a unit one.
template <Vector3 V>
std::array<V, 32> fan_around(V direction) {
    using T = Scalar<V>;
    constexpr T golden_angle = T(2.39996323);
    const V side = perpendicular(direction);
    std::array<V, 32> fan{};
    for (std::size_t i = 0; i < fan.size(); ++i) {
        const T ahead = 1 - static_cast<T>(2 * i) / T(fan.size() - 1);
        const auto [sin, cos] = sin_cos(golden_angle * static_cast<T>(i));
        fan[i] = direction * ahead +
                 (side * cos + glm::cross(direction, side) * sin) * std::sqrt(1 - ahead * ahead);
    }
    return fan;
}

}  // namespace steer::detail::inline STEER_ISA
