#pragma once

// Gaps and overlaps between a 2D oriented box, such as a car's body, and every shape. Two boxes are tested by
// the separating axis theorem, and the other shapes with corners are reduced to that test.

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <variant>

#include <steer/geometry/cast.hpp>

namespace steer {

/// The four corners of the box, in counterclockwise order.
template <Vector2 V>
std::array<V, 4> corners(const OrientedBox<V>& box) {
    const auto [x, y] = detail::axes(box);
    const V ahead = x * box.half_size.x;
    const V aside = y * box.half_size.y;
    return {box.center + ahead + aside, box.center - ahead + aside, box.center - ahead - aside,
            box.center + ahead - aside};
}

namespace detail::inline STEER_ISA {

// How far the box reaches from its center along a unit direction.
template <Vector2 V>
Scalar<V> extent(const OrientedBox<V>& box, V direction) {
    const auto [x, y] = axes(box);
    return std::abs(detail::dot(x, direction)) * box.half_size.x +
           std::abs(detail::dot(y, direction)) * box.half_size.y;
}

// The gap between two things, and the unit direction across it from the first to the second.
template <Vector V>
struct Separation {
    Scalar<V> gap;
    V normal;
};

// Of the four face normals, the one along which two boxes lie farthest apart. The offset is between their
// centers, and their facings must be of unit length.
template <Vector2 V>
Separation<V> separation_of_boxes(V offset, V facing, V half_size, V other_facing, V other_half_size) {
    const auto cos = std::abs(detail::dot(facing, other_facing));
    const auto sin = std::abs(wedge(facing, other_facing));
    Separation<V> best{-unlimited<Scalar<V>>, facing};
    const auto try_box = [&](V ahead, V own, V other) {
        const auto try_normal = [&](V normal, Scalar<V> extents) {
            const auto along = detail::dot(offset, normal);
            if (std::abs(along) - extents > best.gap)
                best = {std::abs(along) - extents, along < 0 ? -normal : normal};
        };
        try_normal(ahead, own.x + cos * other.x + sin * other.y);
        try_normal(perpendicular(ahead), own.y + sin * other.x + cos * other.y);
    };
    try_box(facing, half_size, other_half_size);
    try_box(other_facing, other_half_size, half_size);
    return best;
}

// The same as a hit on the other box, which has no point.
template <Vector2 V>
Hit<V> separating_axis(const OrientedBox<V>& box, const OrientedBox<V>& other) {
    const auto [gap, normal] = separation_of_boxes(box.center - other.center, axes(other)[0], other.half_size,
                                                   axes(box)[0], box.half_size);
    return {.normal = normal, .distance = gap};
}

// The place on the shape that is nearest to any corner of the box.
template <Vector2 V, ShapeOf<V> S>
Hit<V> nearest_to_corners(const OrientedBox<V>& box, const S& shape) {
    std::optional<Hit<V>> best;
    for (const V& corner : corners(box)) keep_nearer(best, nearest(shape, corner));
    return best.value_or(Hit<V>{});
}

}  // namespace detail::inline STEER_ISA

/// The place on the circle that is nearest to the box. In overlap its distance is negative, and moving the
/// box that far along the normal frees it.
template <Vector2 V>
Hit<V> gap_between(const OrientedBox<V>& box, const Sphere<V>& circle) {
    const Hit<V> hit = nearest(box, circle.center);
    return {circle.center - hit.normal * circle.radius, -hit.normal, hit.distance - circle.radius};
}

/// The place on the plane that is nearest to the box. In overlap its distance is negative, and moving the box
/// that far along the normal frees it.
template <Vector2 V>
Hit<V> gap_between(const OrientedBox<V>& box, const Plane<V>& plane) {
    return detail::nearest_to_corners(box, plane);
}

/// The place on the other oriented box that is nearest to the box. In overlap its distance is negative, and
/// moving the box that far along the normal frees it.
template <Vector2 V>
Hit<V> gap_between(const OrientedBox<V>& box, const OrientedBox<V>& other) {
    // Boxes that are apart are nearest at a corner of one of them.
    Hit<V> best = detail::nearest_to_corners(box, other);
    for (const V& corner : corners(other)) {
        const Hit<V> hit = gap_between(box, Sphere<V>{corner});
        if (hit.distance < best.distance) best = hit;
    }
    const Hit<V> across = detail::separating_axis(box, other);
    const bool apart = across.distance > 0 && best.distance > 0;
    return apart ? best : Hit<V>{best.point, across.normal, across.distance};
}

/// The place on the axis-aligned box that is nearest to the box. In overlap its distance is negative, and
/// moving the box that far along the normal frees it.
template <Vector2 V>
Hit<V> gap_between(const OrientedBox<V>& box, const Box<V>& other) {
    return gap_between(box, OrientedBox<V>{center(other), other.max - center(other)});
}

/// The place on the segment or capsule that is nearest to the box. In overlap its distance is negative, and
/// moving the box that far along the normal frees it.
template <Vector2 V>
Hit<V> gap_between(const OrientedBox<V>& box, const Segment<V>& segment) {
    // The segment is an oriented box of no width, grown by the radius.
    const V half = (segment.to - segment.from) / Scalar<V>(2);
    const Hit<V> hit = gap_between(box, OrientedBox<V>{segment.from + half, V(magnitude(half), 0), half});
    return {hit.point + hit.normal * segment.radius, hit.normal, hit.distance - segment.radius};
}

/// The place on the polygon that is nearest to the box. In overlap its distance is negative, and moving the
/// box that far along the normal frees it from one edge.
template <Vector2 V>
Hit<V> gap_between(const OrientedBox<V>& box, const Polygon<V>& polygon) {
    if (detail::encloses(polygon, box.center)) {
        const Hit<V> way_out = nearest(polygon, box.center);
        return {way_out.point, way_out.normal, way_out.distance - detail::extent(box, way_out.normal)};
    }
    Hit<V> best{.distance = unlimited<Scalar<V>>};
    for (std::size_t i = 0; i < polygon.points.size(); ++i) {
        const Hit<V> hit = gap_between(box, detail::edge(polygon, i));
        if (hit.distance < best.distance) best = hit;
    }
    return best;
}

/// The place nearest to the box on whichever shape a `Shape` holds. In overlap its distance is negative.
template <Vector2 V, class... Others>
Hit<V> gap_between(const OrientedBox<V>& box, const std::variant<Sphere<V>, Others...>& shape) {
    return std::visit([&](const auto& one) { return gap_between(box, one); }, shape);
}

/// Whether the box overlaps the shape. Touching is not overlapping.
template <Vector2 V, ShapeOf<V> S>
bool overlaps(const OrientedBox<V>& box, const S& shape) {
    return gap_between(box, shape).distance < 0;
}

/// Whether two oriented boxes overlap. Touching is not overlapping. This is faster than `gap_between`.
template <Vector2 V>
bool overlaps(const OrientedBox<V>& box, const OrientedBox<V>& other) {
    return detail::separating_axis(box, other).distance < 0;
}

}  // namespace steer
