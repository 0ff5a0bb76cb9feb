#pragma once

#include <steer/agent/steering.hpp>
#include <steer/agent/vehicle.hpp>

namespace steer {

// Full speed toward a point. It does not brake: to stop there, use `arrive`.
template <Vector V>
Steering<V> seek(const Vehicle<V>& vehicle, Given<V> target) {
    return {unit(target - vehicle.position) * vehicle.max_speed, 1};
}

template <Real T>
struct FleeOptions {
    T panic_distance = unlimited<T>;  // no opinion about a threat farther than this
};

// Full speed away from a point.
template <Vector V>
Steering<V> flee(const Vehicle<V>& vehicle, Given<V> threat, const FleeOptions<Scalar<V>>& options = {}) {
    const V away = vehicle.position - threat;
    if (magnitude(away) > options.panic_distance) return {};
    return {unit(away, course(vehicle)) * vehicle.max_speed, 1};
}

// Moves at the given velocity, as far as the speed limit allows. Zero brakes.
template <Vector V>
Steering<V> match_velocity(const Vehicle<V>& vehicle, Given<V> velocity) {
    return {limited(velocity, vehicle.max_speed), 1};
}

}  // namespace steer
