#pragma once

// A crowd walks in 2D and flies in 3D. This has the few things that let one pass serve both.

#include <type_traits>

#include <steer/agent/on_ground.hpp>

namespace steer::detail::inline STEER_ISA {

// Stands for a member that crowds of the other dimension have.
struct NotInThisDimension {
    static void visit_fields(auto& /*self*/, const auto& visit) { visit(); }
};

template <Vector V, class Member>
using OnlyIn2D = std::conditional_t<Vector2<V>, Member, NotInThisDimension>;

template <Vector V, class Member>
using OnlyIn3D = std::conditional_t<Vector3<V>, Member, NotInThisDimension>;

// Space has no left and right. So fliers take their sides as seen along this unit vector, and their streams
// and roundabouts form around it. It is oblique, since games often fly along an axis.
template <Vector3 V>
V pole() {
    using T = Scalar<V>;
    return V(T(2) / 15, T(14) / 15, T(5) / 15);
}

// The unit vector to the left of a unit direction. In space, that is the side on which `toward` lies.
template <Vector V>
V left_of(V ahead, V toward) {
    if constexpr (Vector2<V>) {
        return perpendicular(ahead);
    } else {
        return ahead == V(0) ? V(0) : side_toward(toward, ahead);
    }
}

// How far an offset lies to that side.
template <Vector V>
Scalar<V> aside_of(V ahead, V offset) {
    if constexpr (Vector2<V>) {
        return wedge(ahead, offset);
    } else {
        return magnitude(lateral(offset, ahead));
    }
}

}  // namespace steer::detail::inline STEER_ISA
