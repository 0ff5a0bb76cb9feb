#pragma once

// Line of sight for a round body.

#include <steer/geometry/obstacles.hpp>

namespace steer {

/// Whether a body of this radius can go straight from one point to another. The body may leave an obstacle
/// that it overlaps. This is quicker than `cast`, as it stops at any hit.
template <Vector V>
STEER_PER_ISA bool is_clear(const Obstacles<V>& obstacles, Exactly<V> from, Exactly<V> to, Scalar<V> radius) {
    const Sweep<V> sweep{from, to, radius};
    auto reach = unlimited<Scalar<V>>;
    obstacles.for_each_along(sweep, reach, [&](const Shape<V>& shape, ObstacleHandle handle) {
        // A negative reach ends the search.
        if (reach > 0 && detail::cast_one(obstacles, shape, handle, sweep, reach)) reach = -1;
    });
    return reach > 0;
}

}  // namespace steer
