#pragma once

// Casts against one shape, and the same queries over any range of shapes.

#include <concepts>
#include <optional>
#include <span>

#include <steer/geometry/shapes.hpp>

namespace steer {

// The sweep of a round body from one point to another. With no radius it is a ray.
template <Vector V>
using Sweep = Segment<V>;

template <class S, class V>
concept ShapeOf = requires(const S& shape, V point) {
    { bounds(shape) } -> std::same_as<Box<V>>;
};

template <class R, class V>
concept ShapeRange = requires(const R& shapes) {
    { *std::begin(shapes) } -> ShapeOf<V>;
};

namespace detail {

// Distances to the shape are no more exact than this.
template <Vector V>
Scalar<V> resolution(const Box<V>& box) {
    return is_finite(box.max - box.min) ? resolution(box.min) + resolution(box.max) : 0;
}

// Newton's method on the distance. To a convex shape that is convex along the sweep, so no step goes too far.
template <Vector V, ShapeOf<V> S>
std::optional<Hit<V>> cast_convex(const S& shape, const Sweep<V>& sweep) {
    using T = Scalar<V>;
    const V direction = unit(sweep.to - sweep.from);
    const T length = magnitude(sweep.to - sweep.from);
    Hit<V> hit = nearest(shape, sweep.from);
    T traveled = 0;
    for (int step = 0; step < 64; ++step) {
        const T closing = -detail::dot(hit.normal, direction);
        const T gap = hit.distance - sweep.radius;
        if (!(closing > 0) || gap > closing * (length - traveled)) return std::nullopt;
        if (gap <= 0) break;
        traveled += gap / closing;
        const V point = sweep.from + direction * traveled;
        const Hit<V> next = nearest(shape, point);
        T noise = resolution(point) + resolution(sweep.from) + resolution(V(hit.distance + sweep.radius));
        // A long, thin shape's own rounding error can put the step on its far side.
        if (detail::dot(next.normal, hit.normal) < 0) noise += resolution(bounds(shape));
        if (next.distance - sweep.radius > noise) {
            hit = next;
            continue;
        }
        // A ray that has landed on a thin shape no longer knows which side it came from.
        const bool same_side = detail::dot(next.normal, hit.normal) > T(0.99);
        hit = {next.point, same_side || sweep.radius > 8 * noise ? next.normal : hit.normal};
        break;
    }
    hit.distance = traveled;
    return hit;
}

template <Vector V>
void keep_nearer(std::optional<Hit<V>>& best, const Given<std::optional<Hit<V>>>& hit) {
    if (hit && (!best || hit->distance < best->distance)) best = hit;
}

}  // namespace detail

// The first place where the sweep runs into the shape. One that starts in overlap hits at distance 0 if it
// heads deeper, and is let go if it heads out.
template <Vector V, ShapeOf<V> S>
std::optional<Hit<V>> cast(const S& shape, const Sweep<V>& sweep) {
    return detail::cast_convex(shape, sweep);
}

template <Vector2 V>
std::optional<Hit<V>> cast(const Polygon<V>& polygon, const Sweep<V>& sweep) {
    const V span = sweep.to - sweep.from;
    const Hit<V> start = nearest(polygon, sweep.from);
    const bool inside = start.distance <= 0;
    if (inside && detail::dot(start.normal, span) < 0) return Hit<V>{start.point, start.normal, 0};
    // On the way out, only the sides that lead back in count.
    const Scalar<V> winding = inside ? detail::winding(polygon) : 0;
    std::optional<Hit<V>> first;
    for (std::size_t i = 0; i < polygon.points.size(); ++i) {
        const Segment<V> side = detail::edge(polygon, i);
        const auto hit = cast(side, sweep);
        if (!hit) continue;
        if (inside) {
            const V out = detail::outward(side, winding);
            if (hit->distance == 0 || detail::dot(out, span) >= 0 || detail::dot(out, hit->normal) <= 0)
                continue;
        }
        detail::keep_nearer(first, hit);
    }
    return first;
}

template <Vector V, class... Others>
std::optional<Hit<V>> cast(const std::variant<Sphere<V>, Others...>& shape, const Sweep<V>& sweep) {
    return std::visit([&](const auto& one) { return cast(one, sweep); }, shape);
}

template <Vector V, ShapeRange<V> Shapes>
std::optional<Hit<V>> cast(const Shapes& shapes, const Sweep<V>& sweep) {
    std::optional<Hit<V>> first;
    for (const auto& shape : shapes) detail::keep_nearer(first, cast(shape, sweep));
    return first;
}

// The nearest surface of any shape, if one is within reach.
template <Vector V, ShapeRange<V> Shapes>
std::optional<Hit<V>> nearest(const Shapes& shapes, V point, Scalar<V> reach = unlimited<Scalar<V>>) {
    std::optional<Hit<V>> best;
    for (const auto& shape : shapes) detail::keep_nearer(best, nearest(shape, point));
    return best && best->distance <= reach ? best : std::nullopt;
}

// What the avoiding behaviors take: an Obstacles set, a range of shapes, or a type of your own for which
// these two functions exist.
template <class O, class V>
concept ObstaclesOf = requires(const O& obstacles, Sweep<V> sweep, V point, Scalar<V> reach) {
    { cast(obstacles, sweep) } -> std::same_as<std::optional<Hit<V>>>;
    { nearest(obstacles, point, reach) } -> std::same_as<std::optional<Hit<V>>>;
};

}  // namespace steer
