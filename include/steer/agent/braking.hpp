#pragma once

// The distances and speeds of braking at a constant deceleration.

#include <cmath>

#include <steer/agent/entity.hpp>
#include <steer/agent/steering.hpp>

namespace steer {

/// The distance that a body covers while it brakes to rest. Unlimited for a moving body that cannot brake.
template <Real T>
T braking_distance(T speed, Given<T> deceleration) {
    if (speed == 0) return 0;
    return deceleration > 0 ? speed / deceleration * speed / 2 : unlimited<T>;
}

/// The highest speed for the coming step from which braking in steps of dt ends exactly at the distance. With
/// dt = 0 that is the textbook sqrt(2 * deceleration * distance).
template <Real T>
STEER_PER_ISA T stopping_speed(T distance, Given<T> deceleration, Given<T> dt = 0) {
    if (distance <= 0 || deceleration <= 0) return 0;
    const T continuous = std::sqrt(2 * deceleration) * std::sqrt(distance);
    const T loss_per_step = deceleration * dt;
    if (!(loss_per_step > continuous * detail::epsilon<T>))
        return dt > 0 ? detail::lesser(continuous, distance / dt) : continuous;
    // Braking for n whole steps covers loss_per_step * dt * n * (n + 1) / 2. This is the largest n that fits.
    const T steps = std::floor(std::sqrt(detail::square(continuous / loss_per_step) + T(0.25)) - T(0.5));
    // The coming step and those n share the distance, and each is slower than the last by the loss.
    return distance / ((steps + 1) * dt) + loss_per_step * steps / 2;
}

namespace detail::inline STEER_ISA {

// Stops are planned with this share of the force; the rest corrects sideways drift and outside forces.
template <Real T>
inline constexpr T braking_share = T(0.8);

// The deceleration that stops are planned with.
template <Vector V>
Scalar<V> planned_braking(const Vehicle<V>& vehicle) {
    return braking_share<Scalar<V>> * max_acceleration(vehicle);
}

// How far from a goal a vehicle may rest, and still count as on it.
template <Vector V>
Scalar<V> arrival_slack(const Vehicle<V>& vehicle, V goal) {
    return greater(vehicle.radius / 100, 2 * resolution(goal));
}

// Whether it is slow enough to count as having arrived.
template <Vector V>
bool is_at_rest(const Vehicle<V>& vehicle) {
    return squared(vehicle.velocity) <= square(vehicle.max_speed / 100);
}

// Full braking, with no lag.
template <Vector V>
Steering<V> halt() {
    return {.strength = 1, .stop = V(0)};
}

// A wish at full strength that ends in a stop. Unlike a `Steering`, it is passed in registers.
template <Vector V>
struct Run {
    V velocity{0};
    V stop{0};

    [[nodiscard]] Steering<V> wish() const { return {.velocity = velocity, .strength = 1, .stop = stop}; }
};

// Travels `distance` along a unit direction, no faster than `speed`, and stops there.
template <Vector V>
Run<V> run_for(const Vehicle<V>& vehicle, V direction, Scalar<V> distance, Scalar<V> speed) {
    if (distance <= resolution(vehicle.position)) distance = 0;
    const auto braking = planned_braking(vehicle);
    const bool is_far = speed * speed < braking * distance;  // so no square root is needed
    if (!is_far) speed = lesser(speed, stopping_speed(distance, braking));
    return {direction * speed, direction * distance};
}

// The same, straight to a point at full speed.
template <Vector V>
Run<V> run_to(const Vehicle<V>& vehicle, V point) {
    const V way = point - vehicle.position;
    const auto distance = magnitude(way);
    return run_for(vehicle, is_well_scaled(squared(way)) ? way / distance : unit(way), distance,
                   vehicle.max_speed);
}

template <Vector V>
Steering<V> stop_after(const Vehicle<V>& vehicle, V direction, Scalar<V> distance, Scalar<V> speed) {
    return run_for(vehicle, direction, distance, speed).wish();
}

}  // namespace detail::inline STEER_ISA
}  // namespace steer
