#pragma once

// What a crowd accepts. A sum is finite only if all its terms are, and one test of the sum is quicker.

#include <steer/agent/steering.hpp>
#include <steer/agent/vehicle.hpp>
#include <steer/groups/crowd_agent.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector V>
bool is_valid(const Vehicle<V>& vehicle) {
    const V vectors = vehicle.position + vehicle.velocity + vehicle.facing;
    return is_finite(vectors.x + vectors.y + z_of(vectors) + vehicle.min_speed + vehicle.radius +
                     vehicle.max_speed + vehicle.response_time + vehicle.mass) &&
           vehicle.radius >= 0 && vehicle.max_speed >= 0 && vehicle.mass > 0 && vehicle.max_force >= 0 &&
           vehicle.min_speed >= 0;
}

// A box has a length and a width, or nothing at all.
template <Vector V>
bool has_valid_build(const CrowdAgent<V>& agent) {
    const auto [front, back, width] = agent.box;
    const auto reverse_speed = agent.max_reverse_speed.value_or(0);
    if (!is_finite(square(front + back + width + agent.turn_radius)) || is_nan(reverse_speed) ||
        lesser(lesser(lesser(front, back), lesser(width, agent.turn_radius)), reverse_speed) < 0 ||
        (width > 0) != (front + back > 0))
        return false;
    const Vehicle<V>& vehicle = agent.vehicle;
    const bool is_ball = width == 0 && agent.turn_radius == 0;
    if (Vector3<V> && !(is_ball && agent.elevation == 0 && is_finite(vehicle.up + vehicle.turning)))
        return false;
    if (is_ship_or_plane(vehicle) && !(is_ball && vehicle.max_turn_rate > 0)) return false;
    return !keeps_to_facing(agent) ||
           (vehicle.facing != V(0) && (!has_rig(agent) || outer_radius(agent) > 0) &&
            !is_nan(vehicle.max_turn_rate) && vehicle.max_turn_rate >= 0 &&
            !is_nan(vehicle.max_turn_acceleration) && vehicle.max_turn_acceleration > 0);
}

template <Vector V>
bool is_valid(const CrowdAgent<V>& agent) {
    return is_valid(agent.vehicle) && has_valid_build(agent) &&
           is_finite(agent.elevation + agent.height + height_of(agent) + agent.time_gap + agent.softness) &&
           agent.height >= 0 && agent.time_gap >= 0 && agent.softness >= 0 && agent.softness <= 1;
}

template <Vector V>
bool is_valid(const Steering<V>& wish) {
    const V vectors = wish.velocity + wish.facing + wish.stop.value_or(V(0));
    return is_finite((vectors.x + vectors.y + z_of(vectors)) + (wish.strength + wish.facing_strength));
}

// Puts braking in place of a wish that is not finite.
template <Vector V>
void brake_unless_valid(Steering<V>& wish) {
    if (!is_valid(wish)) wish = {.strength = 1};
}

}  // namespace steer::detail::inline STEER_ISA
