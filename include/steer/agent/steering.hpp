#pragma once

#include <optional>

#include <steer/core/vector.hpp>

namespace steer {

// A wish. `{}` has no opinion and coasts; zero velocity at full strength brakes.
template <Vector V>
struct Steering {
    V velocity{0};
    Scalar<V> strength = 0;  // 0 to 1
    V facing{0};
    Scalar<V> facing_strength = 0;  // 0 to 1; without one the vehicle faces the way it moves
    std::optional<V> stop{};        // the offset to a point that it must be able to stop at
};

}  // namespace steer
