#pragma once

// Guidance for a body with a limited turn rate that goes only the way it faces, such as a missile.

#include <cmath>

#include <steer/agent/forward_motion.hpp>
#include <steer/behaviors/seek.hpp>

namespace steer {

/// `seek` for a vehicle that moves by `advance_forward`. Turning toward a target inside the turning circle
/// would orbit the target forever, so the vehicle holds its course until the target is outside, and then
/// comes around.
template <AnyEntity E>
Steering<VectorOf<E>> home_in(const E& entity, Exactly<VectorOf<E>> target) {
    using V = VectorOf<E>;
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const V forward = unit(vehicle.facing, axis<V>(0));
    const V offset = target - vehicle.position;
    const T aside = magnitude(lateral(offset, forward));
    // The turning circle is widened by a margin, as a turn takes time to begin and to end.
    const T turn_start_time =
        vehicle.max_turn_acceleration > 0 ? 1 / std::sqrt(vehicle.max_turn_acceleration) : 0;
    const T margin = turn_radius(vehicle) / 8 + vehicle.max_speed * (vehicle.response_time + turn_start_time);
    // The margin doubles for a target behind, so that the target is well outside once it comes abreast.
    const T radius = turn_radius(vehicle) + (detail::dot(offset, forward) < 0 ? 2 * margin : margin);
    // The circle touches the vehicle's course, and its center lies one radius toward the target's side.
    const bool is_inside = aside > 0 && detail::squared(offset) < 2 * radius * aside;
    return is_inside ? match_velocity(vehicle, forward * vehicle.max_speed) : seek(vehicle, target);
}

}  // namespace steer
