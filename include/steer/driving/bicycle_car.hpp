#pragma once

#include <cmath>

#include <steer/driving/chassis.hpp>

namespace steer {

// A car that rolls where its wheels point, as far as its grip allows. The defaults are a road car in meters.
template <Vector2 V>
struct BicycleCar {
    using T = Scalar<V>;

    V position{0};  // the middle of the rear axle
    T heading = 0;
    T speed = 0;        // negative in reverse
    T wheel_angle = 0;  // where the front wheels point now

    T length = T(4.5);
    T width = 2;

    T max_speed = 60;
    T max_reverse_speed = 8;
    T engine = 6;  // acceleration at full throttle, and in reverse
    T grip = 10;   // the radius of the friction circle, which is also full braking

    T wheelbase = T(2.7);
    T steering_lock = T(0.6);  // radians, under a right angle
    T steering_rate = 3;       // radians per time
};

template <Vector2 V>
Chassis<V> chassis(const BicycleCar<V>& car) {
    const auto [sin, cos] = detail::sin_cos(car.steering_lock);
    return {.position = car.position,
            .heading = car.heading,
            .speed = car.speed,
            .length = car.length,
            .width = car.width,
            .center_offset = car.wheelbase / 2,
            .max_speed = car.max_speed,
            .max_reverse_speed = car.max_reverse_speed,
            .engine = car.engine,
            .brakes = car.grip,
            .reverse_engine = car.engine,
            .grip = car.grip,
            .turn_radius = car.wheelbase * cos / sin,
            .steering_lock = car.steering_lock,
            .steering_rate = car.steering_rate / car.steering_lock};
}

// Asked for more than its grip, it gets the same share of the braking and of the turn, and runs wide.
template <Vector2 V>
void advance(BicycleCar<V>& car, const Controls<Scalar<V>>& controls, Scalar<V> dt) {
    using T = Scalar<V>;
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    STEER_ASSERT(car.wheelbase > 0, "car.wheelbase must be positive");
    STEER_ASSERT(car.steering_lock > 0 && car.steering_lock < pi<T> / 2,
                 "car.steering_lock must be under a right angle");
    if (!(dt > 0)) return;
    const auto [throttle, brake, steering] = detail::in_range(controls);
    const T turn = car.steering_rate * dt;
    car.wheel_angle += detail::clamped(steering * car.steering_lock - car.wheel_angle, -turn, turn);

    const T push = throttle * car.engine - brake * (car.speed > 0 ? car.grip : car.engine);
    T wanted = detail::clamped(car.speed + push * dt, -car.max_reverse_speed, car.max_speed);
    // It stops before it changes direction, and what is left of a full stop is rounding error.
    if (wanted * car.speed < 0 || std::abs(wanted) < std::abs(car.speed) * T(1e-4)) wanted = 0;

    const auto [sin, cos] = detail::sin_cos(car.wheel_angle);
    const T fastest = detail::greater(std::abs(car.speed), std::abs(wanted));
    const T swing = sin / cos / car.wheelbase * wanted * dt;
    const T demand = magnitude(V(wanted - car.speed, swing * fastest));
    const T granted = demand > car.grip * dt ? car.grip * dt / demand : 1;

    car.speed = granted == 1 ? wanted : car.speed + (wanted - car.speed) * granted;
    car.position += from_angle<V>(car.heading + swing * granted / 2) * (car.speed * dt);
    car.heading = wrap_angle(car.heading + swing * granted);
}

}  // namespace steer
