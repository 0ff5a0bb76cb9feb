#pragma once

// Keeping a place relative to vehicles that move: offset pursuit, leader following and interposing, from
// Reynolds, "Steering Behaviors for Autonomous Characters" (1999). Make these wishes before you move the
// leader, or the place is one step ahead.

#include <optional>

#include <steer/agent/blend.hpp>
#include <steer/agent/turning.hpp>
#include <steer/behaviors/detail/station_keeping.hpp>

namespace steer {

/// The point that `offset_pursuit` holds. The offset's x is along the leader's facing. In 2D, y is a quarter
/// turn counterclockwise from that; in 3D the axes are those of `orientation`.
template <AnyEntity E>
VectorOf<E> offset_point(const E& entity, Exactly<VectorOf<E>> offset) {
    using V = VectorOf<E>;
    const Vehicle<V>& leader = as_vehicle(entity);
    if constexpr (Vector2<V>) {
        const V ahead = unit(leader.facing, axis<V>(0));
        return leader.position + ahead * offset.x + perpendicular(ahead) * offset.y;
    } else {
        return leader.position + steer::orientation(leader) * offset;
    }
}

/// Holds a place in the leader's frame, as `offset_point` gives it: without lag while the leader moves, and
/// at exact rest when the leader rests. The vehicle needs spare speed to catch up.
template <AnyEntity E, EntityOf<VectorOf<E>> Other = Vehicle<VectorOf<E>>>
Steering<VectorOf<E>> offset_pursuit(const E& entity, const Other& leader_entity,
                                     Exactly<VectorOf<E>> offset) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const Vehicle<V>& leader = as_vehicle(leader_entity);
    const V place = offset_point(leader, offset);
    const V velocity = leader.velocity + detail::change_from_turning(leader, place - leader.position);
    // In a turn, the vehicle asks now for the velocity that it will need after its response time.
    return detail::keep_station(
        vehicle, place, velocity + detail::change_from_turning(leader, velocity) * vehicle.response_time);
}

/// Options of `follow_leader`.
template <Real T>
struct FollowLeaderOptions {
    /// The distance to stay behind, between centers. By default twice the sum of the two radii.
    std::optional<T> distance{};
    /// The distance to leave beside the leader's body when passing it. Two radii by default. Larger steps out
    /// of the way earlier and farther.
    std::optional<T> margin{};
};

/// Stays behind the leader. From in front, the vehicle steps out of the leader's way and goes around. All
/// followers of one leader want the same place, so blend in `separation`.
template <AnyEntity E, EntityOf<VectorOf<E>> Other = Vehicle<VectorOf<E>>>
Steering<VectorOf<E>> follow_leader(const E& entity, const Other& leader_entity,
                                    const FollowLeaderOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const Vehicle<V>& leader = as_vehicle(leader_entity);
    const T contact_distance = vehicle.radius + leader.radius;
    const T distance = options.distance.value_or(2 * contact_distance);
    const T margin = options.margin.value_or(2 * vehicle.radius);
    const T passing_distance = contact_distance + margin;
    const V forward = detail::steady_course(leader);
    const V offset = vehicle.position - leader.position;
    const V side = detail::side_toward(offset, forward);
    const T ahead = detail::dot(offset, forward);

    // Until the vehicle is behind the leader, its place lies off to the side of the leader's way.
    const T abreast = detail::share(ahead + distance / 2, distance / 2);
    const V place = leader.position - forward * distance + side * (passing_distance * abreast);
    Steering<V> follow = detail::keep_station(vehicle, place, leader.velocity);
    // The follower leans away from the leader, ever harder, or those behind would push it in. To outweigh
    // their separation, that may be more than its top speed.
    const T elbow_room = detail::lesser(distance, 2 * contact_distance) * T(0.95);
    const T lean = 3 * vehicle.max_speed * detail::share(elbow_room - magnitude(offset), elbow_room / 2);
    follow.velocity += unit(offset, side) * lean;
    const T acceleration = max_acceleration(vehicle);
    if (ahead <= 0 || !(acceleration > 0) || !(vehicle.max_speed > 0)) return follow;

    const T sidestep_time =
        vehicle.response_time + passing_distance / vehicle.max_speed + vehicle.max_speed / acceleration;
    const T reach = passing_distance + (magnitude(leader.velocity) + vehicle.max_speed) * sidestep_time;
    // The vehicle steps aside as far as it is both in the leader's way and close ahead.
    const T in_the_way = detail::share(passing_distance - detail::dot(offset, side), margin / 2);
    const T closeness = detail::share(2 * reach - ahead, reach);
    return priority(Steering<V>{side * vehicle.max_speed, in_the_way * closeness}, follow);
}

/// Options of `interpose`.
template <Real T>
struct InterposeOptions {
    /// How far along from the first vehicle to the second, from 0 to 1.
    T share = T(0.5);
    /// The greatest distance from the first vehicle. A short one makes a bodyguard.
    T max_distance = unlimited<T>;
};

/// Gets onto the line between two vehicles, and stays on that line as they move.
template <AnyEntity E, EntityOf<VectorOf<E>> A = Vehicle<VectorOf<E>>,
          EntityOf<VectorOf<E>> B = Vehicle<VectorOf<E>>>
Steering<VectorOf<E>> interpose(const E& entity, const A& a_entity, const B& b_entity,
                                const InterposeOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const Vehicle<V>& a = as_vehicle(a_entity);
    const Vehicle<V>& b = as_vehicle(b_entity);
    const V span = b.position - a.position;
    V relative_velocity = b.velocity - a.velocity;
    auto share = options.share;
    if (magnitude(span) * share > options.max_distance) {
        share = detail::share(options.max_distance, magnitude(span));
        // At a fixed distance from the first vehicle, the place moves only as the line swings.
        relative_velocity = lateral(relative_velocity, unit(span));
    }
    return detail::keep_station(vehicle, a.position + span * share, a.velocity + relative_velocity * share);
}

}  // namespace steer
