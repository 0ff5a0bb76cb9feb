#pragma once

// A car for top-down games, which never skids.

#include <cmath>

#include <steer/driving/chassis.hpp>
#include <steer/driving/detail/controls.hpp>

namespace steer {

/// A car that turns about its middle, on the same circle at any speed. The defaults are in pixels and
/// seconds.
template <Vector2 V>
struct ArcadeCar {
    /// The number type: float or double.
    using T = Scalar<V>;

    V position{0};  ///< The middle of the body.
    T heading = 0;  ///< Radians from +x toward +y.
    T speed = 0;    ///< Distance per time along the heading, negative in reverse.

    T length = 40;  ///< The distance from bumper to bumper.
    T width = 20;   ///< The distance from side to side.

    /// The top speed forward, in distance per time. Drag may hold the speed lower, at engine / drag.
    T max_speed = 250;
    /// The top speed backward, in distance per time. Higher backs out sooner. With 0, the car cannot reverse.
    T max_reverse_speed = 100;
    /// The acceleration at full throttle, in distance per time squared. Higher reaches the top speed sooner.
    T engine = 100;
    /// The deceleration at full brake while the car moves forward, in distance per time squared. Higher stops
    /// in less room, so a driver brakes later and harder.
    T brakes = 250;
    /// The acceleration backward at full brake while the car rests or reverses, in distance per time squared.
    /// Higher backs up more briskly.
    T reverse_engine = 100;
    /// Per time: the speed decays as e^(-drag * time), so higher coasts less far. The default keeps 99% of
    /// the speed in 1/60 second.
    T drag = T(0.603020151210087);
    /// The radius of the car's circle at full steering, whatever the speed: a positive distance. Smaller
    /// turns tighter, but is twitchier at speed.
    T turn_radius = 50;
};

/// The car as a driver sees it.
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

/// Moves the car by one step: changes the speed, moves along the old heading, then turns.
template <Vector2 V>
void advance(ArcadeCar<V>& car, const Controls<Scalar<V>>& controls, Scalar<V> dt) {
    using T = Scalar<V>;
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    STEER_ASSERT(car.turn_radius > 0, "car.turn_radius must be positive");
    STEER_ASSERT(car.drag >= 0, "car.drag must not be negative");
    if (!(dt > 0)) return;
    const auto [throttle, brake, steering] = detail::in_range(controls);
    const T acceleration = throttle * car.engine - brake * (car.speed > 0 ? car.brakes : car.reverse_engine);
    const T coasting_speed = car.speed * detail::decay(car.drag * dt);
    car.speed = detail::clamped(coasting_speed + acceleration * dt, -car.max_reverse_speed, car.max_speed);
    // What is left of a full stop is rounding error, and a fading speed must not end up denormal.
    if (std::abs(car.speed) < 16 * detail::epsilon<T> * std::abs(coasting_speed) + T(1e-30)) car.speed = 0;

    car.position += from_angle<V>(car.heading) * (car.speed * dt);
    car.heading = wrap_angle(car.heading + steering * car.speed * dt / car.turn_radius);
}

}  // namespace steer
