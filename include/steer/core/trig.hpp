#pragma once

// Trig and decay from + - * / and sqrt alone. Unlike libm's, they give the same bits on every platform.

#include <cmath>

#include <steer/core/scalar.hpp>

namespace steer {

// The same angle within [-pi, pi].
template <Real T>
T wrap_angle(T angle) {
    return static_cast<T>(std::remainder(static_cast<double>(angle), 2 * pi<double>));
}

// The signed short way from one angle to another.
template <Real T>
T angle_difference(T from, T to) {
    return wrap_angle(to - from);
}

namespace detail {

template <Real T>
struct SinCos {
    T sin;
    T cos;
};

template <Real T>
SinCos<T> sin_cos(T angle) {
    const auto whole = static_cast<double>(angle);
    const double x = (std::abs(whole) <= pi<double> ? whole : wrap_angle(whole)) / 4;
    // Taylor series of a quarter of the angle, which is then doubled twice.
    double sin = 1;
    double cos = 1;
    for (int n = std::same_as<T, float> ? 10 : 16; n > 0; n -= 2) {
        sin = 1 - sin * (x * x / (n * (n + 1)));
        cos = 1 - cos * (x * x / (n * (n - 1)));
    }
    sin *= x;
    const double half_sin = 2 * sin * cos;
    const double half_cos = 1 - 2 * sin * sin;
    return {static_cast<T>(2 * half_sin * half_cos), static_cast<T>(1 - 2 * half_sin * half_sin)};
}

// The angle of the point (x, y), and 0 for the origin.
template <Real T>
T arc_tangent(T y, T x) {
    const auto rise = static_cast<double>(std::abs(y));
    const auto run = static_cast<double>(std::abs(x));
    if (rise == 0 && run == 0) return 0;
    double slope = lesser(rise, run) / greater(rise, run);
    // Halving the angle twice makes the series short.
    for (int i = 0; i < 2; ++i) slope /= 1 + std::sqrt(1 + slope * slope);
    double series = 0;
    for (int n = std::same_as<T, float> ? 11 : 23; n > 0; n -= 2) series = 1.0 / n - slope * slope * series;
    double angle = 4 * slope * series;
    if (rise > run) angle = pi<double> / 2 - angle;
    if (x < 0) angle = pi<double> - angle;
    return static_cast<T>(y < 0 ? -angle : angle);
}

// e^-x for x >= 0: what is left after x time constants.
template <Real T>
T decay(T x) {
    if (!(x < 700)) return 0;
    auto small = static_cast<double>(x);
    int halvings = 0;
    for (; small > 0.5; ++halvings) small /= 2;
    double left = 1;
    for (int n = 14; n > 0; --n) left = 1 - left * (small / n);
    for (; halvings > 0; --halvings) left *= left;
    return static_cast<T>(left);
}

}  // namespace detail
}  // namespace steer
