#pragma once

// Where bodies will be if they keep their velocities.

#include <cmath>
#include <optional>

#include <steer/agent/vehicle.hpp>

namespace steer {

template <Vector V>
V predicted_position(const Vehicle<V>& vehicle, Scalar<V> time) {
    return vehicle.position + vehicle.velocity * time;
}

// The earliest time at which something that leaves `from` at `speed` can meet the target, if it ever can.
template <Vector V>
std::optional<Scalar<V>> intercept_time(Given<V> from, Scalar<V> speed, const Vehicle<V>& target) {
    const V offset = target.position - from;
    if (offset == V(0)) return Scalar<V>(0);
    // Match the target's speed across the line of sight, and spend the rest along it.
    const V sight = unit(offset);
    const auto across = magnitude(lateral(target.velocity, sight));
    if (across > speed) return std::nullopt;
    const auto away = detail::dot(target.velocity, sight);
    // Asked directly, because at equal speeds the closing speed is magnified rounding error.
    const auto pace = magnitude(target.velocity) + detail::resolution(target.velocity);
    if (away >= 0 && speed <= pace) return std::nullopt;
    const auto closing = std::sqrt((speed - across) * (speed + across)) - away;
    if (!(closing > 0)) return std::nullopt;
    const auto time = magnitude(offset) / closing;
    return is_finite(time) ? std::optional(time) : std::nullopt;
}

// Where to aim a projectile of that speed.
template <Vector V>
std::optional<V> intercept_point(Given<V> from, Scalar<V> speed, const Vehicle<V>& target) {
    const auto time = intercept_time(from, speed, target);
    return time ? std::optional(predicted_position(target, *time)) : std::nullopt;
}

template <Vector V>
struct Approach {
    Scalar<V> time;      // 0 if they are already parting
    Scalar<V> distance;  // between centers
    V offset;            // from the first to the second, at that time
};

namespace detail {

// Of a point at `offset` moving at `velocity`, to the origin.
template <Vector V>
Approach<V> closest_approach(V offset, V velocity) {
    const V direction = unit(velocity);
    const auto run = -detail::dot(offset, direction);
    if (!(run > 0)) return {0, magnitude(offset), offset};
    const V miss = lateral(offset, direction);
    return {run / magnitude(velocity), magnitude(miss), miss};
}

}  // namespace detail

template <Vector V>
Approach<V> closest_approach(const Vehicle<V>& a, const Vehicle<V>& b) {
    return detail::closest_approach(b.position - a.position, b.velocity - a.velocity);
}

}  // namespace steer
