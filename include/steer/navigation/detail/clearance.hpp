#pragma once

// The spare room that graphs, routes and followers keep between a body and the obstacles.

#include <steer/geometry/detail/push_out.hpp>
#include <steer/navigation/sight.hpp>

namespace steer::detail {

// The unit of spare room beside a body. Generated nodes keep three skins, their edges two, routes one, and a
// follower less than one. So rounding error never closes a way that the stage before found open.
template <Real T>
T skin(T radius) {
    constexpr T share_of_radius = T(0.004);
    return radius * share_of_radius;
}

// The spare room that a route keeps: one skin, or what there is at a goal beside a wall. It is slightly
// negative for a goal at which the body just touches the wall.
template <Vector V>
Scalar<V> route_margin(const Obstacles<V>& obstacles, V goal, Scalar<V> radius) {
    const auto hit = nearest(obstacles, goal, radius + 2 * skin(radius));
    if (!hit) return skin(radius);
    const auto rounding = 2 * (resolution(goal) + resolution(V(radius)));
    const auto spare = hit->distance - radius;
    if (spare < -rounding) return skin(radius);  // no margin would let the body reach this goal
    return clamped(spare - rounding, -lesser(2 * rounding, radius), skin(radius));
}

// How far a body can go in a unit direction, up to the limit.
template <Vector V>
Scalar<V> free_distance(const Obstacles<V>& obstacles, V from, V direction, Scalar<V> limit,
                        Scalar<V> radius) {
    const auto hit = cast(obstacles, {from, from + direction * limit, radius});
    return hit ? hit->distance : limit;
}

// Where a route first leads a body that is within a skin of an obstacle: to a node's clearance. A wedged body
// stays where it is, since a free place farther off might lie beyond a wall.
template <Vector V>
V clear_start(const Obstacles<V>& obstacles, V start, Scalar<V> radius) {
    constexpr int max_pushes = 32;  // a body zigzags out of an acute corner
    const auto push = [&](V position, const Hit<V>& hit) {
        return position + hit.normal * (radius + 3 * skin(radius) + resolution(position) - hit.distance);
    };
    return push_out(obstacles, start, radius + skin(radius), max_pushes, push).value_or(start);
}

}  // namespace steer::detail
