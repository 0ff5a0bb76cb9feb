#pragma once

// An agent with a box or a turning radius has a rig. It drives along a way, and takes no part in the solver.

#include <steer/driving/detail/ways/way.hpp>
#include <steer/groups/detail/crowd/solver/solver_agent.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
bool drives(const CrowdAgent<V>& agent) {
    return has_rig(agent) && steers(agent);
}

template <Vector2 V>
Frame<V> frame_of(const Vehicle<V>& vehicle) {
    return {vehicle.position, unit(vehicle.facing, axis<V>(0))};
}

template <Vector2 V>
Rig<V> rig_of(const CrowdAgent<V>& agent) {
    using T = Scalar<V>;
    constexpr T quickest_turn = 8;    // times its top speed, for a corner
    constexpr T quickest_start = 64;  // times its top speed, in the time to drive by its reach
    const Vehicle<V>& vehicle = agent.vehicle;
    Rig<V> rig{.rounding = vehicle.radius};
    if (has_box(agent)) rig = {agent.box.front, agent.box.back, agent.box.width / 2};
    const T per_time = share(vehicle.max_speed, rig.reach() * T(1e9)) * T(1e9);
    rig.turn_radius = agent.turn_radius;
    rig.turn_rate = lesser(vehicle.max_turn_rate, quickest_turn * per_time);
    rig.turn_acceleration = vehicle.max_turn_acceleration;
    rig.max_speed = vehicle.max_speed;
    rig.reverse_speed = lesser(agent.max_reverse_speed.value_or(vehicle.max_speed / 2), vehicle.max_speed);
    rig.acceleration = vehicle.max_force / vehicle.mass;
    if (!is_finite(rig.acceleration))
        rig.acceleration = quickest_start * greater(per_time * vehicle.max_speed, 1);
    // Backing up looks like a last resort, even where it is as fast.
    const T dislike = rig.pivots() ? T(1.5) : T(1);
    rig.reverse_cost = rig.reverse_speed > 0 ? dislike * clamped(rig.max_speed / rig.reverse_speed, T(1.5), 8)
                                             : unlimited<T>;
    return rig;
}

// The ground that any agent covers.
template <Vector2 V>
RoundedBox<V> outline_of(const CrowdAgent<V>& agent) {
    if (!has_box(agent)) return {{agent.vehicle.position}, V(0), agent.vehicle.radius};
    return rounded_box(body(agent));
}

template <Vector3 V>
Sphere<V> outline_of(const CrowdAgent<V>& agent) {
    return {agent.vehicle.position, agent.vehicle.radius};
}

template <Vector3 V>
Separation<V> separation(const Sphere<V>& from, const Sphere<V>& to) {
    const Hit<V> hit = nearest(from, to.center);
    return {hit.distance - to.radius, hit.normal};
}

template <Vector3 V>
Separation<V> separation(const Sphere<V>& from, V point) {
    return separation(from, Sphere<V>{point});
}

template <Vector V>
Shape<V> shape_of(const CrowdAgent<V>& agent) {
    if constexpr (Vector2<V>) {
        if (has_box(agent)) return body(agent);
    }
    return Sphere<V>{agent.vehicle.position, agent.vehicle.radius};
}

// The time to get up to speed and drive by its own length, which is the unit of its patience.
template <Vector2 V>
Scalar<V> start_time(const Rig<V>& rig) {
    return rig.max_speed / rig.acceleration + rig.length() / rig.max_speed;
}

// The way that it needs to stop from its top speed.
template <Vector2 V>
Scalar<V> full_stop(const Rig<V>& rig) {
    return braking_distance(rig.max_speed, braking_share<Scalar<V>> * rig.acceleration);
}

}  // namespace steer::detail::inline STEER_ISA
