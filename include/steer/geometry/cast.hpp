#pragma once

// Ray casts and swept circles or spheres, against one shape or any range of shapes, by conservative
// advancement: van den Bergen, "Ray Casting against General Convex Objects with Application to Continuous
// Collision Detection" (2004). Here that is Newton's method on the shape's signed distance, so one routine
// serves every convex shape, in 2D and 3D. A polygon is cast edge by edge, and a sphere has a closed form.

#include <cmath>
#include <concepts>
#include <optional>
#include <span>

#include <steer/geometry/shapes.hpp>

namespace steer {

/// The straight move of a circle or sphere of `radius`, from `from` to `to`. With no radius it is a ray.
template <Vector V>
using Sweep = Segment<V>;

/// One shape in the space of V: a type for which `bounds` gives a box. Queries also call `nearest` on it.
template <class S, class V>
concept ShapeOf = requires(const S& shape, V point) {
    { bounds(shape) } -> std::same_as<Box<V>>;
};

/// A range of shapes, such as a std::vector or an array. A query tests every shape in it.
template <class R, class V>
concept ShapeRange = requires(const R& shapes) {
    { *std::begin(shapes) } -> ShapeOf<V>;
};

namespace detail::inline STEER_ISA {

// The rounding error of distances to a shape with these bounds. It is taken as zero for a plane.
template <Vector V>
Scalar<V> resolution(const Box<V>& box) {
    return is_bounded(box) ? resolution(box.min) + resolution(box.max) : 0;
}

// Each step moves the body up to the plane that touches the shape at its nearest point. A convex shape lies
// wholly behind that plane, so no step goes too far.
template <Vector V, ShapeOf<V> S>
std::optional<Hit<V>> cast_convex(const S& shape, const Sweep<V>& sweep) {
    using T = Scalar<V>;
    constexpr int max_steps = 64;            // A graze is the slowest case, and gains about one bit a step.
    constexpr T same_side_cosine = T(0.99);  // Normals within 8 degrees come from the same side.
    const V direction = unit(sweep.to - sweep.from);
    const T length = magnitude(sweep.to - sweep.from);
    Hit<V> hit = nearest(shape, sweep.from);
    T traveled = 0;
    for (int step = 0; step < max_steps; ++step) {
        const T closing_rate = -detail::dot(hit.normal, direction);
        const T gap = hit.distance - sweep.radius;
        if (!(closing_rate > 0) || gap > closing_rate * (length - traveled)) return std::nullopt;
        if (gap <= 0) break;
        traveled += gap / closing_rate;
        const V point = sweep.from + direction * traveled;
        const Hit<V> next = nearest(shape, point);
        T tolerance = resolution(point) + resolution(sweep.from) + resolution(V(hit.distance + sweep.radius));
        // A long, thin shape's own rounding error can put the step on its far side.
        if (detail::dot(next.normal, hit.normal) < 0) tolerance += resolution(bounds(shape));
        if (next.distance - sweep.radius > tolerance) {
            hit = next;
            continue;
        }
        // On a thin shape, the normal where a ray lands may point to either side, so the last step's normal
        // is kept. A body much wider than the rounding error stays clearly on its own side.
        const bool same_side = detail::dot(next.normal, hit.normal) > same_side_cosine;
        const bool wide_body = sweep.radius > 8 * tolerance;
        hit = {next.point, same_side || wide_body ? next.normal : hit.normal};
        break;
    }
    hit.distance = traveled;
    return hit;
}

template <Vector V>
std::optional<Hit<V>> cast_sphere(const Sphere<V>& sphere, const Sweep<V>& sweep) {
    using T = Scalar<V>;
    const V direction = unit(sweep.to - sweep.from);
    const T reach = sphere.radius + sweep.radius;
    const T along = detail::dot(sphere.center - sweep.from, direction);
    const V aside = sphere.center - sweep.from - direction * along;
    if (!(along > 0) || squared(aside) > square(reach)) return std::nullopt;
    // This ratio cannot overflow, where the squares could.
    const T miss = share(magnitude(aside), reach);
    const T before_center = lesser(reach * std::sqrt((1 - miss) * (1 + miss)), along);
    if (magnitude(aside) > reach || along - before_center > magnitude(sweep.to - sweep.from))
        return std::nullopt;
    const V normal = unit(-aside - direction * before_center, -direction);
    return Hit<V>{.point = sphere.center + normal * sphere.radius,
                  .normal = normal,
                  .distance = along - before_center,
                  .hint = {sphere.radius}};
}

// A quick test of whether a shape is farther than `reach` from a point. It is false if that takes long to
// tell.
template <Vector V, ShapeOf<V> S>
bool is_out_of_reach(const S& shape, V point, Scalar<V> reach) {
    if constexpr (std::same_as<S, Sphere<V>>) {
        constexpr auto slack = Scalar<V>(1.001);  // for rounding
        return squared(point - shape.center) > square(shape.radius + reach) * slack;
    } else {
        return false;
    }
}

// For a sweep along `span` that starts inside a polygon: whether its hit on an edge leads back in. `out` is
// the edge's outward normal.
template <Vector2 V>
bool enters_again(const Hit<V>& hit, V out, V span) {
    const bool leaves = detail::dot(out, span) >= 0 || detail::dot(out, hit.normal) <= 0;
    return hit.distance != 0 && !leaves;
}

}  // namespace detail::inline STEER_ISA

/// The first place where the sweep runs into a convex shape, or nullopt. A sweep that starts in overlap hits
/// at distance 0 if it heads deeper, and does not hit if it heads out.
template <Vector V, ShapeOf<V> S>
STEER_PER_ISA std::optional<Hit<V>> cast(const S& shape, const Sweep<V>& sweep) {
    if constexpr (std::same_as<S, Sphere<V>>) {
        return detail::cast_sphere(shape, sweep);
    } else {
        return detail::cast_convex(shape, sweep);
    }
}

/// The first place where the sweep runs into a polygon, or nullopt. A sweep that heads out of the polygon may
/// still hit another part of it.
template <Vector2 V>
STEER_PER_ISA std::optional<Hit<V>> cast(const Polygon<V>& polygon, const Sweep<V>& sweep) {
    const V span = sweep.to - sweep.from;
    const Hit<V> start = nearest(polygon, sweep.from);
    const bool inside = start.distance <= 0;
    if (inside && detail::dot(start.normal, span) < 0) return Hit<V>{start.point, start.normal, 0};
    // A sweep that starts inside hits only the edges through which it would enter the polygon again.
    const Scalar<V> winding = inside ? detail::winding(polygon) : 0;
    std::optional<Hit<V>> first;
    for (std::size_t i = 0; i < polygon.points.size(); ++i) {
        const Segment<V> side = detail::edge(polygon, i);
        const auto hit = cast(side, sweep);
        if (!hit || (inside && !detail::enters_again(*hit, detail::outward(side, winding), span))) continue;
        detail::keep_nearer(first, hit);
    }
    return first;
}

/// The first place where the sweep runs into whichever shape a `Shape` holds, or nullopt.
template <Vector V, class... Others>
STEER_PER_ISA std::optional<Hit<V>> cast(const std::variant<Sphere<V>, Others...>& shape,
                                         const Sweep<V>& sweep) {
    return std::visit([&](const auto& one) { return cast(one, sweep); }, shape);
}

/// The first place where the sweep runs into any shape of a range, or nullopt.
template <Vector V, ShapeRange<V> Shapes>
STEER_PER_ISA std::optional<Hit<V>> cast(const Shapes& shapes, const Sweep<V>& sweep) {
    std::optional<Hit<V>> first;
    const V half = (sweep.to - sweep.from) / Scalar<V>(2);
    const V middle = sweep.from + half;
    const auto reach = magnitude(half) + sweep.radius + detail::resolution(middle);
    for (const auto& shape : shapes) {
        if (!detail::is_out_of_reach(shape, middle, reach)) detail::keep_nearer(first, cast(shape, sweep));
    }
    return first;
}

/// The nearest surface of any shape of a range, or nullopt if none is within the distance `reach`. From
/// inside several shapes, it is that of the shape which the point is deepest in.
template <Vector V, ShapeRange<V> Shapes>
STEER_PER_ISA std::optional<Hit<V>> nearest(const Shapes& shapes, V point,
                                            Scalar<V> reach = unlimited<Scalar<V>>) {
    std::optional<Hit<V>> best;
    for (const auto& shape : shapes) {
        if (!detail::is_out_of_reach(shape, point, reach)) detail::keep_nearer(best, nearest(shape, point));
    }
    return best && best->distance <= reach ? best : std::nullopt;
}

/// What the avoiding behaviors take: an `Obstacles` set, a range of shapes, or a type of your own with
/// `cast(world, sweep)` and `nearest(world, point, reach)` in its namespace.
template <class O, class V>
concept ObstaclesOf = requires(const O& obstacles, Sweep<V> sweep, V point, Scalar<V> reach) {
    { cast(obstacles, sweep) } -> std::same_as<std::optional<Hit<V>>>;
    { nearest(obstacles, point, reach) } -> std::same_as<std::optional<Hit<V>>>;
};

}  // namespace steer
