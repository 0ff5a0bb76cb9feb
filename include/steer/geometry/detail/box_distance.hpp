#pragma once

// Distances to an axis-aligned box, by which a search of a tree of boxes orders and prunes its nodes.

#include <cmath>
#include <limits>

#include <steer/core/box.hpp>

namespace steer::detail::inline STEER_ISA {

// The offset to the point from the nearest place in the box, which is zero inside.
template <Vector V>
inline V offset_from(const Box<V>& box, V point) {
    V offset(0);
    for (glm::length_t i = 0; i < V::length(); ++i)
        offset[i] = point[i] - lesser(greater(point[i], box.min[i]), box.max[i]);
    return offset;
}

// The distance from the point to the box, which is zero inside.
template <Vector V>
Scalar<V> distance_to(const Box<V>& box, V point) {
    return magnitude(offset_from(box, point));
}

// What a squared distance is compared with in place of `reach`. It is rounded up, so that nothing in reach is
// lost, and nothing passes it if `reach` is negative.
template <Real T>
T squared_reach(T reach) {
    return reach >= 0 ? square(reach) * (1 + 4 * epsilon<T>)+(std::numeric_limits<T>::min)() : -1;
}

// A ray with a unit direction, prepared for tests against many boxes that are each grown by a margin.
template <Vector V>
class BoxRay {
public:
    using T = Scalar<V>;

    BoxRay(V from, V direction, T margin) : from_(from), margin_(margin) {
        // A component of zero is taken as one too small to matter, so the test needs no branch for it.
        constexpr T least = epsilon<T> * epsilon<T>;
        for (glm::length_t i = 0; i < V::length(); ++i)
            reciprocal_[i] = 1 / (std::abs(direction[i]) < least ? least : direction[i]);
    }

    // How far the ray goes before it enters the box, or `unlimited` if it misses.
    // This is the slab test: the ray is in the box while it is between both faces on every axis.
    T operator()(const Box<V>& box) const {
        T entry = 0;
        T exit = unlimited<T>;
        for (glm::length_t i = 0; i < V::length(); ++i) {
            const T to_min = (box.min[i] - from_[i] - margin_) * reciprocal_[i];
            const T to_max = (box.max[i] - from_[i] + margin_) * reciprocal_[i];
            entry = greater(entry, lesser(to_min, to_max));
            exit = lesser(exit, greater(to_min, to_max));
        }
        return entry <= exit ? entry : unlimited<T>;
    }

private:
    V from_;
    V reciprocal_{0};
    T margin_;
};

}  // namespace steer::detail::inline STEER_ISA
