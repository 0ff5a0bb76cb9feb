#pragma once

// These speak of the facing only, so they blend with any wish about the velocity.

#include <steer/agent/steering.hpp>
#include <steer/agent/turning.hpp>
#include <steer/agent/vehicle.hpp>

namespace steer {

// Faces along a direction, such as another vehicle's facing. No opinion if it is zero.
template <Vector V>
Steering<V> match_facing(const Vehicle<V>& /*vehicle*/, Given<V> direction) {
    if (direction == V(0)) return {};
    return {.facing = unit(direction), .facing_strength = 1};
}

template <Vector V>
Steering<V> face(const Vehicle<V>& vehicle, Given<V> point) {
    return match_facing(vehicle, point - vehicle.position);
}

// What a vehicle does when no wish speaks of the facing, as an entry to blend with those that do.
template <Vector V>
Steering<V> look_where_going(const Vehicle<V>& vehicle) {
    return match_facing(vehicle, detail::travel_direction(vehicle));
}

}  // namespace steer
