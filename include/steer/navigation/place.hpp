#pragma once

// Places on ground that may have floors, and the links between them.

#include <cmath>

#include <steer/core/handle.hpp>
#include <steer/core/vector.hpp>

namespace steer {

namespace detail {
struct LinkTag;
}  // namespace detail

/// Names a link of a `NavMesh`. Once the link is removed, the handle is stale and is refused.
using LinkHandle = detail::Handle<detail::LinkTag>;

/// A point on the ground, and an elevation that says which floor it is on. On flat ground, pass just the
/// point.
template <Vector V>
struct Place {
    V point{0};               ///< The position. On a mesh, it is as seen from above.
    Scalar<V> elevation = 0;  ///< The position along the up axis. The nearest floor is meant.

    /// The origin.
    Place() = default;
    /// A point at an elevation.
    Place(V on_ground, Scalar<V> up = 0) : point(on_ground), elevation(up) {}
    /// A 3D position is no point on the ground. Use `NavMesh::to_place`.
    template <Vector3 Position>
    requires Vector2<V> Place(Position, Scalar<V> = 0)
    = delete;
    /// The point (x, y) on flat ground.
    Place(Scalar<V> x, Scalar<V> y) requires Vector2<V> : point(x, y) {}

    /// Whether both the points and the elevations are equal.
    bool operator==(const Place&) const = default;
};

/// Whether the point and the elevation are finite.
template <Vector V>
STEER_PER_ISA bool is_finite(const Place<V>& place) {
    return is_finite(place.point) && is_finite(place.elevation);
}

namespace detail::inline STEER_ISA {

// The distance on the ground, plus that along the up axis.
template <Vector V>
Scalar<V> separation_of(const Place<V>& a, const Place<V>& b) {
    return magnitude(a.point - b.point) + std::abs(a.elevation - b.elevation);
}

template <Vector V>
Scalar<V> distance_in_space(const Place<V>& a, const Place<V>& b) {
    return magnitude(glm::vec<2, Scalar<V>>(magnitude(a.point - b.point), a.elevation - b.elevation));
}

}  // namespace detail::inline STEER_ISA

}  // namespace steer
