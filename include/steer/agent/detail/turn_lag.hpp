#pragma once

// What it costs a body that it must turn before it can change its velocity. A ship with one main engine flips
// before it brakes. A plane cannot stop at all, and turns away instead.

#include <steer/agent/turning.hpp>

namespace steer::detail::inline STEER_ISA {

// The time that a ship needs to turn right around. It is 0 for any other body.
template <Vector V>
Scalar<V> flip_time(const Vehicle<V>& vehicle) {
    return vehicle.has_main_engine ? turning_time(vehicle, pi<Scalar<V>>) : 0;
}

// The time for which a ship would coast before it could brake, as it faces and turns now.
template <Vector V>
Scalar<V> braking_lag(const Vehicle<V>& ship) {
    if (!ship.has_main_engine || ship.velocity == V(0)) return 0;
    const auto angle = angle_between(ship.facing, -ship.velocity);
    const auto acceleration = ship.max_turn_acceleration;
    if (!is_finite(acceleration) || !(acceleration > 0)) return turning_time(ship, angle);
    // It is as if partway through a longer turn that began at rest.
    const V side = side_toward(-ship.velocity, unit(ship.facing, axis<V>(0)));
    const auto rate = detail::dot(ship.turning, side);
    return turning_time(ship, angle + square(rate) / (2 * acceleration)) +
           (magnitude(lateral(ship.turning, side)) - rate) / acceleration;
}

template <Vector V>
bool is_plane(const Vehicle<V>& vehicle) {
    return vehicle.min_speed > 0 && !vehicle.has_main_engine;
}

template <Vector V>
bool is_ship_or_plane(const Vehicle<V>& vehicle) {
    return vehicle.has_main_engine || vehicle.min_speed > 0;
}

// The time in which a plane turns by a radian. Times its speed, that is the radius of its turn.
template <Vector V>
Scalar<V> radian_time(const Vehicle<V>& plane) {
    return turning_time(plane, Scalar<V>(1)) + plane.response_time;
}

// How much longer than other bodies this one needs to get out of something's way.
template <Vector V>
Scalar<V> turn_lag(const Vehicle<V>& vehicle) {
    const auto lag = is_plane(vehicle) ? radian_time(vehicle) : flip_time(vehicle);
    return is_finite(lag) ? lag : 0;  // one that cannot turn gains nothing by looking ahead
}

// The radius of a plane's tightest turn. It is 0 for any other body.
template <Vector V>
Scalar<V> least_turn_radius(const Vehicle<V>& vehicle) {
    return is_plane(vehicle) ? vehicle.min_speed * turn_lag(vehicle) : 0;
}

// The room that a route should leave beside a plane, for its turns. It is 0 for any other body.
template <Vector V>
Scalar<V> room_to_turn(const Vehicle<V>& vehicle) {
    return least_turn_radius(vehicle) / 2;
}

// How far from a point a plane gets while it circles that.
template <Vector V>
Scalar<V> circling_distance(const Vehicle<V>& vehicle) {
    return Scalar<V>(2.5) * least_turn_radius(vehicle);
}

}  // namespace steer::detail::inline STEER_ISA
