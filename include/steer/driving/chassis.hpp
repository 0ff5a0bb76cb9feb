#pragma once

// What every car has in common: the controls that go in, and the description that a driver reads. Cars are
// 2D.

#include <steer/agent/vehicle.hpp>
#include <steer/geometry/shapes.hpp>

namespace steer {

/// The pedals and the wheel, from any controller: a player, a script or a driver. A car clamps each control
/// to its range, and takes NaN as 0.
template <Real T>
struct Controls {
    T throttle = 0;  ///< From 0 to 1.
    T brake = 0;     ///< From 0 to 1. From rest, braking reverses the car.
    T steering = 0;  ///< From -1 to 1. Positive turns from +x toward +y when going forward.
};

/// What a driver wants of a car in one step.
template <Real T>
struct CarMove {
    T speed = 0;      ///< Distance per time along the heading, negative in reverse.
    T curvature = 0;  ///< One over the radius of the turn. Positive has the wheels to the left.
};

/// What a driver knows of a car. `chassis(car)` makes one from an `ArcadeCar` or a `BicycleCar`. For a car in
/// your own physics, fill one in each step. The defaults are a road car in meters and seconds.
template <Vector2 V>
struct Chassis {
    /// The number type: float or double.
    using T = Scalar<V>;

    V position{0};  ///< The point that moves the way the car points: the middle of the rear axle.
    T heading = 0;  ///< Radians from +x toward +y.
    T speed = 0;    ///< Distance per time along the heading, negative in reverse.

    T length = T(4.5);    ///< The distance from bumper to bumper.
    T width = 2;          ///< The distance from side to side.
    T center_offset = 0;  ///< How far the body's center lies ahead of the position.

    /// The top speed forward, in distance per time.
    T max_speed = 30;
    /// The top speed backward, in distance per time. With 0, a driver does not back up to turn.
    T max_reverse_speed = 8;
    /// The acceleration at full throttle, in distance per time squared.
    T engine = 6;
    /// The deceleration at full brake, in distance per time squared. With more than the car really has, a
    /// driver brakes too late.
    T brakes = 10;
    /// The acceleration backward at full brake, in distance per time squared.
    T reverse_engine = 4;
    /// Per time: the speed decays as e^(-drag * time).
    T drag = 0;
    /// The most acceleration that the tires give in any direction, in distance per time squared. With more
    /// than the car really has, a driver takes bends too fast.
    T grip = unlimited<T>;

    /// The radius of the position's circle at full steering. It must be positive.
    T turn_radius = 5;
    /// The wheels' angle at full steering, in radians. 0 if the curvature is proportional to the steering.
    T steering_lock = 0;
    /// The fastest change of the steering control, per time. It must be positive.
    T steering_rate = unlimited<T>;
};

/// The car's body, as a box for collisions.
template <Vector2 V>
OrientedBox<V> body(const Chassis<V>& car) {
    const V forward = from_angle<V>(car.heading);
    return {car.position + forward * car.center_offset, V(car.length / 2, car.width / 2), forward};
}

}  // namespace steer
