#pragma once

// All 2D shapes in one form, for the planners.

#include <algorithm>
#include <variant>
#include <vector>

#include <steer/geometry/shapes.hpp>

namespace steer::detail::inline STEER_ISA {

// Every bounded shape is a polygon, of one point or more, grown by a radius.
template <Vector2 V>
struct RoundedPolygon {
    Polygon<V> core{};
    Scalar<V> radius = 0;
};

// The points run counterclockwise and do not repeat. A plane has none.
template <Vector2 V>
RoundedPolygon<V> rounded_polygon(const Shape<V>& shape) {
    struct Convert {
        RoundedPolygon<V> operator()(const Sphere<V>& s) const { return {{{s.center}}, s.radius}; }
        RoundedPolygon<V> operator()(const Segment<V>& s) const { return {{{s.from, s.to}}, s.radius}; }
        RoundedPolygon<V> operator()(const Plane<V>& /*s*/) const { return {}; }
        RoundedPolygon<V> operator()(const Polygon<V>& s) const { return {s}; }
        RoundedPolygon<V> operator()(const Box<V>& s) const {
            return {{{s.min, V(s.max.x, s.min.y), s.max, V(s.min.x, s.max.y)}}};
        }
        RoundedPolygon<V> operator()(const OrientedBox<V>& s) const {
            const V x = axes(s)[0] * s.half_size.x;
            const V y = axes(s)[1] * s.half_size.y;
            return {{{s.center - x - y, s.center + x - y, s.center + x + y, s.center - x + y}}};
        }
    };
    RoundedPolygon<V> result = std::visit(Convert{}, shape);
    std::vector<V>& points = result.core.points;
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() > 1 && points.front() == points.back()) points.pop_back();
    if (winding(result.core) < 0) std::reverse(points.begin(), points.end());
    return result;
}

}  // namespace steer::detail::inline STEER_ISA
