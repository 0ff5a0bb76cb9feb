#pragma once

#include <cmath>

#include <steer/agent/vehicle.hpp>
#include <steer/geometry/shapes.hpp>

namespace steer {

// From any controller: a player, a script or a driver. A car clamps each to its range.
template <Real T>
struct Controls {
    T throttle = 0;  // 0 to 1
    T brake = 0;     // 0 to 1; from rest it reverses
    T steering = 0;  // -1 to 1, positive from +x toward +y when going forward
};

// What a driver knows of a car. `chassis(car)` makes one from ours; fill one in for a car in your own
// physics.
template <Vector2 V>
struct Chassis {
    using T = Scalar<V>;

    V position{0};  // the point that moves the way the car points: the middle of the rear axle
    T heading = 0;  // radians from +x toward +y
    T speed = 0;    // negative in reverse

    T length = T(4.5);
    T width = 2;
    T center_offset = 0;  // how far the body's center lies ahead of the position

    T max_speed = 30;
    T max_reverse_speed = 8;
    T engine = 6;           // acceleration at full throttle
    T brakes = 10;          // deceleration at full brake
    T reverse_engine = 4;   // acceleration backward at full brake
    T drag = 0;             // speed decays as e^(-drag * time)
    T grip = unlimited<T>;  // the most acceleration in any direction

    T turn_radius = 5;    // at full steering
    T steering_lock = 0;  // the wheels' angle at full steering; 0 if curvature is proportional to steering
    T steering_rate = unlimited<T>;  // change of the steering control per time
};

// The collision box.
template <Vector2 V>
OrientedBox<V> body(const Chassis<V>& car) {
    const V forward = from_angle<V>(car.heading);
    return {car.position + forward * car.center_offset, V(car.length / 2, car.width / 2), forward};
}

namespace detail {

// In range, with anything that is not a number taken as hands off.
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

// The pedals that bring it to this speed in one step, or come closest. They never take it through zero, so
// braking to a stop does not turn into reversing.
template <Vector2 V>
Controls<Scalar<V>> pedals_for(const Chassis<V>& car, Scalar<V> speed, Scalar<V> dt) {
    if (speed * car.speed < 0) speed = 0;
    const auto change = speed - car.speed * decay(car.drag * dt);
    return {share(change, car.engine * dt),
            share(-change, (car.speed > 0 ? car.brakes : car.reverse_engine) * dt)};
}

}  // namespace detail
}  // namespace steer
