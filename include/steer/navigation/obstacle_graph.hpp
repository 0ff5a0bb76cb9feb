#pragma once

// A shortest route bends only on the arcs that a body traces around convex corners. So nodes go on a polygon
// drawn around each arc, finer where something else is close, and edges are the clear tangents between them.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include <steer/navigation/sight.hpp>
#include <steer/navigation/waypoint_graph.hpp>

namespace steer {
namespace detail {

// Every bounded shape is a polygon, of one point or more, with a rounded rim.
template <Vector2 V>
struct Outline {
    Polygon<V> core{};
    Scalar<V> rim = 0;
};

template <Vector2 V>
Outline<V> outline(const Shape<V>& shape) {
    struct Trace {
        Outline<V> operator()(const Sphere<V>& s) const { return {{{s.center}}, s.radius}; }
        Outline<V> operator()(const Segment<V>& s) const { return {{{s.from, s.to}}, s.radius}; }
        Outline<V> operator()(const Plane<V>& /*s*/) const { return {}; }
        Outline<V> operator()(const Polygon<V>& s) const { return {s}; }
        Outline<V> operator()(const Box<V>& s) const {
            return {{{s.min, V(s.max.x, s.min.y), s.max, V(s.min.x, s.max.y)}}};
        }
        Outline<V> operator()(const OrientedBox<V>& s) const {
            const V x = axes(s)[0] * s.half_size.x;
            const V y = axes(s)[1] * s.half_size.y;
            return {{{s.center - x - y, s.center + x - y, s.center + x + y, s.center - x + y}}};
        }
    };
    Outline<V> result = std::visit(Trace{}, shape);
    std::vector<V>& points = result.core.points;
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() > 1 && points.front() == points.back()) points.pop_back();
    if (winding(result.core) < 0) std::reverse(points.begin(), points.end());
    return result;
}

// Where two tangents to an arc meet.
template <Vector2 V>
struct Bend {
    V point;
    V first_normal;
    V last_normal;

    // Whether a line this way passes the bend without cutting into it.
    [[nodiscard]] bool is_tangent(V way, Scalar<V> tolerance) const {
        const auto a = detail::dot(way, first_normal);
        const auto b = detail::dot(way, last_normal);
        return lesser(a, b) <= tolerance && greater(a, b) >= -tolerance;
    }
};

template <Vector2 V>
class BendFinder {
public:
    using T = Scalar<V>;

    BendFinder(const Obstacles<V>& obstacles, T radius) : obstacles_(obstacles), radius_(radius) {
        for (const Shape<V>& shape : obstacles.shapes()) add_shape(shape);
    }

    [[nodiscard]] const std::vector<Bend<V>>& bends() const { return bends_; }
    [[nodiscard]] T clearance() const { return radius_ + 2 * skin(radius_); }

private:
    // Radians. The polygon is then at most 2.4% longer than its arc.
    static constexpr T widest_piece = T(0.53);

    void add_shape(const Shape<V>& shape) {
        const auto [core, rim] = outline<V>(shape);
        const T arc_radius = rim + radius_ + 3 * skin(radius_) + 2 * resolution(bounds(shape));
        const std::size_t count = core.points.size();
        if (count == 1) return add_arc({core.points[0], arc_radius}, 0, 2 * pi<T>);
        for (std::size_t i = 0; i < count; ++i) {
            const V before = outward(edge(core, (i + count - 1) % count), T(1));
            const V after = outward(edge(core, i), T(1));
            const T turn = angle_between(before, after);
            // The tip of a spike may round to either side.
            if (wedge(before, after) > 0 || turn > T(3.14))
                add_arc({core.points[i], arc_radius}, angle_of(before), turn);
        }
    }

    void add_arc(const Circle<V>& circle, T from, T turn) {
        const int pieces = static_cast<int>(std::ceil(turn / widest_piece));
        const T step = turn / static_cast<T>(greater(pieces, 1));
        for (int i = 0; i < pieces; ++i) add_piece(circle, from + step * static_cast<T>(i), step);
    }

    void add_piece(const Circle<V>& circle, T from, T turn) {
        const V first = from_angle<V>(from);
        const V last = from_angle<V>(from + turn);
        const V offset = (first + last) * (circle.radius / (1 + detail::dot(first, last)));
        const V point = circle.center + offset;
        const V begin = circle.center + first * circle.radius;
        const V end = circle.center + last * circle.radius;
        const auto blocker = nearest(obstacles_, point, clearance());
        if (blocker && clearance() - blocker->distance > magnitude(point - begin)) return;  // all buried

        const T bulge = magnitude(offset) - circle.radius;
        const bool is_finest = bulge <= 2 * skin(radius_) + resolution(point) || turn < T(0.004);
        // A bulge under the body's radius has no room to hide an obstacle in.
        const auto is_open = [&] {
            return bulge <= greater(radius_, circle.radius / 1000) &&
                   is_clear(obstacles_, point, begin, clearance()) &&
                   is_clear(obstacles_, point, end, clearance());
        };
        if (!blocker && (is_finest || is_open())) {
            bends_.push_back({point, first, last});
        } else if (!is_finest) {
            add_piece(circle, from, turn / 2);
            add_piece(circle, from + turn / 2, turn / 2);
        }
    }

    const Obstacles<V>& obstacles_;
    T radius_;
    std::vector<Bend<V>> bends_;
};

}  // namespace detail

// The graph on which a body of this radius, or a smaller one, gets around the obstacles. It finds gaps that
// are 2% wider than the body. The time grows with the square of the number of corners.
template <Vector2 V>
WaypointGraph<V> generate_graph(const Obstacles<V>& obstacles, Scalar<V> radius) {
    using T = Scalar<V>;
    STEER_ASSERT(is_finite(radius) && radius >= 0, "radius must be finite and not negative");
    const detail::BendFinder<V> finder(obstacles, radius);
    const auto& bends = finder.bends();
    WaypointGraph<V> graph;
    for (NodeId a = 0; a < bends.size(); ++a) {
        const detail::Bend<V>& from = bends[a];
        graph.add_node(from.point);
        const T noise = 2 * detail::resolution(from.point);
        for (NodeId b = 0; b < a; ++b) {
            const V way = bends[b].point - from.point;
            const T tolerance = noise + detail::largest_component(way) * T(1e-4);
            if (from.is_tangent(way, tolerance) && bends[b].is_tangent(way, tolerance) &&
                is_clear(obstacles, from.point, bends[b].point, finder.clearance()))
                graph.connect(b, a);
        }
    }
    return graph;
}

// A generated graph that keeps up with one obstacle set: it is made again when asked for after a change.
template <Vector2 V>
class ObstacleGraph {
public:
    explicit ObstacleGraph(Scalar<V> radius) : radius_(radius) {}

    const WaypointGraph<V>& current(const Obstacles<V>& obstacles) {
        if (revision_ != obstacles.revision()) graph_ = generate_graph(obstacles, radius_);
        revision_ = obstacles.revision();
        return graph_;
    }

    [[nodiscard]] Scalar<V> radius() const { return radius_; }

private:
    Scalar<V> radius_;
    WaypointGraph<V> graph_;
    std::optional<std::uint64_t> revision_;
};

}  // namespace steer
