#pragma once

// The wish: what every behavior returns, every blender combines, and `advance` acts on. It is the "desired
// velocity" of Reynolds, "Steering Behaviors for Autonomous Characters" (1999), with a strength added.

#include <optional>

#include <steer/core/vector.hpp>

namespace steer {

/// A wish: how a behavior would like a vehicle to move and face in this step. Make wishes anew each step.
///
/// The strength says how much the wish matters. `{}` has a strength of 0, so it has no opinion: blenders pass
/// over it, and the vehicle coasts. Zero velocity at full strength is a different wish, which brakes.
///
/// The stop marks a point that the vehicle must not overshoot. `force` brakes in time to come to rest there.
template <Vector V>
struct Steering {
    /// The desired velocity, in distance per time.
    V velocity{0};
    /// How much the velocity matters, from 0 to 1. It is the wish's say in a blend, and it scales the force.
    Scalar<V> strength = 0;
    /// The desired facing, as a direction of any length.
    V facing{0};
    /// How much the facing matters, from 0 to 1. At 0 the vehicle faces the way it moves.
    Scalar<V> facing_strength = 0;
    /// The offset from the vehicle to a point at which it must be able to stop. Empty if there is none.
    std::optional<V> stop{};
    /// For a wish that avoids something: the offset by which the vehicle can hold its course without a touch.
    /// `priority` passes over the wish if a later one stops on that stretch.
    V clear_way{0};
};

}  // namespace steer
