#pragma once

// Wishes about the facing only, which therefore blend with any wish about the velocity.

#include <steer/agent/steering.hpp>
#include <steer/agent/turning.hpp>
#include <steer/agent/vehicle.hpp>

namespace steer {

/// Faces along a direction, such as another vehicle's facing. No opinion if the direction is zero.
template <Vector V>
Steering<V> match_facing(const Vehicle<V>& /*vehicle*/, Given<V> direction) {
    if (direction == V(0)) return {};
    return {.facing = unit(direction), .facing_strength = 1};
}

/// Faces a point. No opinion while the vehicle is on the point.
template <Vector V>
Steering<V> face(const Vehicle<V>& vehicle, Given<V> point) {
    return match_facing(vehicle, point - vehicle.position);
}

/// Faces the way the vehicle moves. A vehicle does so anyway when no wish has a facing; this wish is for
/// blending with those that have one.
template <Vector V>
Steering<V> look_where_going(const Vehicle<V>& vehicle) {
    return match_facing(vehicle, detail::travel_direction(vehicle));
}

}  // namespace steer
