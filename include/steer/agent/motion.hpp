#pragma once

// From a wish to a force, and from a force to motion.

#include <steer/agent/braking.hpp>
#include <steer/agent/steering.hpp>
#include <steer/agent/turning.hpp>
#include <steer/agent/vehicle.hpp>

namespace steer {

// mass * (desired - current velocity) / max(response_time, dt), held to max_force, times the strength.
// A wish with a stop also brakes in time for it.
template <Vector V>
V force(const Vehicle<V>& vehicle, const Given<Steering<V>>& wish, Scalar<V> dt) {
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    STEER_ASSERT(vehicle.mass > 0, "vehicle.mass must be positive");
    const auto strength = detail::clamped(wish.strength, 0, 1);
    auto response = detail::greater(vehicle.response_time, dt);
    if (strength == 0 || response == 0) return V(0);

    V desired = wish.velocity;
    if (wish.stop && dt > 0) {
        const auto safe =
            stopping_speed(magnitude(*wish.stop), strength * detail::planned_braking(vehicle), dt);
        if (detail::greater(magnitude(desired), magnitude(vehicle.velocity)) > safe) {
            const V toward = unit(*wish.stop);
            desired -= toward * detail::greater(detail::dot(desired, toward) - safe, 0);
            response = dt;  // any lag from here on would be overshoot
        }
    }
    return limited((desired - vehicle.velocity) * (vehicle.mass / response), vehicle.max_force) * strength;
}

namespace detail {

// The velocity after a force has acted for dt, before the speed limit.
template <Vector V>
V accelerated(const Vehicle<V>& vehicle, V force, Scalar<V> dt) {
    const V velocity = vehicle.velocity + force * (dt / vehicle.mass);
    // What is left of a full stop is rounding error, and a fading speed must not end up denormal.
    const auto noise = greater(resolution(vehicle.velocity), Scalar<V>(1e-30));
    return largest_component(velocity) <= noise ? V(0) : velocity;
}

}  // namespace detail

// One step: applies the wish's force and any outside force such as wind, limits speed, moves and turns.
template <Vector V>
void advance(Vehicle<V>& vehicle, const Given<Steering<V>>& wish, Scalar<V> dt,
             Given<V> outside_force = V(0)) {
    STEER_ASSERT(vehicle.max_speed >= 0, "vehicle.max_speed must not be negative");
    const V total = force(vehicle, wish, dt) + outside_force;
    if (!(dt > 0)) return;
    vehicle.velocity = limited(detail::accelerated(vehicle, total, dt), vehicle.max_speed);
    vehicle.position += vehicle.velocity * dt;
    turn(vehicle, wish, dt);
}

// The wish that `force` turns back into this force, if it is within the limit.
template <Vector V>
Steering<V> push(const Vehicle<V>& vehicle, Given<V> raw_force, Scalar<V> dt) {
    const auto response = detail::greater(vehicle.response_time, dt);
    return {vehicle.velocity + raw_force * (response / vehicle.mass), 1};
}

// Full force straight at the point, whatever the velocity: unlike `seek`, it swings past and orbits.
template <Vector V>
Steering<V> accelerate_toward(const Vehicle<V>& vehicle, Given<V> point, Scalar<V> dt) {
    STEER_ASSERT(is_finite(vehicle.max_force), "vehicle.max_force must be finite");
    return push(vehicle, unit(point - vehicle.position) * vehicle.max_force, dt);
}

}  // namespace steer
