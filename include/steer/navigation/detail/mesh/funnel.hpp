#pragma once

// The funnel algorithm (Lee and Preparata, 1984), which finds the shortest way through a corridor of
// triangles. The edges between them are its portals. The ways to a portal's two ends part at the apex, and
// bend away from each other from there on.
//
// All corners are kept in one tree, so a funnel is only three ids, and a search can follow many at once.

#include <vector>

#include <steer/navigation/detail/mesh/lattice.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// Three corners: the apex, and the portal's ends as seen from there.
struct Funnel {
    Id apex = none;
    Id left = none;
    Id right = none;

    [[nodiscard]] bool has_portal() const { return left != none; }
};

class FunnelTree {
public:
    struct Corner {
        Point point;
        double cost;  // of the way from the root
        Id parent;
    };

    // The last corner on the way to a point, and the apex of a funnel that has that point at one end.
    struct Tangent {
        Id corner;
        Id apex_if_left;
        Id apex_if_right;
    };

    std::vector<Corner> corners;

    Id add_root(Point point, double cost) {
        corners.push_back({point, cost, none});
        return static_cast<Id>(corners.size() - 1);
    }

    // `rate` is the cost of each step, here and below.
    [[nodiscard]] double cost_to(Id corner, Point point, double rate) const {
        return corners[corner].cost + distance_between(corners[corner].point, point) * rate;
    }

    Id add(Id parent, Point point, double rate) {
        const double cost = cost_to(parent, point, rate);
        corners.emplace_back() = {point, cost, parent};  // in place, which is quicker than a copy
        return static_cast<Id>(corners.size() - 1);
    }

    // The funnel from a corner straight to a portal.
    Funnel open(Id apex, Point left, Point right, double rate) {
        const Id left_end = add(apex, left, rate);
        return {apex, left_end, add(apex, right, rate)};
    }

    // For a point beyond the portal.
    [[nodiscard]] Tangent tangent(const Funnel& funnel, Point point) const {
        const auto side = [&](Id corner) {
            return turn(corners[corners[corner].parent].point, corners[corner].point, point);
        };
        Id corner = funnel.left;
        while (corner != funnel.apex && side(corner) <= 0) corner = corners[corner].parent;
        if (corner != funnel.apex) return {corner, funnel.apex, corner};
        corner = funnel.right;
        while (corner != funnel.apex && side(corner) >= 0) corner = corners[corner].parent;
        return {corner, corner, funnel.apex};
    }

    // Where the way from a corner to a point crosses the portal.
    [[nodiscard]] Point crossing(const Funnel& funnel, Id corner, Point point) const {
        const Point left = corners[funnel.left].point;
        const Point right = corners[funnel.right].point;
        const Point from = corners[corner].point;
        const double short_of = -turn(left, right, from);
        return nearest_on(left, right,
                          from + (point - from) * share(short_of, short_of + turn(left, right, point)));
    }

    [[nodiscard]] double width_of(const Funnel& funnel) const {
        return distance_between(corners[funnel.left].point, corners[funnel.right].point);
    }

    // The costs of the ways to the portal's left and right ends.
    [[nodiscard]] Point end_costs(const Funnel& funnel) const {
        if (!funnel.has_portal()) return Point(corners[funnel.apex].cost);
        return {corners[funnel.left].cost, corners[funnel.right].cost};
    }

    // No way through the portal costs much less up to there.
    [[nodiscard]] double least_cost_at(const Funnel& funnel) const {
        const Point ends = end_costs(funnel);
        if (!funnel.has_portal()) return ends.x;
        return greater((ends.x + ends.y - width_of(funnel)) / 2, corners[funnel.apex].cost);
    }

    // The funnels to the left and right portals of the next triangle, which has this far vertex.
    struct Fork {
        Funnel left;
        Funnel right;
    };

    Fork fork(const Funnel& funnel, Point far_vertex, double rate) {
        const Tangent way = tangent(funnel, far_vertex);
        const Id added = add(way.corner, far_vertex, rate);
        return {{way.apex_if_right, funnel.left, added}, {way.apex_if_left, added, funnel.right}};
    }
};

}  // namespace steer::detail::inline STEER_ISA::mesh
