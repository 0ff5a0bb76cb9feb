#pragma once

// Wishes about the facing only, which therefore blend with any wish about the velocity.

#include <steer/agent/entity.hpp>
#include <steer/agent/steering.hpp>
#include <steer/agent/turning.hpp>

namespace steer {

/// Faces along a direction, such as another vehicle's facing. No opinion if the direction is zero.
template <AnyEntity E>
Steering<VectorOf<E>> match_facing(const E& /*entity*/, Exactly<VectorOf<E>> direction) {
    if (direction == VectorOf<E>(0)) return {};
    return {.facing = unit<VectorOf<E>>(direction), .facing_strength = 1};
}

/// Faces a point. No opinion while the vehicle is on the point.
template <AnyEntity E>
Steering<VectorOf<E>> face(const E& entity, Exactly<VectorOf<E>> point) {
    const Vehicle<VectorOf<E>>& vehicle = as_vehicle(entity);
    return match_facing(vehicle, point - vehicle.position);
}

/// Faces the way the vehicle moves. A vehicle does so anyway when no wish has a facing; this wish is for
/// blending with those that have one.
template <AnyEntity E>
Steering<VectorOf<E>> look_where_going(const E& entity) {
    const Vehicle<VectorOf<E>>& vehicle = as_vehicle(entity);
    return match_facing(vehicle, detail::travel_direction(vehicle));
}

}  // namespace steer
