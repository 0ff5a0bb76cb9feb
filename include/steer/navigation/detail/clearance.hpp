#pragma once

// The spare room that graphs, routes and followers keep between a body and the obstacles.

#include <optional>

#include <steer/geometry/detail/push_out.hpp>
#include <steer/navigation/sight.hpp>

namespace steer::detail::inline STEER_ISA {

// The unit of spare room beside a body. Generated nodes keep three skins, their edges two, routes one, and a
// follower less than one. So rounding error never closes a way that the stage before found open.
template <Real T>
T skin(T radius) {
    constexpr T share_of_radius = T(0.004);
    return radius * share_of_radius;
}

// The spare room that a route keeps: one skin, or the `spare` that there is at a goal beside a wall. It is
// slightly negative for a goal at which the body just touches the wall, and nothing if the body does not fit
// there.
template <Vector V>
std::optional<Scalar<V>> margin_for(Scalar<V> spare, V goal, Scalar<V> radius) {
    const auto rounding = 2 * (resolution(goal) + resolution(V(radius)));
    if (spare < -rounding) return std::nullopt;
    return clamped(spare - rounding, -lesser(2 * rounding, radius), skin(radius));
}

template <Vector V, ObstaclesOf<V> Set>
std::optional<Scalar<V>> route_margin(const Set& obstacles, V goal, Scalar<V> radius) {
    const auto hit = nearest(obstacles, goal, radius + 2 * skin(radius));
    return hit ? margin_for(hit->distance - radius, goal, radius) : skin(radius);
}

// The radius that a route to a goal is planned for.
template <Vector V>
Scalar<V> planned_radius(const Obstacles<V>& obstacles, V goal, Scalar<V> radius) {
    return radius + route_margin(obstacles, goal, radius).value_or(skin(radius));
}

// How far a body gets toward a point, or unlimited if it gets there.
template <Vector V, ObstaclesOf<V> Set>
Scalar<V> free_distance(const Set& obstacles, V from, V to, Scalar<V> radius) {
    const auto hit = cast(obstacles, Sweep<V>{from, to, radius});
    return hit ? hit->distance : unlimited<Scalar<V>>;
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

}  // namespace steer::detail::inline STEER_ISA
