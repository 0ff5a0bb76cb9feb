#pragma once

// The one shape in which ways are tested: a body, a wall, a round agent and the ground that a move sweeps.

#include <cmath>

#include <steer/driving/detail/ways/arcs.hpp>
#include <steer/geometry/overlap.hpp>

namespace steer::detail::inline STEER_ISA {

// A box that is grown by a radius.
template <Vector2 V>
struct RoundedBox {
    Frame<V> frame{};  // at its center
    V half_size{0};
    Scalar<V> radius = 0;

    // The same for all points in it, from its center.
    [[nodiscard]] Scalar<V> reach() const { return half_size.x + half_size.y + radius; }

    [[nodiscard]] Box<V> bounds() const {
        const V across = glm::abs(frame.facing);
        const V extent = across * half_size.x + V(across.y, across.x) * half_size.y + radius;
        return {frame.position - extent, frame.position + extent};
    }
};

template <Vector2 V>
RoundedBox<V> rounded_box(const Sphere<V>& circle) {
    return {{circle.center}, V(0), circle.radius};
}

template <Vector2 V>
RoundedBox<V> rounded_box(const Box<V>& box) {
    return {{center(box)}, box.max - center(box)};
}

template <Vector2 V>
RoundedBox<V> rounded_box(const OrientedBox<V>& box) {
    return {{box.center, unit(box.facing, axis<V>(0))}, box.half_size};
}

template <Vector2 V>
RoundedBox<V> rounded_box(const Segment<V>& segment) {
    const V half = (segment.to - segment.from) / Scalar<V>(2);
    return {{segment.from + half, unit(half, axis<V>(0))}, V(magnitude(half), 0), segment.radius};
}

// The distance from a box to a point, and the unit direction. It is negative inside.
template <Vector2 V>
Separation<V> separation(const RoundedBox<V>& box, V point) {
    const V local = box.frame.local(point - box.frame.position);
    const V outside = glm::abs(local) - box.half_size;
    const V side(local.x < 0 ? -1 : 1, local.y < 0 ? -1 : 1);
    if (outside.x > 0 && outside.y > 0)
        return {magnitude(outside) - box.radius, box.frame.global(unit(outside) * side)};
    return {greater(outside.x, outside.y) - box.radius,
            box.frame.global(outside.x > outside.y ? V(side.x, 0) : V(0, side.y))};
}

// Between two boxes that face each other by their corners, it is less than the distance.
template <Vector2 V>
Separation<V> separation(const RoundedBox<V>& from, const RoundedBox<V>& to) {
    if (to.half_size == V(0)) {
        const auto [gap, normal] = separation(from, to.frame.position);
        return {gap - to.radius, normal};
    }
    if (from.half_size == V(0)) {
        const auto [gap, normal] = separation(to, from.frame.position);
        return {gap - from.radius, -normal};
    }
    const auto [gap, normal] = separation_of_boxes(to.frame.position - from.frame.position, from.frame.facing,
                                                   from.half_size, to.frame.facing, to.half_size);
    return {gap - from.radius - to.radius, normal};
}

template <Vector2 V>
bool are_within(const RoundedBox<V>& a, const RoundedBox<V>& b, Scalar<V> gap = 0) {
    return squared(b.frame.position - a.frame.position) < square(a.reach() + b.reach() + greater(gap, 0)) &&
           separation(a, b).gap < gap;
}

}  // namespace steer::detail::inline STEER_ISA
