#pragma once

// The body that behaviors steer: the point-mass "simple vehicle model" of Reynolds, "Steering Behaviors for
// Autonomous Characters" (1999).

#include <steer/core/assert.hpp>
#include <steer/core/box.hpp>
#include <steer/core/vector.hpp>

namespace steer {

/// A body that steers. The defaults are a walker in meters and seconds; any consistent units will do.
template <Vector V>
struct Vehicle {
    /// The number type: float or double.
    using T = Scalar<V>;

    V position{0};  ///< The center of the body.
    V velocity{0};  ///< Distance per time.

    /// The top speed, in distance per time. `advance` brakes a vehicle that is faster as hard as it can.
    T max_speed = 2;
    /// The most that steering can push or brake, in mass times distance per time squared. Higher turns and
    /// stops more sharply.
    T max_force = 10;
    /// In any unit of mass, and positive. A heavier vehicle accelerates less for the same force.
    T mass = 1;
    /// The distance from the body's center to its edge. Most default distances are multiples of it.
    T radius = T(0.5);
    /// The time to close a gap in velocity or facing. Longer is softer.
    T response_time = T(0.1);

    /// The unit direction in which the body points. It does not constrain the motion under `advance`.
    V facing = axis<V>(0);
    /// The fastest that the facing turns, in radians per time.
    T max_turn_rate = unlimited<T>;
    /// The fastest that the turn rate changes, in radians per time squared. Lower eases in and out of turns.
    T max_turn_acceleration = unlimited<T>;
    /// A unit direction, kept at right angles to the facing. It matters in 3D.
    V up = axis<V>(1);
    /// The facing's change per time, whose length is the turn rate. `turn` keeps it up to date.
    V turning{0};
    /// Whether it has been hit, and is not yet back within its top speed. `apply_impulse` sets it.
    bool is_thrown = false;
    /// Whether it pushes only the way it faces. Behaviors, routes and crowds then allow for its time to turn.
    /// `advance_by_thrust` sets it and `advance` clears it, so set it yourself only for a `Crowd` or
    /// `plan_burn`.
    bool has_main_engine = false;
    /// The speed that a plane must keep. Behaviors, routes and crowds then allow for its turning circle.
    /// `advance_forward` sets it from its options and the other motions clear it, so set it yourself only for
    /// a `Crowd`.
    T min_speed = 0;
};

/// The most that steering can accelerate or brake the vehicle: `max_force / mass`.
template <Vector V>
Scalar<V> max_acceleration(const Vehicle<V>& vehicle) {
    STEER_ASSERT(vehicle.mass > 0, "vehicle.mass must be positive");
    STEER_ASSERT(vehicle.max_force >= 0, "vehicle.max_force must not be negative");
    return vehicle.max_force / vehicle.mass;
}

}  // namespace steer
