#pragma once

// A road car: the kinematic bicycle model (Rajamani, "Vehicle Dynamics and Control", 2006), which treats each
// axle as one wheel that does not slip. A friction circle limits braking and turning together.

#include <cmath>

#include <steer/driving/chassis.hpp>
#include <steer/driving/detail/controls.hpp>

namespace steer {

/// A car that rolls where its wheels point, as far as its grip allows. It does not drift or spin. The
/// defaults are a road car in meters and seconds.
template <Vector2 V>
struct BicycleCar {
    /// The number type: float or double.
    using T = Scalar<V>;

    V position{0};      ///< The middle of the rear axle.
    T heading = 0;      ///< Radians from +x toward +y.
    T speed = 0;        ///< Distance per time along the heading, negative in reverse.
    T wheel_angle = 0;  ///< Where the front wheels point now, in radians from the heading.

    T length = T(4.5);  ///< The distance from bumper to bumper.
    T width = 2;        ///< The distance from side to side.

    /// The top speed forward, in distance per time. The distance to stop grows with its square.
    T max_speed = 60;
    /// The top speed backward, in distance per time. Higher backs out sooner. With 0, the car cannot reverse.
    T max_reverse_speed = 8;
    /// The acceleration at full throttle and in reverse, in distance per time squared. Higher reaches the top
    /// speed sooner, but leaves less of the grip for turning.
    T engine = 6;
    /// The most acceleration in any direction, which is also that of full braking, in distance per time
    /// squared. Higher corners faster and stops in less room. Lower it for ice or gravel.
    T grip = 10;

    /// The distance between the axles. Longer turns wider.
    T wheelbase = T(2.7);
    /// The wheels' angle at full steering, in radians under a right angle. Larger turns tighter at low speed.
    T steering_lock = T(0.6);
    /// How fast the wheels turn, in radians per time. Lower is smoother, but answers the steering later.
    T steering_rate = 3;
};

/// The car as a driver sees it.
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

/// Moves the car by one step. If the controls ask for more than the grip, the pedals and the turn are scaled
/// down alike, and the car runs wide.
template <Vector2 V>
void advance(BicycleCar<V>& car, const Controls<Scalar<V>>& controls, Scalar<V> dt) {
    using T = Scalar<V>;
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    STEER_ASSERT(car.wheelbase > 0, "car.wheelbase must be positive");
    STEER_ASSERT(car.steering_lock > 0 && car.steering_lock < pi<T> / 2,
                 "car.steering_lock must be under a right angle");
    if (!(dt > 0)) return;
    const auto [throttle, brake, steering] = detail::in_range(controls);
    const T max_wheel_turn = car.steering_rate * dt;
    car.wheel_angle +=
        detail::clamped(steering * car.steering_lock - car.wheel_angle, -max_wheel_turn, max_wheel_turn);

    const T acceleration = throttle * car.engine - brake * (car.speed > 0 ? car.grip : car.engine);
    T wanted_speed = detail::clamped(car.speed + acceleration * dt, -car.max_reverse_speed, car.max_speed);
    // The car stops before it changes direction, and what is left of a full stop is rounding error.
    if (wanted_speed * car.speed < 0 || std::abs(wanted_speed) < std::abs(car.speed) * T(1e-4))
        wanted_speed = 0;

    const auto [sin, cos] = detail::sin_cos(car.wheel_angle);
    const T fastest = detail::greater(std::abs(car.speed), std::abs(wanted_speed));
    const T heading_change = sin / cos / car.wheelbase * wanted_speed * dt;
    // The change of velocity that this step asks of the tires, along the heading and across it.
    const T demand = magnitude(V(wanted_speed - car.speed, heading_change * fastest));
    const T granted_share = demand > car.grip * dt ? car.grip * dt / demand : 1;

    car.speed = granted_share == 1 ? wanted_speed : car.speed + (wanted_speed - car.speed) * granted_share;
    car.position += from_angle<V>(car.heading + heading_change * granted_share / 2) * (car.speed * dt);
    car.heading = wrap_angle(car.heading + heading_change * granted_share);
}

}  // namespace steer
