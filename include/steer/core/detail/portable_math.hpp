#pragma once

// Sine, cosine, arc tangent and exponential decay by Taylor series, summed in Horner's form. They use only
// operations that IEEE 754 rounds exactly, so unlike libm's they give the same bits on every platform.

#include <cmath>
#include <concepts>

#include <steer/core/detail/inlining.hpp>
#include <steer/core/scalar.hpp>

namespace steer::detail::inline STEER_ISA {

// The same angle within [-pi, pi].
inline double principal_angle(double angle) { return std::remainder(angle, 2 * pi<double>); }

template <Real T>
struct SinCos {
    T sin;
    T cos;
};

// Sums the series for a quarter of the angle, where they converge fast, and then doubles the angle twice.
template <Real T>
SinCos<T> sin_cos(T angle) {
    constexpr int degree = std::same_as<T, float> ? 10 : 16;  // enough for T's precision at pi / 4
    const auto radians = static_cast<double>(angle);
    const double x = (std::abs(radians) <= pi<double> ? radians : principal_angle(radians)) / 4;
    double sin = 1;
    double cos = 1;
    STEER_UNROLL  // so that the divisions become constants
        for (int n = degree; n > 0; n -= 2) {
        sin = 1 - sin * (x * x * (1.0 / (n * (n + 1))));
        cos = 1 - cos * (x * x * (1.0 / (n * (n - 1))));
    }
    sin *= x;
    const double half_sin = 2 * sin * cos;
    const double half_cos = 1 - 2 * sin * sin;
    return {static_cast<T>(2 * half_sin * half_cos), static_cast<T>(1 - 2 * half_sin * half_sin)};
}

// The angle of the point (x, y), as std::atan2 gives it, and 0 for the origin.
template <Real T>
T arc_tangent(T y, T x) {
    constexpr int degree = std::same_as<T, float> ? 11 : 23;  // enough for T's precision at pi / 16
    const auto rise = static_cast<double>(std::abs(y));
    const auto run = static_cast<double>(std::abs(x));
    if (rise == 0 && run == 0) return 0;
    // Mirror the point into the first octant, and turn it back by 0, 1 or 2 steps of pi / 8 to keep the
    // series short.
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): every header would pay for <array>
    constexpr double tangents[] = {0, 0.41421356237309504880, 1};
    const double mirrored = lesser(rise, run) / greater(rise, run);
    const int steps =
        static_cast<int>(mirrored > 0.1989) + static_cast<int>(mirrored > 0.6682);  // halfway between
    const double slope = (mirrored - tangents[steps]) / (1 + mirrored * tangents[steps]);
    double series = 0;
    STEER_UNROLL
    for (int n = degree; n > 0; n -= 2) series = 1.0 / n - slope * slope * series;
    // Undo the turn and the mirroring.
    double angle = slope * series + steps * (pi<double> / 8);
    if (rise > run) angle = pi<double> / 2 - angle;
    if (x < 0) angle = pi<double> - angle;
    return static_cast<T>(y < 0 ? -angle : angle);
}

// e^-x for x >= 0: the fraction that is left after x time constants. It halves x until the series converges
// fast, and then squares the result once for each halving.
template <Real T>
T decay(T x) {
    constexpr int underflow = 700;  // e^-700 is near the smallest normal double
    constexpr int degree = 14;      // enough for a double's precision at 0.5
    if (!(x < underflow)) return 0;
    auto reduced = static_cast<double>(x);
    int halvings = 0;
    for (; reduced > 0.5; ++halvings) reduced /= 2;
    double result = 1;
    for (int n = degree; n > 0; --n) result = 1 - result * (reduced / n);
    for (; halvings > 0; --halvings) result *= result;
    return static_cast<T>(result);
}

}  // namespace steer::detail::inline STEER_ISA
