#pragma once

// The small pieces of geometry that the queries on shapes share.

#include <array>
#include <cstddef>
#include <optional>

#include <steer/core/vector.hpp>

namespace steer {

// geometry/shapes.hpp defines these, and includes this header for its queries.

template <Vector V>
struct OrientedBox;
template <Vector V>
struct Segment;
template <Vector2 V>
struct Polygon;
template <Vector V>
struct Hit;

namespace detail::inline STEER_ISA {

// How far along the segment from `from` to `to` its nearest place to the point lies, from 0 to 1.
template <Vector V>
Scalar<V> share_along(V from, V to, V point) {
    return share(detail::dot(point - from, to - from), squared(to - from));
}

// The nearest place on a sphere around `core`, for a query at `offset` from it. `fallback` is the normal if
// the offset is zero.
template <Vector V>
Hit<V> around(V core, Scalar<V> radius, V offset, V fallback) {
    const V normal = unit(offset, fallback);
    return {core + normal * radius, normal, magnitude(offset) - radius};
}

// The box's own axes, as unit vectors at right angles.
template <Vector V>
std::array<V, static_cast<std::size_t>(dimensions<V>)> axes(const OrientedBox<V>& box) {
    const V x = unit(box.facing, axis<V>(0));
    if constexpr (Vector2<V>) {
        return {x, perpendicular(x)};
    } else {
        const V y = side_toward(box.up, x);
        return {x, y, glm::cross(x, y)};
    }
}

// The edge from the corner at `index` to the next corner.
template <Vector2 V>
Segment<V> edge(const Polygon<V>& polygon, std::size_t index) {
    return {polygon.points[index], polygon.points[index + 1 == polygon.points.size() ? 0 : index + 1]};
}

// 1 if the corners run counterclockwise and -1 if not, by the shoelace formula.
template <Vector2 V>
Scalar<V> winding(const Polygon<V>& polygon) {
    Scalar<V> twice_area = 0;
    for (std::size_t i = 0; i < polygon.points.size(); ++i) {
        const Segment<V> side = edge(polygon, i);
        twice_area += wedge(side.from - polygon.points[0], side.to - side.from);
    }
    return twice_area < 0 ? -1 : 1;
}

// The unit normal of an edge that points out of its polygon.
template <Vector2 V>
V outward(const Segment<V>& side, Scalar<V> winding) {
    return perpendicular(unit(side.from - side.to, axis<V>(0))) * winding;
}

// Whether a point at this distance from an edge is on it, as far as rounding error can tell.
template <Vector2 V>
bool is_on_side(const Segment<V>& side, Scalar<V> distance) {
    return distance <= resolution(side.from) + resolution(side.to);
}

// Whether a ray from the point toward +x crosses the edge. A corner on the ray counts as below it.
template <Vector2 V>
bool crosses_ray(const Segment<V>& side, V point) {
    const bool ends_above = side.to.y > point.y;
    const bool starts_above = side.from.y > point.y;
    if (starts_above == ends_above) return false;
    const bool point_on_left = wedge(side.to - side.from, point - side.from) > 0;
    return point_on_left == ends_above;
}

// The even-odd rule: the point is inside if a ray from it toward +x crosses an odd number of edges.
template <Vector2 V>
bool encloses(const Polygon<V>& polygon, V point) {
    bool inside = false;
    for (std::size_t i = 0; i < polygon.points.size(); ++i) {
        if (crosses_ray(edge(polygon, i), point)) inside = !inside;
    }
    return inside;
}

// Replaces `best` with `hit` if that is nearer.
template <Vector V>
void keep_nearer(std::optional<Hit<V>>& best, const Given<std::optional<Hit<V>>>& hit) {
    if (hit && (!best || hit->distance < best->distance)) best = hit;
}

}  // namespace detail::inline STEER_ISA
}  // namespace steer
