#pragma once

// Outlines and segments on the lattice, and the parts of them that lie in a window.

#include <concepts>
#include <span>
#include <utility>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/navigation/detail/mesh/lattice.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

using Outline = Polygon<Point>;

// The standard library's part is inlined here, so that files with other flags do not share it; see isa.hpp.
STEER_RARE STEER_KERNEL inline Outline copy_of(const Outline& outline) { return outline; }

inline Outline outline_of(std::span<const Point> corners) { return {{corners.begin(), corners.end()}}; }
inline Outline outline_of(const Box<Point>& box) { return outline_of(corners_of(box)); }

// Cuts off the part of an outline where a linear function is negative (Sutherland and Hodgman, 1974). The
// parts of a concave one stay joined by edges along the cut, which enclose nothing.
template <std::invocable<Point> Depth>
void clip_by(Outline& outline, const Depth& depth) {
    if (!any_of(outline.points, [&](Point point) { return depth(point) < 0; })) return;
    std::vector<Point> kept;
    for (std::size_t i = 0; i < outline.points.size(); ++i) {
        const Segment<Point> side = edge(outline, i);
        const double from = depth(side.from);
        const double to = depth(side.to);
        if (!(from < 0)) kept.push_back(side.from);
        if ((from < 0) != (to < 0)) kept.push_back(side.from + (side.to - side.from) * (from / (from - to)));
    }
    outline.points = std::move(kept);
}

// Keeps the part to the left of a line.
inline void clip(Outline& outline, Point from, Point to) {
    clip_by(outline, [&](Point point) { return turn(from, to, point); });
}

// Keeps the part inside a convex, counterclockwise polygon.
inline void clip(Outline& outline, std::span<const Point> window) {
    for (std::size_t i = 0; i < window.size(); ++i) clip(outline, window[i], window[(i + 1) % window.size()]);
}

// A part of a segment, as shares of the way along it.
struct Interval {
    double from = 0;
    double to = 1;
};

// The part of a segment that is inside such a polygon, once that has grown by a margin. If it misses, the
// part does not end after it starts.
inline Interval part_inside(std::span<const Point> window, const Segment<Point>& side, double margin = 0) {
    Interval part;
    for (std::size_t i = 0; i < window.size(); ++i) {
        const Point from = window[i];
        const Point to = window[(i + 1) % window.size()];
        const double at_start = turn(from, to, side.from) + margin * distance_between(from, to);
        const double at_end = turn(from, to, side.to) + margin * distance_between(from, to);
        if (at_start < 0 && at_end < 0) return {1, 0};
        if (at_start < 0) part.from = greater(part.from, at_start / (at_start - at_end));
        if (at_end < 0) part.to = lesser(part.to, at_start / (at_start - at_end));
    }
    return part;
}

// A straight line, and the points within a margin of it. Near the ends it is square, and not round.
struct Strip {
    Point start;
    Point along;  // a unit direction
    double length;
    double margin;

    // A point's distances along the line and to its left.
    [[nodiscard]] Point local(Point point) const {
        return {detail::dot(point - start, along), wedge(along, point - start)};
    }

    // False only if the segment stays outside.
    [[nodiscard]] bool may_touch(const Segment<Point>& side) const {
        const Point a = local(side.from);
        const Point b = local(side.to);
        const Point low = (glm::min)(a, b);
        const Point high = (glm::max)(a, b);
        if (greater(greater(low.y, -high.y), greater(low.x - length, -high.x)) >= margin) return false;
        const double from_start = turn(a, b, Point(0));
        const double from_end = turn(a, b, Point(length, 0));
        return from_start * from_end <= 0 ||
               square(lesser(std::abs(from_start), std::abs(from_end))) < square(margin) * squared(b - a);
    }
};

}  // namespace steer::detail::inline STEER_ISA::mesh
