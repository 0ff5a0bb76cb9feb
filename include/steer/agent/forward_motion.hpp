#pragma once

// Motion for a body that goes only the way it faces, such as a missile or a fish.

#include <steer/agent/motion.hpp>

namespace steer {

/// Options of `advance_forward`.
template <Real T>
struct ForwardOptions {
    /// The vehicle never goes slower than this, in distance per time. Its `max_speed` here makes a missile.
    T min_speed = 0;
};

/// In place of `advance`: turns toward the wish's velocity within the turn limits, and moves along the new
/// facing. `max_force` limits only the change of speed, and the vehicle does not slow down to turn.
template <Vector V>
void advance_forward(Vehicle<V>& vehicle, const Given<Steering<V>>& wish, Scalar<V> dt,
                     const ForwardOptions<Scalar<V>>& options = {}) {
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    if (!(dt > 0)) return;
    const bool wants_to_move = wish.strength > 0 && wish.velocity != V(0);
    turn(vehicle,
         wants_to_move ? Steering<V>{.facing = wish.velocity, .facing_strength = wish.strength} : wish, dt);

    const V forward = unit(vehicle.facing, axis<V>(0));
    vehicle.velocity = forward * magnitude(vehicle.velocity);
    // The wish's speed and stop, laid along the facing.
    Steering<V> throttle{forward * magnitude(wish.velocity), wish.strength};
    if (wish.stop) throttle.stop = forward * magnitude(*wish.stop);
    const auto speed = detail::dot(detail::accelerated(vehicle, force(vehicle, throttle, dt), dt), forward);
    vehicle.velocity = forward * detail::clamped(speed, options.min_speed, vehicle.max_speed);
    vehicle.position += vehicle.velocity * dt;
}

/// The radius of the tightest circle that the vehicle can go around at top speed.
template <Vector V>
Scalar<V> turn_radius(const Vehicle<V>& vehicle) {
    return vehicle.max_turn_rate > 0 ? vehicle.max_speed / vehicle.max_turn_rate : unlimited<Scalar<V>>;
}

}  // namespace steer
