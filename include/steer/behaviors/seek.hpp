#pragma once

// Seek, flee and velocity matching: the simplest behaviors of Reynolds, "Steering Behaviors for Autonomous
// Characters" (1999).

#include <steer/agent/entity.hpp>
#include <steer/agent/steering.hpp>

namespace steer {

/// Heads for a point at full speed. The vehicle does not brake, so it swings past: to stop, use `arrive`.
template <AnyEntity E>
Steering<VectorOf<E>> seek(const E& entity, Exactly<VectorOf<E>> target) {
    const Vehicle<VectorOf<E>>& vehicle = as_vehicle(entity);
    return {unit(target - vehicle.position) * vehicle.max_speed, 1};
}

/// Options of `flee`.
template <Real T>
struct FleeOptions {
    T panic_distance = unlimited<T>;  ///< The wish has no opinion about a threat farther than this.
};

/// Heads away from a point at full speed.
template <AnyEntity E>
Steering<VectorOf<E>> flee(const E& entity, Exactly<VectorOf<E>> threat,
                           const FleeOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const V away = vehicle.position - threat;
    if (magnitude(away) > options.panic_distance) return {};
    return {unit(away, course(vehicle)) * vehicle.max_speed, 1};
}

/// Moves at the given velocity, as far as `max_speed` allows. A zero velocity brakes.
template <AnyEntity E>
Steering<VectorOf<E>> match_velocity(const E& entity, Exactly<VectorOf<E>> velocity) {
    const Vehicle<VectorOf<E>>& vehicle = as_vehicle(entity);
    return {limited<VectorOf<E>>(velocity, vehicle.max_speed), 1};
}

}  // namespace steer
