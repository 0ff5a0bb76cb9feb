#pragma once

// Clearance and reachability among 2D shapes, by brute force and with no mesh.
//
// Every wall is a capsule. A body cannot pass between two that are nearer than its width, so two points are
// cut off from each other exactly if some ring of such walls crosses the line between them an odd number of
// times.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

#include <steer/geometry/obstacles.hpp>
#include <steer/navigation/detail/rounded_polygon.hpp>

namespace support {

class TrueWalls {
public:
    using Point = glm::dvec2;
    using Capsule = steer::Segment<Point>;

    double most_radius;  // that it knows of

    explicit TrueWalls(double radius) : most_radius(radius) {}

    void add(const Capsule& wall) {
        for (std::size_t other = 0; other < walls_.size(); ++other) {
            if (least_gap(wall, walls_[other]) < 2 * most_radius)
                gaps_.push_back(gap_between(wall, walls_[other], walls_.size(), other));
        }
        walls_.push_back(wall);
    }

    // Only the outline of a polygon counts. A plane becomes a line that is twice `reach` long.
    template <steer::Vector2 V>
    void add(const steer::Shape<V>& shape, double growth, double reach) {
        if (const auto* plane = std::get_if<steer::Plane<V>>(&shape)) {
            const Point along = steer::perpendicular(glm::normalize(Point(plane->normal))) * reach;
            return add({Point(plane->point) - along, Point(plane->point) + along, growth});
        }
        const auto [core, radius] = steer::detail::rounded_polygon<V>(shape);
        const std::size_t count = core.points.size();
        for (std::size_t i = 0; i < (count == 2 ? 1 : count); ++i)
            add({Point(core.points[i]), Point(core.points[(i + 1) % count]),
                 static_cast<double>(radius) + growth});
    }

    // Call this after the last `add`.
    void sort() {
        std::stable_sort(gaps_.begin(), gaps_.end(),
                         [](const Gap& a, const Gap& b) { return a.width < b.width; });
    }

    // The least distance from a line to any wall.
    [[nodiscard]] double clearance(Point from, Point to) const {
        double least = steer::unlimited<double>;
        for (const Capsule& wall : walls_) {
            if (least_gap({from, to}, wall) < least)
                least = std::min(least, gap_between({from, to}, wall, 0, 0).width);
        }
        return least;
    }

    // The radius of the largest body that can get from one point to the other.
    [[nodiscard]] double widest_radius(Point start, Point goal) const {
        const double at_ends = std::min({clearance(start, start), clearance(goal, goal), most_radius});
        // This is a disjoint-set forest, with the parity of the crossings on the way to each parent.
        std::vector<std::pair<std::size_t, bool>> parents;
        for (std::size_t i = 0; i < walls_.size(); ++i) parents.emplace_back(i, false);
        const auto root_of = [&](std::size_t wall, Point point) {
            bool is_odd = crosses(walls_[wall].from, point, start, goal);
            for (; parents[wall].first != wall; wall = parents[wall].first)
                is_odd = is_odd != parents[wall].second;
            return std::pair(wall, is_odd);
        };
        for (const Gap& gap : gaps_) {
            if (gap.width >= 2 * at_ends) break;
            const auto [one, one_is_odd] = root_of(gap.one, gap.from);
            const auto [other, other_is_odd] = root_of(gap.other, gap.to);
            const bool is_odd = (one_is_odd != other_is_odd) != crosses(gap.from, gap.to, start, goal);
            if (one != other) parents[one] = {other, is_odd};
            if (one == other && is_odd) return gap.width / 2;
        }
        return at_ends;
    }

private:
    struct Gap {
        double width;
        Point from;
        Point to;
        std::size_t one;
        std::size_t other;
    };

    static double length(Point v) { return std::sqrt(v.x * v.x + v.y * v.y); }

    static double side(Point a, Point b, Point c) {
        return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    }

    static bool crosses(Point a, Point b, Point c, Point d) {
        return (side(a, b, c) > 0) != (side(a, b, d) > 0) && (side(c, d, a) > 0) != (side(c, d, b) > 0);
    }

    static Point nearest_on(const Capsule& wall, Point point) {
        const Point way = wall.to - wall.from;
        if (way == Point(0)) return wall.from;
        return wall.from + way * std::clamp(glm::dot(point - wall.from, way) / glm::dot(way, way), 0.0, 1.0);
    }

    // A quick lower bound.
    static double least_gap(const Capsule& a, const Capsule& b) {
        const auto apart = [](double a1, double a2, double b1, double b2) {
            return std::max(std::min(a1, a2) - std::max(b1, b2), std::min(b1, b2) - std::max(a1, a2));
        };
        return std::max(apart(a.from.x, a.to.x, b.from.x, b.to.x),
                        apart(a.from.y, a.to.y, b.from.y, b.to.y)) -
               a.radius - b.radius;
    }

    static Gap gap_between(const Capsule& a, const Capsule& b, std::size_t one, std::size_t other) {
        Gap best{steer::unlimited<double>, {}, {}, one, other};
        const auto offer = [&](Point from, Point to) {
            const double width = length(to - from) - a.radius - b.radius;
            if (width < best.width) best = {width, from, to, one, other};
        };
        for (const Point end : {a.from, a.to}) offer(end, nearest_on(b, end));
        for (const Point end : {b.from, b.to}) offer(nearest_on(a, end), end);
        if (crosses(a.from, a.to, b.from, b.to)) {
            const double before = side(b.from, b.to, a.from);
            const Point point = a.from + (a.to - a.from) * (before / (before - side(b.from, b.to, a.to)));
            // Rounding can make two parts of one line seem to cross.
            if (glm::distance(point, nearest_on(b, point)) <= 1e-6 * glm::distance(b.from, b.to))
                offer(point, point);
        }
        return best;
    }

    std::vector<Capsule> walls_;
    std::vector<Gap> gaps_;
};

}  // namespace support
