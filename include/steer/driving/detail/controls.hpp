#pragma once

// Between a car's controls and the speed and curvature that they give.

#include <steer/driving/chassis.hpp>

namespace steer::detail::inline STEER_ISA {

// The controls clamped to their ranges, with NaN taken as 0.
template <Real T>
Controls<T> in_range(const Controls<T>& controls) {
    const auto held = [](T value, T low) { return is_nan(value) ? 0 : clamped(value, low, 1); };
    return {held(controls.throttle, 0), held(controls.brake, 0), held(controls.steering, -1)};
}

// The steering that gives this curvature.
template <Vector2 V>
Scalar<V> steering_for(const Chassis<V>& car, Scalar<V> curvature) {
    const auto share_of_full = clamped(curvature * car.turn_radius, -1, 1);
    if (car.steering_lock == 0) return share_of_full;
    const auto [sin, cos] = sin_cos(car.steering_lock);
    return arc_tangent(share_of_full * sin, cos) / car.steering_lock;
}

// The pedals that bring the car to this speed in one step, or come closest. They never take the speed through
// zero, so braking to a stop does not turn into reversing.
template <Vector2 V>
Controls<Scalar<V>> pedals_for(const Chassis<V>& car, Scalar<V> speed, Scalar<V> dt) {
    if (speed * car.speed < 0) speed = 0;
    const auto change = speed - car.speed * decay(car.drag * dt);
    return {share(change, car.engine * dt),
            share(-change, (car.speed > 0 ? car.brakes : car.reverse_engine) * dt)};
}

}  // namespace steer::detail::inline STEER_ISA
