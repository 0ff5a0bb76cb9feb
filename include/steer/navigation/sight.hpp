#pragma once

// Line of sight for a round body.

#include <steer/geometry/obstacles.hpp>

namespace steer {

/// Whether a body of this radius can go straight from one point to another. The body may leave an obstacle
/// that it overlaps. This is quicker than `cast`, as it stops at any hit.
template <Vector V>
bool is_clear(const Obstacles<V>& obstacles, Given<V> from, Given<V> to, Scalar<V> radius) {
    const Sweep<V> sweep{from, to, radius};
    auto reach = unlimited<Scalar<V>>;
    obstacles.for_each_along(sweep, reach, [&](const Shape<V>& shape, ObstacleHandle) {
        if (reach > 0 && cast(shape, sweep)) reach = -1;  // a negative reach ends the search
    });
    return reach > 0;
}

}  // namespace steer
