#pragma once

// The natural cubic spline through a list of points, with chord length as its parameter. Its curvature has no
// jumps, and an open spline ends straight.

#include <cstddef>
#include <span>
#include <vector>

#include <steer/core/vector.hpp>

namespace steer::detail::inline STEER_ISA {

// The spline's derivative at each point. Neighboring points must differ.
template <Vector V>
std::vector<V> spline_slopes(std::span<const V> points, bool closed) {
    using T = Scalar<V>;
    const std::size_t n = points.size();
    std::vector<V> slopes(n, V(0));
    // Gauss-Seidel iteration solves the spline's tridiagonal system. Unlike elimination, it needs no special
    // case for a loop. Each iteration at least halves the error, so these leave about 1e-12 of it.
    constexpr int iterations = 40;
    for (int iteration = 0; iteration < iterations; ++iteration) {
        for (std::size_t i = 0; i < n; ++i) {
            V sum(0);
            T weights = 0;
            const auto add = [&](std::size_t other, V chord) {
                sum += (unit(chord) * T(3) - slopes[other]) / magnitude(chord);
                weights += 2 / magnitude(chord);
            };
            const std::size_t previous = (i + n - 1) % n;
            const std::size_t next = (i + 1) % n;
            if (closed || i > 0) add(previous, points[i] - points[previous]);
            if (closed || i + 1 < n) add(next, points[next] - points[i]);
            slopes[i] = sum / weights;
        }
    }
    return slopes;
}

// One span of the spline: the cubic Hermite curve between two points, for t from 0 to 1.
template <Vector V>
struct Cubic {
    using T = Scalar<V>;
    V start, linear, quadratic, cubic;  // the coefficients of 1, t, t^2 and t^3

    Cubic(V from, V from_slope, V to, V to_slope) : start(from), linear(from_slope * magnitude(to - from)) {
        const V end_derivative = to_slope * magnitude(to - from);
        quadratic = (to - from) * T(3) - linear * T(2) - end_derivative;
        cubic = linear + end_derivative - (to - from) * T(2);
    }

    [[nodiscard]] V point(T t) const { return start + (linear + (quadratic + cubic * t) * t) * t; }
    [[nodiscard]] V slope(T t) const { return linear + (quadratic * T(2) + cubic * (3 * t)) * t; }

    // The curvature vector, which points to the center of the bend and is as long as the curvature.
    [[nodiscard]] V bend(T t) const {
        const T speed = magnitude(slope(t));
        const V acceleration = quadratic * T(2) + cubic * (6 * t);
        return speed > 0 ? lateral(acceleration, unit(slope(t))) / speed / speed : V(0);
    }
};

}  // namespace steer::detail::inline STEER_ISA
