#pragma once

// Places the nodes of a visibility graph. A shortest route bends only on the arcs that a body traces around
// convex corners. So the nodes are the corners of a polygon that is drawn around each arc, with shorter sides
// where another obstacle is close.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include <steer/navigation/detail/clearance.hpp>
#include <steer/navigation/detail/rounded_polygon.hpp>

namespace steer::detail::inline STEER_ISA {

// A point where a route may bend: the tangents at the two ends of an arc meet there.
template <Vector2 V>
struct Bend {
    V point;
    V first_normal;  // outward, at the start of the arc
    V last_normal;   // outward, at its end

    // Whether a line through the point along `way` passes the arc without cutting into it.
    [[nodiscard]] bool is_tangent(V way, Scalar<V> tolerance) const {
        const auto a = detail::dot(way, first_normal);
        const auto b = detail::dot(way, last_normal);
        return lesser(a, b) <= tolerance && greater(a, b) >= -tolerance;
    }
};

// Finds all bends around a set of obstacles, for a body of one radius. Angles are in radians.
template <Vector2 V>
class BendFinder {
public:
    using T = Scalar<V>;

    BendFinder(const Obstacles<V>& obstacles, T radius) : obstacles_(obstacles), radius_(radius) {
        for (const Shape<V>& shape : obstacles.shapes()) add_shape(shape);
    }

    [[nodiscard]] const std::vector<Bend<V>>& bends() const { return bends_; }

    // The radius that must fit along an edge between two bends.
    [[nodiscard]] T clearance() const { return radius_ + 2 * skin(radius_); }

private:
    static constexpr T widest_piece = T(0.53);      // the polygon is then at most 2.4% longer than its arc
    static constexpr T narrowest_piece = T(0.004);  // ends the halving for a body with no radius
    static constexpr T spike_turn = T(3.14);        // just under pi

    void add_shape(const Shape<V>& shape) {
        const auto [core, shape_radius] = rounded_polygon<V>(shape);
        const T arc_radius = shape_radius + radius_ + 3 * skin(radius_) + 2 * resolution(bounds(shape));
        const std::size_t count = core.points.size();
        if (count == 1) return add_arc({core.points[0], arc_radius}, 0, 2 * pi<T>);
        for (std::size_t i = 0; i < count; ++i) {
            const V normal_before = outward(edge(core, (i + count - 1) % count), T(1));
            const V normal_after = outward(edge(core, i), T(1));
            const T turn = angle_between(normal_before, normal_after);
            // Rounding error can make the tip of a spike seem concave.
            const bool is_convex = wedge(normal_before, normal_after) > 0 || turn > spike_turn;
            if (is_convex) add_arc({core.points[i], arc_radius}, angle_of(normal_before), turn);
        }
    }

    void add_arc(const Circle<V>& circle, T from, T turn) {
        const int pieces = static_cast<int>(std::ceil(turn / widest_piece));
        const T step = turn / static_cast<T>(greater(pieces, 1));
        for (int i = 0; i < pieces; ++i) add_piece(circle, from + step * static_cast<T>(i), step);
    }

    // Adds one bend for a piece of an arc, or halves the piece if another obstacle is in the way.
    void add_piece(const Circle<V>& circle, T from, T turn) {
        const V first = from_angle<V>(from);
        const V last = from_angle<V>(from + turn);
        const V offset = (first + last) * (circle.radius / (1 + detail::dot(first, last)));
        const V point = circle.center + offset;
        const V begin = circle.center + first * circle.radius;
        const V end = circle.center + last * circle.radius;
        const auto blocker = nearest(obstacles_, point, clearance());
        const bool is_all_blocked = blocker && clearance() - blocker->distance > magnitude(point - begin);
        if (is_all_blocked) return;

        const T bulge = magnitude(offset) - circle.radius;  // from the arc out to the bend
        const bool is_finest = bulge <= 2 * skin(radius_) + resolution(point) || turn < narrowest_piece;
        // A bulge under the body's radius has no room to hide an obstacle in. For a tiny body, a thousandth
        // of the arc's radius bounds the number of bends.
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

}  // namespace steer::detail::inline STEER_ISA
