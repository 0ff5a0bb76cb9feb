#pragma once

// Axis-aligned boxes, and worlds that wrap around at the edges of one.

#include <cmath>

#include <glm/common.hpp>

#include <steer/core/vector.hpp>

namespace steer {

/// An axis-aligned box: an obstacle, or the bounds of a world.
template <Vector V>
struct Box {
    V min{0};  ///< The corner with the lowest coordinates.
    V max{0};  ///< The corner with the highest coordinates.
};

/// The middle of the box.
template <Vector V>
STEER_PER_ISA V center(const Box<V>& box) {
    return box.min + (box.max - box.min) / Scalar<V>(2);
}

/// The box grown by the distance `margin` on every side. A negative margin shrinks it.
template <Vector V>
Box<V> expanded(const Box<V>& box, Scalar<V> margin) {
    return {box.min - margin, box.max + margin};
}

/// The smallest box that holds both boxes.
template <Vector V>
STEER_PER_ISA Box<V> merged(const Box<V>& a, const Box<V>& b) {
    return {(glm::min)(a.min, b.min), (glm::max)(a.max, b.max)};
}

/// Whether the point is inside the box or on its surface.
template <Vector V>
STEER_PER_ISA bool contains(const Box<V>& box, Exactly<V> point) {
    return glm::clamp(point, box.min, box.max) == point;
}

/// The point moved into a world that repeats: past one edge, it comes in at the opposite edge. An axis along
/// which the world has no size does not wrap.
template <Vector V>
STEER_PER_ISA V wrapped(V point, const Box<V>& world) {
    for (glm::length_t i = 0; i < V::length(); ++i) {
        const auto period = world.max[i] - world.min[i];
        if (!(period > 0) || (point[i] >= world.min[i] && point[i] < world.max[i])) continue;
        const auto rest = std::fmod(point[i] - world.min[i], period);
        point[i] = detail::lesser(world.min[i] + (rest < 0 ? rest + period : rest), world.max[i]);
    }
    return point;
}

/// The shortest offset from one point to another in a world that repeats. It may cross the world's edges.
template <Vector V>
STEER_PER_ISA V wrapped_offset(V from, Given<V> to, const Box<V>& world) {
    V offset = to - from;
    for (glm::length_t i = 0; i < V::length(); ++i) {
        const auto period = world.max[i] - world.min[i];
        if (period > 0 && 2 * std::abs(offset[i]) > period) offset[i] = std::remainder(offset[i], period);
    }
    return offset;
}

namespace detail::inline STEER_ISA {

template <Vector V>
Box<V> everywhere() {
    return {V(-unlimited<Scalar<V>>), V(unlimited<Scalar<V>>)};
}

// The size alone does not tell, as that of a box from a file with -ffast-math is twice its `unlimited`.
template <Vector V>
bool is_bounded(const Box<V>& box) {
    return is_finite(box.min) && is_finite(box.max) && is_finite(box.max - box.min);
}

// An empty box, which leaves any other as it is when they are merged.
template <Vector V>
Box<V> nowhere() {
    return {V(unlimited<Scalar<V>>), V(-unlimited<Scalar<V>>)};
}

template <Vector V>
void shift_origin(Box<V>& box, V origin) {
    box = {box.min - origin, box.max - origin};
}

// Touching counts.
template <Vector V>
bool boxes_overlap(const Box<V>& a, const Box<V>& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           z_of(a.min) <= z_of(b.max) && z_of(b.min) <= z_of(a.max);
}

}  // namespace detail::inline STEER_ISA
}  // namespace steer
