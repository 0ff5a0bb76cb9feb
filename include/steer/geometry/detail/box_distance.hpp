#pragma once

// Distances to an axis-aligned box, by which a search of the box tree orders and prunes its nodes.

#include <steer/core/box.hpp>

namespace steer::detail {

// The distance from the point to the box, which is zero inside.
template <Vector V>
Scalar<V> distance_to(const Box<V>& box, V point) {
    return magnitude(point - glm::clamp(point, box.min, box.max));
}

// How far a ray with a unit direction goes before it enters the box, or `unlimited` if it misses.
// This is the slab test: the ray is in the box while it is between both faces on every axis.
template <Vector V>
Scalar<V> entry_distance(const Box<V>& box, V from, V direction) {
    using T = Scalar<V>;
    T entry = 0;
    T exit = unlimited<T>;
    for (glm::length_t i = 0; i < V::length(); ++i) {
        if (direction[i] == 0) {
            if (from[i] < box.min[i] || from[i] > box.max[i]) return unlimited<T>;
            continue;
        }
        const T to_min = (box.min[i] - from[i]) / direction[i];
        const T to_max = (box.max[i] - from[i]) / direction[i];
        entry = greater(entry, lesser(to_min, to_max));
        exit = lesser(exit, greater(to_min, to_max));
    }
    return entry <= exit ? entry : unlimited<T>;
}

}  // namespace steer::detail
