#pragma once

// Distances to an axis-aligned box, by which a search of a tree of boxes orders and prunes its nodes.

#include <cmath>

#include <steer/core/box.hpp>

namespace steer::detail {

// The distance from the point to the box, which is zero inside.
template <Vector V>
inline Scalar<V> distance_to(const Box<V>& box, V point) {
    V offset;
    for (glm::length_t i = 0; i < V::length(); ++i)
        offset[i] = point[i] - lesser(greater(point[i], box.min[i]), box.max[i]);
    // Half of the boxes in a search hold the point, and `magnitude` takes its slow path at zero.
    return offset == V(0) ? 0 : magnitude(offset);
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

}  // namespace steer::detail
