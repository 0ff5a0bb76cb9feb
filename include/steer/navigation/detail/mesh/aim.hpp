#pragma once

// The start that a corridor search aims at, and the least that a whole way to it can cost. That is the
// estimate of Polyanya (Cui, Harabor and Grastien, 2017), or the landmarks' if that is higher.

#include <steer/navigation/detail/mesh/funnel.hpp>
#include <steer/navigation/detail/mesh/walker.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

class Aim {
public:
    // With no start, a search spreads over all the ground.
    Aim() = default;

    Aim(const Walker& walker, const Spot& start, bool has_even_costs)
        : start_(start), least_rate_(has_even_costs ? 1 : walker.least_cost()) {
        by_link_ = least_cost_by_link(walker);
        if (has_even_costs && walker.level.links.empty() && !walker.level.landmarks.by_vertex.empty())
            bound_ = {walker.level.landmarks, walker.mesh, start};
    }

    [[nodiscard]] const Spot& start() const { return start_; }
    [[nodiscard]] bool has_start() const { return start_.face != none; }
    [[nodiscard]] bool has_landmarks() const { return bound_.is_known(); }

    // The start, or its mirror image if it is on the near side of the portal, as the way must pass that
    // first.
    [[nodiscard]] Point through(const FunnelTree& tree, const Funnel& funnel) const {
        const Point left = tree.corners[funnel.left].point;
        const Point right = tree.corners[funnel.right].point;
        if (!has_start()) return (left + right) / 2.0;
        const double beyond = turn(left, right, start_.point);
        if (beyond >= 0) return start_.point;
        return start_.point - perpendicular(right - left) * (2 * beyond / squared(right - left));
    }

    // For the ways through a funnel that enters a face by an edge. `rate` is the cost of that face. A link
    // may be a shortcut, which the estimate of a walk would hide.
    [[nodiscard]] double least_cost(const Walker& walker, const FunnelTree& tree, const Funnel& funnel,
                                    Id entry, double rate) const {
        if (!has_start()) return tree.least_cost_at(funnel);
        const double walk = least_walk(tree, funnel, rate);
        if (has_landmarks() && funnel.has_portal())
            return greater(walk, least_by_landmarks(walker, tree, funnel, entry));
        return lesser(walk, tree.corners[funnel.apex].cost + by_link_);
    }

private:
    [[nodiscard]] double least_walk(const FunnelTree& tree, const Funnel& funnel, double rate) const {
        if (!funnel.has_portal()) return tree.cost_to(funnel.apex, start_.point, least_rate_);
        const Point aim = through(tree, funnel);
        const Id corner = tree.tangent(funnel, aim).corner;
        if (rate == least_rate_) return tree.cost_to(corner, aim, rate);
        const Point point = tree.crossing(funnel, corner, aim);
        return tree.cost_to(corner, point, rate) + distance_between(point, aim) * least_rate_;
    }

    // A way to one end of the portal and on from the other is longer than any by the width at most.
    [[nodiscard]] double least_by_landmarks(const Walker& walker, const FunnelTree& tree,
                                            const Funnel& funnel, Id entry) const {
        const auto onward = [&](Id vertex) {
            return bound_.from(walker.level.landmarks.find(walker.mesh, vertex));
        };
        const Point ends = tree.end_costs(funnel);
        return greater(ends.x + onward(walker.mesh.target(entry)),
                       ends.y + onward(walker.mesh.origin(entry))) -
               tree.width_of(funnel);
    }

    // No way from the start through a shortcut costs less than this.
    [[nodiscard]] double least_cost_by_link(const Walker& walker) const {
        double least = unlimited<double>;
        for (const auto& [face, end] : walker.level.link_ends) {
            const Point entry = walker.level.link_end(end).point;
            const double cost = walker.link_cost(end);
            if (walker.may_enter(end) &&
                cost < distance_between(entry, walker.level.link_end(end ^ 1).point) * least_rate_)
                least = lesser(least, distance_between(start_.point, entry) * least_rate_ + cost);
        }
        return least;
    }

    Spot start_;
    double least_rate_ = 1;  // the least cost of a step on any ground
    double by_link_ = 0;
    LandmarkBound bound_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
