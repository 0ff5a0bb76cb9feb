#pragma once

// The mesh's coordinates. Vertices lie on an integer lattice, so the side of a line that one is on is known
// exactly, and is the same on every platform. All distances inside the mesh are in lattice steps.

#include <array>
#include <cmath>
#include <cstdint>

#include <steer/core/box.hpp>
#include <steer/geometry/shapes.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

using Id = std::uint32_t;
inline constexpr Id none = ~Id{0};

using Point = glm::dvec2;  // in lattice steps; a vertex has whole numbers

// No vertex lies beyond this. Even there, a double still tells a hundredth of a step.
inline constexpr double lattice_limit = 0x1p46;
inline const Box<Point> whole_lattice{Point(-lattice_limit), Point(lattice_limit)};

// Rounding moves a point by less than this, so features that are no farther apart count as touching.
inline constexpr double snap_distance = 1.5;

// Twice the area of the triangle: positive if c is to the left of the line from a to b.
inline double turn(Point a, Point b, Point c) { return wedge(b - a, c - a); }

// The same for points of the lattice, with a sign that is always right. Where rounding leaves any doubt, the
// area is small, so 64-bit integers give it exactly even though their products wrap around.
inline double exact_turn(Point a, Point b, Point c) {
    b -= a;
    c -= a;
    const double estimate = b.x * c.y - b.y * c.x;
    if (std::abs(estimate) > 4 * epsilon<double> * std::abs(b.x * c.y)) return estimate;
    const auto whole = [](double x) { return static_cast<std::uint64_t>(static_cast<std::int64_t>(x)); };
    return static_cast<double>(static_cast<std::int64_t>(whole(b.x) * whole(c.y) - whole(b.y) * whole(c.x)));
}

// Clamps a number. NaN, which comes of shapes so large that they overflow, gives `low`.
inline double within(double x, double low, double high) { return x > low ? lesser(x, high) : low; }

// The nearest point of the lattice.
inline Point snapped(Point point) {
    const auto snap = [](double x) {
        // Truncating a positive number rounds it down, and is quicker than std::floor.
        const double shifted = within(x, -lattice_limit, lattice_limit) + lattice_limit + 0.5;
        return static_cast<double>(static_cast<std::int64_t>(shifted) -
                                   static_cast<std::int64_t>(lattice_limit));
    };
    return {snap(point.x), snap(point.y)};
}

// Lattice distances are far from overflow, so this needs none of `magnitude`'s guards.
inline double distance_between(Point a, Point b) { return std::sqrt(squared(b - a)); }

// For a unit direction, this grows from 0 to 4 with the angle from +x. It needs no trig.
inline double pseudo_angle(Point direction) { return direction.y >= 0 ? 1 - direction.x : 3 + direction.x; }

inline Point nearest_on(Point from, Point to, Point point) {
    return from + (to - from) * share_along(from, to, point);
}

// Counterclockwise.
inline std::array<Point, 4> corners_of(const Box<Point>& box) {
    return {box.min, Point(box.max.x, box.min.y), box.max, Point(box.min.x, box.max.y)};
}

// Whether d is inside the circle through the counterclockwise a, b and c. It is false where rounding leaves
// any doubt, so that flipping edges by this test always ends.
inline bool is_in_circle(Point a, Point b, Point c, Point d) {
    a -= d;
    b -= d;
    c -= d;
    const auto size_of = [](Point u, Point v) { return std::abs(u.x * v.y) + std::abs(u.y * v.x); };
    const double determinant = squared(a) * wedge(b, c) + squared(b) * wedge(c, a) + squared(c) * wedge(a, b);
    if (determinant <= 0) return false;
    const double size = squared(a) * size_of(b, c) + squared(b) * size_of(c, a) + squared(c) * size_of(a, b);
    return determinant > 16 * epsilon<double> * size;
}

// Where the lattice lies in the world.
struct Lattice {
    Point origin{0};
    double step = 1;  // a power of two, so that round numbers in the world stay exact

    // A lattice with its origin near a center, and a step of up to twice this one.
    static Lattice around(Point center, double least_step) {
        int exponent = 0;
        std::frexp(within(least_step, 1e-110, 1e90), &exponent);
        center = {within(center.x, -1e100, 1e100), within(center.y, -1e100, 1e100)};
        const double grain = std::ldexp(1.0, exponent + 22);  // a round origin keeps round numbers round
        return {Point(std::floor(center.x / grain), std::floor(center.y / grain)) * grain,
                std::ldexp(1.0, exponent)};
    }

    template <Vector2 V>
    [[nodiscard]] Point from_world(V point) const {
        return (Point(point) - origin) / step;
    }

    template <Vector2 V>
    [[nodiscard]] Box<Point> from_world(const Box<V>& box) const {
        return {from_world(box.min), from_world(box.max)};
    }

    [[nodiscard]] Point to_world(Point point) const { return origin + point * step; }
    [[nodiscard]] Box<Point> to_world(const Box<Point>& box) const {
        return {to_world(box.min), to_world(box.max)};
    }
};

}  // namespace steer::detail::inline STEER_ISA::mesh
