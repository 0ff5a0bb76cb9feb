#pragma once

// Where a round body can stand and go.

#include <steer/geometry/obstacles.hpp>

namespace steer {

// Whether a body can go straight from one point to another. It may leave an obstacle that it overlaps.
template <Vector V>
bool is_clear(const Obstacles<V>& obstacles, Given<V> from, Given<V> to, Scalar<V> radius) {
    const Sweep<V> sweep{from, to, radius};
    auto reach = unlimited<Scalar<V>>;
    obstacles.for_each_along(sweep, reach, [&](const Shape<V>& shape, ObstacleHandle) {
        if (reach > 0 && cast(shape, sweep)) reach = -1;  // any hit ends the search
    });
    return reach > 0;
}

namespace detail {

// The unit of spare room beside a body. Generated nodes have three, their edges two and routes one, and a
// follower makes do with less, so rounding error never closes a way that the stage before found open.
template <Real T>
T skin(T radius) {
    return radius * T(0.004);
}

// How far a body gets toward a point.
template <Vector V>
Scalar<V> free_distance(const Obstacles<V>& obstacles, V from, V direction, Scalar<V> limit,
                        Scalar<V> radius) {
    const auto hit = cast(obstacles, {from, from + direction * limit, radius});
    return hit ? hit->distance : limit;
}

// A place close by where the body overlaps nothing, or the same place if it is wedged in.
template <Vector V>
V freed(const Obstacles<V>& obstacles, V point, Scalar<V> radius) {
    V moved = point;
    for (int push = 0; push < 32; ++push) {
        const auto hit = nearest(obstacles, moved, radius + skin(radius));
        if (!hit) return moved;
        moved += hit->normal * (radius + 3 * skin(radius) + resolution(moved) - hit->distance);
    }
    return point;
}

}  // namespace detail
}  // namespace steer
