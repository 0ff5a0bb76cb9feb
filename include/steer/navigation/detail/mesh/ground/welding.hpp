#pragma once

// Finds the vertices of a game's mesh that are to become one.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <tuple>
#include <vector>

#include <steer/navigation/detail/mesh/ground/patch.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// A disjoint-set forest with path halving.
class Welds {
public:
    explicit Welds(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), Id{0});
    }

    // The vertex that stands for all that have been welded to this one.
    Id operator()(Id vertex) {
        while (parents_[vertex] != vertex) vertex = parents_[vertex] = parents_[parents_[vertex]];
        return vertex;
    }

    void weld(Id vertex, Id onto) { parents_[(*this)(vertex)] = (*this)(onto); }

    // Welds each of some vertices onto an earlier one that is within the tolerance, and has stayed where it
    // is. So no chain of near ones shrinks to a point. It sweeps columns as wide as the tolerance.
    void weld_near(std::vector<Id> vertices, std::span<const Point3> points, const Tolerance& tolerance,
                   const Triangulation& meter) {
        const auto column_of = [&](Id vertex) { return std::floor(points[vertex].x / tolerance.across); };
        const auto key = [&](Id vertex) { return std::tuple(column_of(vertex), points[vertex].y, vertex); };
        std::sort(vertices.begin(), vertices.end(), [&](Id a, Id b) { return key(a) < key(b); });
        vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
        std::vector<Id> kept;
        const auto find_in = [&](double column, Point3 point) {
            auto at = std::partition_point(kept.begin(), kept.end(), [&](Id other) {
                return key(other) < std::tuple(column, point.y - tolerance.across, Id{0});
            });
            for (; at != kept.end() && key(*at) <= std::tuple(column, point.y + tolerance.across, none);
                 ++at) {
                const Point3 offset = points[*at] - point;
                if (!meter.afford(1)) break;
                if (squared(Point(offset)) <= square(tolerance.across) &&
                    std::abs(offset.z) <= tolerance.height)
                    return *at;
            }
            return none;
        };
        for (const Id vertex : vertices) {
            Id earlier = find_in(column_of(vertex), points[vertex]);
            if (earlier == none) earlier = find_in(column_of(vertex) - 1, points[vertex]);
            earlier == none ? kept.push_back(vertex) : weld(vertex, earlier);
        }
    }

private:
    std::vector<Id> parents_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
