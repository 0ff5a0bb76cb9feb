#pragma once

// How near a body gets to a goal without a search.

#include <concepts>

#include <steer/navigation/detail/clearance.hpp>

namespace steer::detail::inline STEER_ISA {

// Heads for the goal, slides along what is in the way, and visits each turn. Returns where the body ends up.
template <Vector V, std::invocable<V> Visit>
V slide_toward(const Obstacles<V>& obstacles, V point, V goal, Scalar<V> radius, const Visit& visit) {
    constexpr int max_slides = 12;
    const auto padded = radius + 2 * skin(radius) + resolution(point) + resolution(goal);
    const auto padding = padded - radius;
    const auto move_to = [&](V to) {
        const auto hit = cast(obstacles, {point, to, padded});
        point = hit ? point + unit(to - point) * hit->distance : to;
        visit(point);
        return hit;
    };
    auto hit = move_to(goal);
    for (int slide = 0; hit && slide < max_slides; ++slide) {
        const V along = lateral(goal - point, hit->normal);
        if (magnitude(along) <= padding) break;
        move_to(point + along + hit->normal * padding);  // a little outward, to come off the surface
        hit = move_to(goal);
    }
    return point;
}

}  // namespace steer::detail::inline STEER_ISA
