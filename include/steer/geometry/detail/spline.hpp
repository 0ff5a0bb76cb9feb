#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <steer/core/vector.hpp>

namespace steer::detail {

// The slope at each point of the cubic spline through them whose curvature has no jumps. Its parameter is
// the length along the chords, and an open one ends straight. Neighboring points must differ.
template <Vector V>
std::vector<V> spline_slopes(std::span<const V> points, bool closed) {
    using T = Scalar<V>;
    const std::size_t n = points.size();
    std::vector<V> slopes(n, V(0));
    // Each sweep at least halves the error, and unlike elimination it needs no special case for a loop.
    for (int sweep = 0; sweep < 40; ++sweep) {
        for (std::size_t i = 0; i < n; ++i) {
            V sum(0);
            T weights = 0;
            const auto add = [&](std::size_t other, V chord) {
                sum += (unit(chord) * T(3) - slopes[other]) / magnitude(chord);
                weights += 2 / magnitude(chord);
            };
            if (closed || i > 0) add((i + n - 1) % n, points[i] - points[(i + n - 1) % n]);
            if (closed || i + 1 < n) add((i + 1) % n, points[(i + 1) % n] - points[i]);
            slopes[i] = sum / weights;
        }
    }
    return slopes;
}

// One span of a spline, for t from 0 to 1.
template <Vector V>
struct Cubic {
    using T = Scalar<V>;
    V start, linear, quadratic, cubic;

    Cubic(V from, V from_slope, V to, V to_slope) : start(from), linear(from_slope * magnitude(to - from)) {
        const V leaving = to_slope * magnitude(to - from);
        quadratic = (to - from) * T(3) - linear * T(2) - leaving;
        cubic = linear + leaving - (to - from) * T(2);
    }

    [[nodiscard]] V point(T t) const { return start + (linear + (quadratic + cubic * t) * t) * t; }
    [[nodiscard]] V slope(T t) const { return linear + (quadratic * T(2) + cubic * (3 * t)) * t; }

    // Points to the center of the bend, and is as long as the curvature.
    [[nodiscard]] V bend(T t) const {
        const T speed = magnitude(slope(t));
        return speed > 0 ? lateral(quadratic * T(2) + cubic * (6 * t), unit(slope(t))) / speed / speed : V(0);
    }
};

}  // namespace steer::detail
