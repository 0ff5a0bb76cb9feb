#pragma once

// Reaching and holding a point that moves.

#include <cmath>

#include <steer/agent/detail/turn_lag.hpp>
#include <steer/agent/turning.hpp>
#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/seek.hpp>

namespace steer::detail::inline STEER_ISA {

// The velocity that closes an offset without overshoot where there is no fixed point to stop at.
// It brakes evenly from afar, and fades out slowly enough that the response time cannot make it ring.
template <Vector V>
V closing_velocity(const Vehicle<V>& vehicle, V offset) {
    const auto braking = planned_braking(vehicle);
    if (offset == V(0) || !(braking > 0) || !(vehicle.max_speed > 0)) return V(0);
    // Four response times is critical damping.
    const auto fade_time =
        greater(4 * vehicle.response_time, vehicle.radius / vehicle.max_speed) + 2 * turn_lag(vehicle);
    const auto time = (fade_time + std::sqrt(square(fade_time) + 2 * magnitude(offset) / braking)) / 2;
    return time > 0 ? offset / time : V(0);
}

// `arrive` for a point that moves at that velocity. Under a thousandth of the top speed, the point counts as
// resting.
template <Vector V>
Steering<V> keep_station(const Vehicle<V>& vehicle, V point, V velocity) {
    if (magnitude(velocity) <= vehicle.max_speed / 1000) return arrive(vehicle, point);
    return match_velocity(vehicle, velocity + closing_velocity(vehicle, point - vehicle.position));
}

// Like `course`, but it ignores the last corrections of a vehicle that is coming to rest.
template <Vector V>
V steady_course(const Vehicle<V>& vehicle) {
    return unit(travel_direction(vehicle), unit(vehicle.facing, axis<V>(0)));
}

// How fast a vector that is fixed to the vehicle changes as it turns.
template <Vector V>
V change_from_turning(const Vehicle<V>& vehicle, V v) {
    return vehicle.turning * detail::dot(v, vehicle.facing) -
           vehicle.facing * detail::dot(v, vehicle.turning);
}

}  // namespace steer::detail::inline STEER_ISA
