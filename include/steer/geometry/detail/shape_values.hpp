#pragma once

// What the obstacle set does with every number of a shape: it checks, hashes and moves them.

#include <variant>

#include <steer/core/detail/fingerprint.hpp>
#include <steer/core/detail/lists.hpp>
#include <steer/geometry/shapes.hpp>

namespace steer::detail::inline STEER_ISA {

template <Real T>
bool is_valid_radius(T radius) {
    return steer::is_finite(radius) && radius >= 0;
}

// A sum or a difference is finite only if its terms are, so one test covers them all.
template <Vector V>
struct ShapeValidator {
    bool operator()(const Sphere<V>& sphere) const {
        return is_finite(sphere.center) && is_valid_radius(sphere.radius);
    }
    bool operator()(const Segment<V>& segment) const {
        return is_finite(segment.from - segment.to) && is_valid_radius(segment.radius);
    }
    bool operator()(const Box<V>& box) const { return is_bounded(box) && contains(box, box.min); }
    bool operator()(const Plane<V>& plane) const {
        return is_finite(plane.point + plane.normal) && plane.normal != V(0);
    }
    bool operator()(const OrientedBox<V>& box) const {
        return is_finite(box.center + box.facing + box.up) && (*this)(Box<V>{-box.half_size, box.half_size});
    }
    template <Vector2 Flat>
    bool operator()(const Polygon<Flat>& polygon) const {
        const auto finite = [](Flat point) { return is_finite(point); };
        return !polygon.points.empty() && all_of(polygon.points, finite);
    }
};

// Whether the shape is finite and has no negative size. A plane also needs a normal, and a polygon a point.
template <Vector V>
bool is_valid(const Shape<V>& shape) {
    return std::visit(ShapeValidator<V>{}, shape);
}

template <Vector V>
struct ShapeHasher {
    Fingerprint& hash;

    void operator()(const Sphere<V>& sphere) const { hash.mix(sphere.center, sphere.radius); }
    void operator()(const Segment<V>& segment) const { hash.mix(segment.from, segment.to, segment.radius); }
    void operator()(const Box<V>& box) const { hash.mix(box.min, box.max); }
    void operator()(const Plane<V>& plane) const { hash.mix(plane.point, plane.normal); }
    void operator()(const OrientedBox<V>& box) const {
        hash.mix(box.center, box.half_size, box.facing, box.up);
    }
    template <Vector2 Flat>
    void operator()(const Polygon<Flat>& polygon) const {
        hash.mix(polygon.points.size());
        for (const Flat& point : polygon.points) hash.mix(point);
    }
};

// Mixes the shape's kind and all of its numbers into the fingerprint.
template <Vector V>
void mix_shape(Fingerprint& fingerprint, const Shape<V>& shape) {
    fingerprint.mix(shape.index());
    std::visit(ShapeHasher<V>{fingerprint}, shape);
}

template <Vector V>
struct ShapeMover {
    V offset;

    void operator()(Sphere<V>& sphere) const { sphere.center += offset; }
    void operator()(Segment<V>& segment) const {
        segment = {segment.from + offset, segment.to + offset, segment.radius};
    }
    void operator()(Box<V>& box) const { box = {box.min + offset, box.max + offset}; }
    void operator()(Plane<V>& plane) const { plane.point += offset; }
    void operator()(OrientedBox<V>& box) const { box.center += offset; }
    template <Vector2 Flat>
    void operator()(Polygon<Flat>& polygon) const {
        for (Flat& point : polygon.points) point += offset;
    }
};

template <Vector V>
Shape<V> translated(Shape<V> shape, V offset) {
    std::visit(ShapeMover<V>{offset}, shape);
    return shape;
}

}  // namespace steer::detail::inline STEER_ISA
