#pragma once

#include <steer/core/assert.hpp>
#include <steer/core/box.hpp>
#include <steer/core/vector.hpp>

namespace steer {

// A body that steers. The defaults are a walker in meters and seconds; any consistent units will do.
template <Vector V>
struct Vehicle {
    using T = Scalar<V>;

    V position{0};
    V velocity{0};
    T max_speed = 2;
    T max_force = 10;
    T mass = 1;
    T radius = T(0.5);
    T response_time = T(0.1);  // to close a gap in velocity or facing; longer is softer

    V facing = axis<V>(0);                   // unit
    T max_turn_rate = unlimited<T>;          // radians per time
    T max_turn_acceleration = unlimited<T>;  // radians per time squared
    V up = axis<V>(1);                       // unit, kept at right angles to the facing; matters in 3D
    V turning{0};                            // how the facing is changing: its length is the turn rate
};

template <Vector V>
Scalar<V> max_acceleration(const Vehicle<V>& vehicle) {
    STEER_ASSERT(vehicle.mass > 0, "vehicle.mass must be positive");
    STEER_ASSERT(vehicle.max_force >= 0, "vehicle.max_force must not be negative");
    return vehicle.max_force / vehicle.mass;
}

// The way it moves, or at rest the way it faces.
template <Vector V>
V course(const Vehicle<V>& vehicle) {
    return unit(vehicle.velocity, unit(vehicle.facing, axis<V>(0)));
}

// Once the vehicle is more than `margin` past an edge, puts it exactly `margin` past the opposite one.
// With its radius as the margin, it leaves the screen whole before it comes back.
template <Vector V>
void wrap(Vehicle<V>& vehicle, const Box<V>& world, Scalar<V> margin = 0) {
    const Box<V> edges = expanded(world, margin);
    for (int i = 0; i < dimensions<V>; ++i) {
        if (vehicle.position[i] > edges.max[i]) {
            vehicle.position[i] = edges.min[i];
        } else if (vehicle.position[i] < edges.min[i]) {
            vehicle.position[i] = edges.max[i];
        }
    }
}

}  // namespace steer
