#pragma once

// Keeping a place relative to vehicles that move. Decide before moving them, or the place is a step ahead.

#include <cmath>
#include <optional>

#include <steer/agent/blend.hpp>
#include <steer/agent/turning.hpp>
#include <steer/behaviors/arrive.hpp>
#include <steer/behaviors/seek.hpp>

namespace steer {
namespace detail {

// The velocity that closes an offset without overshoot where there is no fixed point to stop at.
// It brakes evenly from afar, and fades out slowly enough that the response time cannot make it ring.
template <Vector V>
V closing_velocity(const Vehicle<V>& vehicle, V offset) {
    const auto braking = planned_braking(vehicle);
    if (offset == V(0) || !(braking > 0) || !(vehicle.max_speed > 0)) return V(0);
    const auto fade = greater(4 * vehicle.response_time, vehicle.radius / vehicle.max_speed);
    const auto time = (fade + std::sqrt(square(fade) + 2 * magnitude(offset) / braking)) / 2;
    return time > 0 ? offset / time : V(0);
}

// `arrive` for a point that moves.
template <Vector V>
Steering<V> keep_station(const Vehicle<V>& vehicle, V point, V velocity) {
    if (magnitude(velocity) <= vehicle.max_speed / 1000) return arrive(vehicle, point);
    return match_velocity(vehicle, velocity + closing_velocity(vehicle, point - vehicle.position));
}

// `course`, but deaf to the last nudges of one that is coming to rest.
template <Vector V>
V heading(const Vehicle<V>& vehicle) {
    return unit(travel_direction(vehicle), unit(vehicle.facing, axis<V>(0)));
}

// How fast a vector that is fixed to the vehicle changes as it turns.
template <Vector V>
V swing(const Vehicle<V>& vehicle, V v) {
    return vehicle.turning * detail::dot(v, vehicle.facing) -
           vehicle.facing * detail::dot(v, vehicle.turning);
}

}  // namespace detail

// The point that `offset_pursuit` holds. x is along the leader's facing. In 2D, y is a quarter turn
// counterclockwise from that; in 3D the axes are those of `orientation`.
template <Vector V>
V offset_point(const Vehicle<V>& leader, Given<V> offset) {
    if constexpr (Vector2<V>) {
        const V ahead = unit(leader.facing, axis<V>(0));
        return leader.position + ahead * offset.x + perpendicular(ahead) * offset.y;
    } else {
        return leader.position + orientation(leader) * offset;
    }
}

// Holds a slot in the leader's frame: without lag while it moves, and at exact rest when it rests.
template <Vector V>
Steering<V> offset_pursuit(const Vehicle<V>& vehicle, const Vehicle<V>& leader, Given<V> offset) {
    const V slot = offset_point(leader, offset);
    const V velocity = leader.velocity + detail::swing(leader, slot - leader.position);
    // In a turn, it asks now for the velocity that it will need once it has responded.
    return detail::keep_station(vehicle, slot,
                                velocity + detail::swing(leader, velocity) * vehicle.response_time);
}

template <Real T>
struct FollowLeaderOptions {
    std::optional<T> distance{};  // behind, between centers; by default twice the sum of their radii
    std::optional<T> margin{};    // room that it leaves beside the leader's body; two radii by default
};

// Stays behind the leader. From in front, it steps out of the leader's way and goes around.
template <Vector V>
Steering<V> follow_leader(const Vehicle<V>& vehicle, const Vehicle<V>& leader,
                          const FollowLeaderOptions<Scalar<V>>& options = {}) {
    using T = Scalar<V>;
    const T touch = vehicle.radius + leader.radius;
    const T distance = options.distance.value_or(2 * touch);
    const T margin = options.margin.value_or(2 * vehicle.radius);
    const T lane = touch + margin;
    const V forward = detail::heading(leader);
    const V offset = vehicle.position - leader.position;
    const V side = detail::side_toward(offset, forward);
    const T ahead = detail::dot(offset, forward);

    // Until it is behind, its place is beside the leader's lane.
    const T abreast = detail::share(ahead + distance / 2, distance / 2);
    const V place = leader.position - forward * distance + side * (lane * abreast);
    const Steering<V> follow = detail::keep_station(vehicle, place, leader.velocity);
    const T acceleration = max_acceleration(vehicle);
    if (ahead <= 0 || !(acceleration > 0) || !(vehicle.max_speed > 0)) return follow;

    const T sidestep_time =
        vehicle.response_time + lane / vehicle.max_speed + vehicle.max_speed / acceleration;
    const T reach = lane + (magnitude(leader.velocity) + vehicle.max_speed) * sidestep_time;
    const T in_the_way =
        detail::share(lane - detail::dot(offset, side), margin / 2) * detail::share(2 * reach - ahead, reach);
    return priority(Steering<V>{side * vehicle.max_speed, in_the_way}, follow);
}

template <Real T>
struct InterposeOptions {
    T share = T(0.5);               // of the way from the first to the second
    T max_distance = unlimited<T>;  // from the first; short makes a bodyguard
};

// Gets onto the line between two vehicles, and stays on it as they move.
template <Vector V>
Steering<V> interpose(const Vehicle<V>& vehicle, const Vehicle<V>& a, const Vehicle<V>& b,
                      const InterposeOptions<Scalar<V>>& options = {}) {
    const V span = b.position - a.position;
    V parting = b.velocity - a.velocity;
    auto share = options.share;
    if (magnitude(span) * share > options.max_distance) {
        share = detail::share(options.max_distance, magnitude(span));
        parting = lateral(parting, unit(span));
    }
    return detail::keep_station(vehicle, a.position + span * share, a.velocity + parting * share);
}

}  // namespace steer
