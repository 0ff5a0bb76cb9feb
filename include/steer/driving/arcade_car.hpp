#pragma once

#include <cmath>

#include <steer/driving/chassis.hpp>

namespace steer {

// A top-down game's car: it never skids, and turns about its middle. The defaults are in pixels and seconds.
template <Vector2 V>
struct ArcadeCar {
    using T = Scalar<V>;

    V position{0};  // the middle of the body
    T heading = 0;
    T speed = 0;  // negative in reverse

    T length = 40;
    T width = 20;

    T max_speed = 250;  // drag may hold it lower, to engine / drag
    T max_reverse_speed = 100;
    T engine = 100;                 // acceleration at full throttle
    T brakes = 250;                 // deceleration at full brake while it moves forward
    T reverse_engine = 100;         // acceleration backward at full brake otherwise
    T drag = T(0.603020151210087);  // speed decays as e^(-drag * time); this keeps 99% in 1/60
    T turn_radius = 50;             // at full steering, whatever the speed
};

template <Vector2 V>
Chassis<V> chassis(const ArcadeCar<V>& car) {
    return {.position = car.position,
            .heading = car.heading,
            .speed = car.speed,
            .length = car.length,
            .width = car.width,
            .max_speed = car.drag * car.max_speed > car.engine ? car.engine / car.drag : car.max_speed,
            .max_reverse_speed = car.max_reverse_speed,
            .engine = car.engine,
            .brakes = car.brakes,
            .reverse_engine = car.reverse_engine,
            .drag = car.drag,
            .turn_radius = car.turn_radius};
}

// Changes the speed, moves along the old heading, then turns.
template <Vector2 V>
void advance(ArcadeCar<V>& car, const Controls<Scalar<V>>& controls, Scalar<V> dt) {
    using T = Scalar<V>;
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    STEER_ASSERT(car.turn_radius > 0, "car.turn_radius must be positive");
    STEER_ASSERT(car.drag >= 0, "car.drag must not be negative");
    if (!(dt > 0)) return;
    const auto [throttle, brake, steering] = detail::in_range(controls);
    const T push = throttle * car.engine - brake * (car.speed > 0 ? car.brakes : car.reverse_engine);
    const T rolling = car.speed * detail::decay(car.drag * dt);
    car.speed = detail::clamped(rolling + push * dt, -car.max_reverse_speed, car.max_speed);
    // What is left of a full stop is rounding error, and a fading speed must not end up denormal.
    if (std::abs(car.speed) < 16 * detail::epsilon<T> * std::abs(rolling) + T(1e-30)) car.speed = 0;

    car.position += from_angle<V>(car.heading) * (car.speed * dt);
    car.heading = wrap_angle(car.heading + steering * car.speed * dt / car.turn_radius);
}

}  // namespace steer
