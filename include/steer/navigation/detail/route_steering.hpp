#pragma once

// The wish that follows a route. The vehicle heads straight for the next point, and only its speed is
// planned.

#include <cstddef>
#include <span>

#include <steer/agent/motion.hpp>
#include <steer/navigation/detail/route_tracking.hpp>

namespace steer::detail {

// Full braking, with no lag.
template <Vector V>
Steering<V> halt() {
    return {.strength = 1, .stop = V(0)};
}

// The distance within which the vehicle must be able to stop, so that it swings only about a radius wide of
// each turn ahead.
template <Vector V>
Scalar<V> room_for_turns(const Vehicle<V>& vehicle, std::span<const V> ahead, V direction) {
    auto distance = magnitude(ahead[0] - vehicle.position);
    auto room = unlimited<Scalar<V>>;
    for (std::size_t i = 1; i < ahead.size() && distance < room; ++i) {
        const V leg = ahead[i] - ahead[i - 1];
        const auto sharpness = 1 - detail::dot(unit(leg, direction), direction);  // 0 straight on, 2 reversed
        if (sharpness > 0) room = lesser(room, distance + vehicle.radius / sharpness);
        distance += magnitude(leg);
    }
    return lesser(room, distance);
}

// How far past the next point the vehicle may run: not into a wall, nor out of sight of the point after it.
template <Vector V>
Scalar<V> allowed_overrun(const Vehicle<V>& vehicle, const Route<V>& route, const Obstacles<V>& obstacles,
                          V direction, Scalar<V> limit) {
    constexpr int max_attempts = 5;
    const auto ahead = route.ahead();
    const auto radius = padded_radius(vehicle, route, margin_share::to_turn);
    auto length = free_distance(obstacles, ahead[0], direction, limit, radius);
    for (int attempt = 0; attempt < max_attempts; ++attempt, length /= 2)
        if (is_clear(obstacles, ahead[0] + direction * length, ahead[1], radius)) return length;
    return 0;
}

// The wish toward the next point, as fast as the turns and walls beyond that point allow.
template <Vector V>
Steering<V> head_along(const Vehicle<V>& vehicle, const Route<V>& route, const Obstacles<V>& obstacles,
                       Scalar<V> dt) {
    const auto ahead = route.ahead();
    const V direction = unit(ahead[0] - vehicle.position);
    const auto distance = magnitude(ahead[0] - vehicle.position);
    // Nothing beyond the horizon can call for braking yet.
    const auto horizon =
        vehicle.max_speed * dt + braking_distance(vehicle.max_speed, planned_braking(vehicle));
    auto room = room_for_turns(vehicle, ahead, direction);
    if (const auto reach = lesser(room, horizon); distance < reach)
        room = distance + allowed_overrun(vehicle, route, obstacles, direction, reach - distance);
    return stop_after(vehicle, direction, room, vehicle.max_speed);
}

// The wish, slowed until one step of it leaves room to brake in a straight line. Braking keeps that room, so
// a unit that has the room once never touches anything. The next point must be in sight from where the
// braking would end, or a sluggish unit could swing to and fro in front of a narrow gap forever.
template <Vector V>
Steering<V> guarded(const Vehicle<V>& vehicle, Steering<V> wish, const Route<V>& route,
                    const Obstacles<V>& obstacles, Scalar<V> dt) {
    using T = Scalar<V>;
    constexpr T braking_share = T(0.95);  // of the vehicle's force; the rest is a reserve
    constexpr int max_attempts = 4;

    const T braking = braking_share * max_acceleration(vehicle);
    if (!(braking > 0)) return wish;
    const T radius = padded_radius(vehicle, route, margin_share::to_brake);
    const auto is_safe = [&](V velocity) {
        const T speed = magnitude(velocity);
        const T reach = speed * dt + braking_distance(speed, braking);
        const T room = free_distance(obstacles, vehicle.position, unit(velocity), reach, radius);
        if (room < reach && speed > stopping_speed(room, braking, dt)) return false;
        return is_clear(obstacles, vehicle.position + unit(velocity) * room, route.ahead()[0], radius);
    };
    for (int attempt = 0; attempt < max_attempts; ++attempt) {
        const V next_velocity =
            limited(accelerated(vehicle, force(vehicle, wish, dt), dt), vehicle.max_speed);
        if (is_safe(next_velocity)) return wish;
        // The second attempt only drops the lag of the response time. Later ones also halve the speed.
        if (attempt > 0) wish.velocity /= T(2);
        wish.stop = V(0);
    }
    return halt<V>();
}

}  // namespace steer::detail
