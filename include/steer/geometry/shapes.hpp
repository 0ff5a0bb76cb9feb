#pragma once

// The shapes of obstacles. Each answers two queries, `nearest` and `bounds`, and casts are built on those.

#include <array>
#include <cstddef>
#include <type_traits>
#include <variant>
#include <vector>

#include <steer/core/box.hpp>
#include <steer/core/handle.hpp>
#include <steer/core/vector.hpp>
#include <steer/geometry/detail/shape_math.hpp>

namespace steer {

/// A solid ball, or in 2D a disc.
template <Vector V>
struct Sphere {
    V center{0};           ///< The position of its middle.
    Scalar<V> radius = 0;  ///< A distance. With 0 the sphere is a point.
};

/// A solid disc: the 2D name of `Sphere`.
template <Vector2 V>
using Circle = Sphere<V>;

/// A solid box at any rotation.
template <Vector V>
struct OrientedBox {
    V center{0};            ///< The position of its middle.
    V half_size{0};         ///< The distance from the center to a face, along each of the box's own axes.
    V facing = axis<V>(0);  ///< The direction of the box's own x axis, of any length.
    V up = axis<V>(1);      ///< In 3D, the direction that the box's own y axis is nearest to. 2D ignores it.
};

/// A line segment, which in 2D is a thin wall. With a radius it is a capsule.
template <Vector V>
struct Segment {
    V from{0};             ///< The position where it starts.
    V to{0};               ///< The position where it ends.
    Scalar<V> radius = 0;  ///< The distance around the line that is solid.
};

/// A solid 2D polygon, convex or not. It must not cross itself. A query on it tests every edge, but an
/// `Obstacles` set indexes the edges of a big one.
template <Vector2 V>
struct Polygon {
    std::vector<V> points{};  ///< The corners, in either winding. The last one joins the first.
};

/// A half-space: everything behind the normal is solid.
template <Vector V>
struct Plane {
    V point{0};             ///< Any position on the surface.
    V normal = axis<V>(1);  ///< The direction out of the solid side, of any length but zero.
};

namespace detail::inline STEER_ISA {

template <Real T>
struct HitHint {
    T sphere_radius = 0;  // from a cast at a sphere that stands still, its radius
};

// The variant behind `Shape`, which has polygons only in 2D.
template <Vector V>
struct ShapesOf {
    using Variant = std::variant<Sphere<V>, Box<V>, OrientedBox<V>, Segment<V>, Plane<V>>;
};

template <Vector2 V>
struct ShapesOf<V> {
    using Variant = std::variant<Sphere<V>, Box<V>, OrientedBox<V>, Segment<V>, Plane<V>, Polygon<V>>;
};

}  // namespace detail::inline STEER_ISA

/// A std::variant of all the shapes: `Sphere`, `Box`, `OrientedBox`, `Segment`, `Plane` and, in 2D,
/// `Polygon`.
template <Vector V>
using Shape = typename detail::ShapesOf<V>::Variant;

/// A place on an obstacle's surface, as `cast` and `nearest` find it.
template <Vector V>
struct Hit {
    V point{0};   ///< The position on the surface.
    V normal{0};  ///< The unit vector out of the obstacle there.
    /// From `cast`, how far the sweep went. From `nearest`, the distance to the surface, negative inside.
    Scalar<V> distance = 0;
    ObstacleHandle obstacle{};  ///< The obstacle, in a query on an `Obstacles` set. Otherwise it is empty.
    V velocity{0};              ///< The velocity of the obstacle, if it has been given one.
    detail::HitHint<Scalar<V>> hint{};  ///< For the library's own use. Leave it alone.
};

/// The place on the surface of the sphere that is nearest to the point. Its distance is negative inside.
template <Vector V>
STEER_PER_ISA Hit<V> nearest(const Sphere<V>& sphere, Exactly<V> point) {
    return detail::around(sphere.center, sphere.radius, point - sphere.center, axis<V>(0));
}

/// The place on the surface of the segment or capsule that is nearest to the point. Its distance is negative
/// inside.
template <Vector V>
STEER_PER_ISA Hit<V> nearest(const Segment<V>& segment, Exactly<V> point) {
    const V span = segment.to - segment.from;
    const V direction = unit(span, axis<V>(0));
    const auto along = detail::share_along<V>(segment.from, segment.to, point);
    const V core = along == 1 ? segment.to : segment.from + span * along;
    if (along == 0 || along == 1)
        return detail::around(core, segment.radius, point - core, perpendicular(direction));
    // Between the ends, the normal is kept at right angles to the segment however small the distance.
    const V offset = point - segment.from - span * along;
    const V normal = detail::side_toward(offset, direction);
    const auto distance = std::abs(detail::dot(offset, normal));
    return {core + normal * segment.radius, normal, distance - segment.radius};
}

/// The place on the surface of the plane that is nearest to the point. Its distance is negative behind the
/// plane.
template <Vector V>
STEER_PER_ISA Hit<V> nearest(const Plane<V>& plane, Exactly<V> point) {
    const V normal = unit(plane.normal, axis<V>(1));
    const auto distance = detail::dot(point - plane.point, normal);
    return {point - normal * distance, normal, distance};
}

/// The place on the surface of the box that is nearest to the point. Its distance is negative inside.
template <Vector V>
STEER_PER_ISA Hit<V> nearest(const Box<V>& box, Exactly<V> point) {
    const V surface = glm::clamp(point, box.min, box.max);
    if (surface != point) return detail::around(surface, 0, point - surface, V(0));
    // From inside, the nearest face is the one with the greatest signed distance.
    Hit<V> face{.distance = -unlimited<Scalar<V>>};
    for (glm::length_t i = 0; i < V::length(); ++i) {
        const auto below = box.min[i] - point[i];
        const auto above = point[i] - box.max[i];
        if (detail::greater(above, below) <= face.distance) continue;
        face.distance = detail::greater(above, below);
        const V direction = axis<V>(static_cast<int>(i));
        face.normal = above >= below ? direction : -direction;
    }
    face.point = point - face.normal * face.distance;
    return face;
}

/// The place on the surface of the oriented box that is nearest to the point. Its distance is negative
/// inside.
template <Vector V>
STEER_PER_ISA Hit<V> nearest(const OrientedBox<V>& box, Exactly<V> point) {
    const auto axes = detail::axes(box);
    V local(0);
    for (glm::length_t i = 0; const V& box_axis : axes)
        local[i++] = detail::dot(point - box.center, box_axis);
    const Hit<V> hit = nearest(Box<V>{-box.half_size, box.half_size}, local);
    V normal(0);
    for (glm::length_t i = 0; const V& box_axis : axes) normal += box_axis * hit.normal[i++];
    return {point - normal * hit.distance, normal, hit.distance};
}

/// The place on the surface of the polygon that is nearest to the point. Its distance is negative inside.
template <Vector2 V>
STEER_PER_ISA Hit<V> nearest(const Polygon<V>& polygon, Exactly<V> point) {
    Hit<V> best{.distance = unlimited<Scalar<V>>};
    Segment<V> best_side;
    for (std::size_t i = 0; i < polygon.points.size(); ++i) {
        const Segment<V> side = detail::edge(polygon, i);
        const Hit<V> hit = nearest(side, point);
        // An edge of no length has no outward normal, so it loses ties.
        if (hit.distance < best.distance || (hit.distance == best.distance && side.from != side.to)) {
            best = hit;
            best_side = side;
        }
    }
    // On the outline itself, only the winding tells which way is out.
    if (detail::is_on_side(best_side, best.distance))
        return {best.point, detail::outward(best_side, detail::winding(polygon)), 0};
    return detail::encloses<V>(polygon, point) ? Hit<V>{best.point, -best.normal, -best.distance} : best;
}

/// The place nearest to the point on the surface of whichever shape a `Shape` holds.
template <Vector V, class... Others>
STEER_PER_ISA Hit<V> nearest(const std::variant<Sphere<V>, Others...>& shape, Exactly<V> point) {
    return std::visit([&](const auto& one) { return nearest(one, point); }, shape);
}

/// The box itself, so that a box serves as a shape.
template <Vector V>
STEER_PER_ISA Box<V> bounds(const Box<V>& box) {
    return box;
}

/// The smallest axis-aligned box around the sphere.
template <Vector V>
STEER_PER_ISA Box<V> bounds(const Sphere<V>& sphere) {
    return expanded(Box<V>{sphere.center, sphere.center}, sphere.radius);
}

/// The smallest axis-aligned box around the segment or capsule.
template <Vector V>
STEER_PER_ISA Box<V> bounds(const Segment<V>& segment) {
    return merged(bounds(Sphere<V>{segment.from, segment.radius}),
                  bounds(Sphere<V>{segment.to, segment.radius}));
}

/// The smallest axis-aligned box around the oriented box.
template <Vector V>
STEER_PER_ISA Box<V> bounds(const OrientedBox<V>& box) {
    V extent(0);
    for (glm::length_t i = 0; const V& box_axis : detail::axes(box))
        extent += glm::abs(box_axis) * box.half_size[i++];
    return {box.center - extent, box.center + extent};
}

/// The smallest axis-aligned box around the polygon.
template <Vector2 V>
STEER_PER_ISA Box<V> bounds(const Polygon<V>& polygon) {
    Box<V> box{V(unlimited<Scalar<V>>), V(-unlimited<Scalar<V>>)};
    for (const V& point : polygon.points) box = merged(box, {point, point});
    return box;
}

/// An unlimited box, since a plane has no bounds.
template <Vector V>
STEER_PER_ISA Box<V> bounds(const Plane<V>& /*plane*/) {
    return {V(-unlimited<Scalar<V>>), V(unlimited<Scalar<V>>)};
}

/// The axis-aligned box around whichever shape a `Shape` holds.
template <Vector V, class... Others>
STEER_PER_ISA Box<V> bounds(const std::variant<Sphere<V>, Others...>& shape) {
    return std::visit([](const auto& one) { return bounds(one); }, shape);
}

}  // namespace steer
