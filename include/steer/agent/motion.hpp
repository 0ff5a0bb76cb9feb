#pragma once

// From a wish to a force, and from a force to motion. The force is the desired velocity minus the current
// one, as in Reynolds, "Steering Behaviors for Autonomous Characters" (1999). The motion is semi-implicit
// Euler integration: the velocity changes first, and the new velocity moves the body.

#include <steer/agent/braking.hpp>
#include <steer/agent/entity.hpp>
#include <steer/agent/steering.hpp>
#include <steer/agent/turning.hpp>

namespace steer {

/// The steering force for a wish: mass * (desired - current velocity) / max(response_time, dt), held to
/// `max_force`, times the strength. A wish with a stop also brakes in time for that stop.
///
/// With a physics engine of your own, apply this force in place of calling `advance`.
template <AnyEntity E>
VectorOf<E> force(const E& entity, const Steering<VectorOf<E>>& wish, ScalarOf<E> dt) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    STEER_ASSERT(vehicle.mass > 0, "vehicle.mass must be positive");
    const auto strength = detail::clamped(wish.strength, 0, 1);
    auto response = detail::greater(vehicle.response_time, dt);
    if (strength == 0 || response == 0) return V(0);

    V desired = wish.velocity;
    if (wish.stop && dt > 0) {
        const auto safe_speed =
            stopping_speed(magnitude(*wish.stop), strength * detail::planned_braking(vehicle), dt);
        if (detail::greater(magnitude(desired), magnitude(vehicle.velocity)) > safe_speed) {
            // Only the part that heads for the stop is capped, so a dodge keeps its speed.
            const V toward = unit(*wish.stop);
            desired -= toward * detail::greater(detail::dot(desired, toward) - safe_speed, 0);
            response = dt;  // Any lag from here on would be overshoot.
        }
    }
    return limited((desired - vehicle.velocity) * (vehicle.mass / response), vehicle.max_force) * strength;
}

namespace detail::inline STEER_ISA {

// The velocity after a force has acted for dt, before the speed limit.
template <Vector V>
V accelerated(const Vehicle<V>& vehicle, V force, Scalar<V> dt) {
    const V velocity = vehicle.velocity + force * (dt / vehicle.mass);
    // What is left of a full stop is rounding error, and a fading speed must not end up denormal.
    constexpr auto least_speed = Scalar<V>(1e-30);
    const auto noise = greater(resolution(vehicle.velocity), least_speed);
    return largest_component(velocity) <= noise ? V(0) : velocity;
}

// The speed that a vehicle must lose in a step, because it is over its top speed. One that only coasts is cut
// down to that at once instead, as in Reynolds' model.
template <Vector V>
Scalar<V> speed_to_bleed(const Vehicle<V>& vehicle, const Steering<V>& wish, Scalar<V> dt) {
    constexpr auto rounding = Scalar<V>(1.0001);
    if (!(squared(vehicle.velocity) > square(vehicle.max_speed * rounding)) ||
        !(vehicle.is_thrown || wish.strength > 0))
        return 0;
    return lesser(magnitude(vehicle.velocity) - vehicle.max_speed, max_acceleration(vehicle) * dt);
}

// The most that its speed may be after a step.
template <Vector V>
Scalar<V> speed_cap(const Vehicle<V>& vehicle, const Steering<V>& wish, Scalar<V> dt) {
    const auto loss = speed_to_bleed(vehicle, wish, dt);
    return loss == 0 ? vehicle.max_speed : magnitude(vehicle.velocity) - loss;
}

// The velocity after a step. Braking down to the top speed has the first call on the force.
template <Vector V>
V velocity_after(const Vehicle<V>& vehicle, const Steering<V>& wish, V steering_force, V outside_force,
                 Scalar<V> dt) {
    const auto loss = speed_to_bleed(vehicle, wish, dt);
    if (loss == 0)
        return limited(accelerated(vehicle, steering_force + outside_force, dt), vehicle.max_speed);
    const auto braking = loss * vehicle.mass / dt;
    const V total =
        limited(steering_force, greater(vehicle.max_force - braking, 0)) - unit(vehicle.velocity) * braking;
    return limited(accelerated(vehicle, total + outside_force, dt), magnitude(vehicle.velocity) - loss);
}

template <Vector V>
void end_throw(Vehicle<V>& vehicle) {
    vehicle.is_thrown =
        vehicle.is_thrown && magnitude(vehicle.velocity) > vehicle.max_speed * Scalar<V>(1.0001);
}

}  // namespace detail::inline STEER_ISA

/// Hits the vehicle: its velocity changes at once by the impulse over its mass. `advance` then brakes any
/// speed above `max_speed` away, within `max_force`.
template <AnyEntity E>
void apply_impulse(E& entity, Exactly<VectorOf<E>> impulse) {
    auto&& vehicle = detail::edit<VectorOf<E>>(entity);
    STEER_ASSERT(vehicle.mass > 0, "vehicle.mass must be positive");
    vehicle.velocity += VectorOf<E>(impulse) / vehicle.mass;
    vehicle.is_thrown = true;
}

/// The velocity that `advance` would give the vehicle in this step. Hand it to a character controller.
template <AnyEntity E>
VectorOf<E> next_velocity(const E& entity, const Steering<VectorOf<E>>& wish, ScalarOf<E> dt,
                          VectorOf<E> outside_force = VectorOf<E>(0)) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    STEER_ASSERT(vehicle.max_speed >= 0, "vehicle.max_speed must not be negative");
    const V steering_force = force(vehicle, wish, dt);
    return dt > 0 ? detail::velocity_after(vehicle, wish, steering_force, outside_force, dt)
                  : vehicle.velocity;
}

/// Moves the vehicle by one step: applies the wish's force and any outside force such as wind, limits the
/// speed, moves and turns. The outside force is not held to `max_force`. With dt = 0 nothing changes.
template <AnyEntity E>
void advance(E& entity, const Steering<VectorOf<E>>& wish, ScalarOf<E> dt,
             VectorOf<E> outside_force = VectorOf<E>(0)) {
    auto&& vehicle = detail::edit<VectorOf<E>>(entity);
    vehicle.velocity = next_velocity(vehicle, wish, dt, outside_force);
    if (!(dt > 0)) return;
    vehicle.position += vehicle.velocity * dt;
    vehicle.has_main_engine = false;
    vehicle.min_speed = 0;
    detail::end_throw<VectorOf<E>>(vehicle);
    turn(vehicle, wish, dt);
}

/// States a raw force as a wish, so that it can be blended. `force` turns the wish back into that force, if
/// the force is within `max_force`.
template <AnyEntity E>
Steering<VectorOf<E>> push(const E& entity, Exactly<VectorOf<E>> raw_force, ScalarOf<E> dt) {
    const Vehicle<VectorOf<E>>& vehicle = as_vehicle(entity);
    const auto response = detail::greater(vehicle.response_time, dt);
    return {vehicle.velocity + raw_force * (response / vehicle.mass), 1};
}

/// A wish for full force straight at the point, whatever the velocity. Unlike `seek`, it orbits the point.
/// `max_force` must be finite.
template <AnyEntity E>
Steering<VectorOf<E>> accelerate_toward(const E& entity, Exactly<VectorOf<E>> point, ScalarOf<E> dt) {
    const Vehicle<VectorOf<E>>& vehicle = as_vehicle(entity);
    STEER_ASSERT(is_finite(vehicle.max_force), "vehicle.max_force must be finite");
    return push(vehicle, unit(point - vehicle.position) * vehicle.max_force, dt);
}

}  // namespace steer
