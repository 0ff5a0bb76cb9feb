#pragma once

// Obstacle shapes. Each answers two questions, `nearest` and `bounds`; casts are built on those.

#include <array>
#include <cstddef>
#include <type_traits>
#include <variant>
#include <vector>

#include <steer/core/box.hpp>
#include <steer/core/handle.hpp>
#include <steer/core/vector.hpp>

namespace steer {

template <Vector V>
struct Sphere {
    V center{0};
    Scalar<V> radius = 0;
};

template <Vector2 V>
using Circle = Sphere<V>;

template <Vector V>
struct OrientedBox {
    V center{0};
    V half_size{0};
    V facing = axis<V>(0);  // its own x axis
    V up = axis<V>(1);      // its own y axis, in 3D
};

// A thin wall, or with a radius a capsule.
template <Vector V>
struct Segment {
    V from{0};
    V to{0};
    Scalar<V> radius = 0;
};

// Solid, convex or not, in either winding. It closes by itself, and must not cross itself.
template <Vector2 V>
struct Polygon {
    std::vector<V> points{};
};

// Everything behind the normal is solid.
template <Vector V>
struct Plane {
    V point{0};
    V normal = axis<V>(1);
};

namespace detail {

template <Vector V>
struct ShapesOf {
    using Variant = std::variant<Sphere<V>, Box<V>, OrientedBox<V>, Segment<V>, Plane<V>>;
};

template <Vector2 V>
struct ShapesOf<V> {
    using Variant = std::variant<Sphere<V>, Box<V>, OrientedBox<V>, Segment<V>, Plane<V>, Polygon<V>>;
};

}  // namespace detail

// Any one of the shapes.
template <Vector V>
using Shape = typename detail::ShapesOf<V>::Variant;

// A place on an obstacle's surface.
template <Vector V>
struct Hit {
    V point{0};
    V normal{0};                // unit, outward
    Scalar<V> distance = 0;     // along a cast; from `nearest`, to the surface and negative inside
    ObstacleHandle obstacle{};  // set by queries on an Obstacles set
};

namespace detail {

// How far along from-to the nearest point lies, from 0 to 1.
template <Vector V>
Scalar<V> share_along(V from, V to, V point) {
    return share(detail::dot(point - from, to - from), squared(to - from));
}

// The surface at `radius` around a core point.
template <Vector V>
Hit<V> around(V core, Scalar<V> radius, V offset, V fallback) {
    const V normal = unit(offset, fallback);
    return {core + normal * radius, normal, magnitude(offset) - radius};
}

template <Vector V>
std::array<V, dimensions<V>> axes(const OrientedBox<V>& box) {
    const V x = unit(box.facing, axis<V>(0));
    if constexpr (Vector2<V>) {
        return {x, perpendicular(x)};
    } else {
        const V y = side_toward(box.up, x);
        return {x, y, glm::cross(x, y)};
    }
}

template <Vector2 V>
Segment<V> edge(const Polygon<V>& polygon, std::size_t index) {
    return {polygon.points[index], polygon.points[(index + 1) % polygon.points.size()]};
}

// 1 where the points run counterclockwise, else -1.
template <Vector2 V>
Scalar<V> winding(const Polygon<V>& polygon) {
    Scalar<V> area = 0;
    for (std::size_t i = 0; i < polygon.points.size(); ++i) {
        const Segment<V> side = edge(polygon, i);
        area += wedge(side.from - polygon.points[0], side.to - side.from);
    }
    return area < 0 ? -1 : 1;
}

template <Vector2 V>
V outward(const Segment<V>& side, Scalar<V> winding) {
    return perpendicular(unit(side.from - side.to, axis<V>(0))) * winding;
}

// By the even-odd rule.
template <Vector2 V>
bool encloses(const Polygon<V>& polygon, V point) {
    bool inside = false;
    for (std::size_t i = 0; i < polygon.points.size(); ++i) {
        const Segment<V> side = edge(polygon, i);
        const bool rises = side.to.y > point.y;
        if ((side.from.y > point.y) != rises &&
            (wedge(side.to - side.from, point - side.from) > 0) == rises) {
            inside = !inside;
        }
    }
    return inside;
}

}  // namespace detail

template <Vector V>
Hit<V> nearest(const Sphere<V>& sphere, Given<V> point) {
    return detail::around(sphere.center, sphere.radius, point - sphere.center, axis<V>(0));
}

template <Vector V>
Hit<V> nearest(const Segment<V>& segment, Given<V> point) {
    const V span = segment.to - segment.from;
    const V direction = unit(span, axis<V>(0));
    const auto along = detail::share_along(segment.from, segment.to, point);
    const V core = along == 1 ? segment.to : segment.from + span * along;
    if (along == 0 || along == 1)
        return detail::around(core, segment.radius, point - core, perpendicular(direction));
    // Beside it, the normal stays at right angles however small the distance.
    const V offset = point - segment.from - span * along;
    const V normal = detail::side_toward(offset, direction);
    const auto distance = std::abs(detail::dot(offset, normal));
    return {core + normal * segment.radius, normal, distance - segment.radius};
}

template <Vector V>
Hit<V> nearest(const Plane<V>& plane, Given<V> point) {
    const V normal = unit(plane.normal, axis<V>(1));
    const auto distance = detail::dot(point - plane.point, normal);
    return {point - normal * distance, normal, distance};
}

template <Vector V>
Hit<V> nearest(const Box<V>& box, Given<V> point) {
    const V surface = glm::clamp(point, box.min, box.max);
    if (surface != point) return detail::around(surface, 0, point - surface, V(0));
    Hit<V> face{.distance = -unlimited<Scalar<V>>};
    for (int i = 0; i < dimensions<V>; ++i) {
        const auto below = box.min[i] - point[i];
        const auto above = point[i] - box.max[i];
        if (detail::greater(above, below) <= face.distance) continue;
        face.distance = detail::greater(above, below);
        face.normal = above >= below ? axis<V>(i) : -axis<V>(i);
    }
    face.point = point - face.normal * face.distance;
    return face;
}

template <Vector V>
Hit<V> nearest(const OrientedBox<V>& box, Given<V> point) {
    const auto axes = detail::axes(box);
    V local(0);
    for (int i = 0; const V& own : axes) local[i++] = detail::dot(point - box.center, own);
    const Hit<V> hit = nearest(Box<V>{-box.half_size, box.half_size}, local);
    V normal(0);
    for (int i = 0; const V& own : axes) normal += own * hit.normal[i++];
    return {point - normal * hit.distance, normal, hit.distance};
}

template <Vector2 V>
Hit<V> nearest(const Polygon<V>& polygon, Given<V> point) {
    Hit<V> best{.distance = unlimited<Scalar<V>>};
    Segment<V> best_side;
    for (std::size_t i = 0; i < polygon.points.size(); ++i) {
        const Segment<V> side = detail::edge(polygon, i);
        const Hit<V> hit = nearest(side, point);
        // A repeated point has no outward normal, so it loses ties.
        if (hit.distance < best.distance || (hit.distance == best.distance && side.from != side.to)) {
            best = hit;
            best_side = side;
        }
    }
    // On the outline itself, only the winding tells which way is out.
    if (best.distance <= detail::resolution(best_side.from) + detail::resolution(best_side.to))
        return {best.point, detail::outward(best_side, detail::winding(polygon)), 0};
    return detail::encloses(polygon, point) ? Hit<V>{best.point, -best.normal, -best.distance} : best;
}

template <Vector V, class... Others>
Hit<V> nearest(const std::variant<Sphere<V>, Others...>& shape, Given<V> point) {
    return std::visit([&](const auto& one) { return nearest(one, point); }, shape);
}

template <Vector V>
Box<V> bounds(const Box<V>& box) {
    return box;
}

template <Vector V>
Box<V> bounds(const Sphere<V>& sphere) {
    return expanded(Box<V>{sphere.center, sphere.center}, sphere.radius);
}

template <Vector V>
Box<V> bounds(const Segment<V>& segment) {
    return merged(bounds(Sphere<V>{segment.from, segment.radius}),
                  bounds(Sphere<V>{segment.to, segment.radius}));
}

template <Vector V>
Box<V> bounds(const OrientedBox<V>& box) {
    V reach(0);
    for (int i = 0; const V& own : detail::axes(box)) reach += glm::abs(own) * box.half_size[i++];
    return {box.center - reach, box.center + reach};
}

template <Vector2 V>
Box<V> bounds(const Polygon<V>& polygon) {
    Box<V> box{V(unlimited<Scalar<V>>), V(-unlimited<Scalar<V>>)};
    for (const V& point : polygon.points) box = merged(box, {point, point});
    return box;
}

template <Vector V>
Box<V> bounds(const Plane<V>& /*plane*/) {
    return {V(-unlimited<Scalar<V>>), V(unlimited<Scalar<V>>)};
}

template <Vector V, class... Others>
Box<V> bounds(const std::variant<Sphere<V>, Others...>& shape) {
    return std::visit([](const auto& one) { return bounds(one); }, shape);
}

}  // namespace steer
