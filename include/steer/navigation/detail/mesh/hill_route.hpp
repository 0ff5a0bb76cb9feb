#pragma once

// Leads a route around hills. They are no part of the mesh, so a search cannot bend at them. Instead, each
// leg that climbs much tries a few points beside it, and the two legs by way of the best do the same.

#include <array>
#include <optional>
#include <span>
#include <vector>

#include <steer/navigation/detail/budget.hpp>
#include <steer/navigation/detail/mesh/climbs.hpp>
#include <steer/navigation/detail/mesh/taut_route.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// Calls walk(spot, to) for each leg that is walked, which must move the spot along it.
template <std::invocable<Spot&, Point> Walk>
void for_each_walk(const Level& level, std::span<const RoutePoint> route, const Walk& walk) {
    Spot spot;
    for (std::size_t i = 0; i + 1 < route.size(); ++i) {
        const RoutePoint& from = route[i];
        if (spot.face == none || spot.point != from.point) spot = spot_at(level, from.point, from.height);
        from.link == none&& spot.point == from.point ? walk(spot, route[i + 1].point) : void(spot = {});
    }
}

// Links cost nothing here.
inline WayCost cost_of_route(const Walker& walker, std::span<const RoutePoint> route,
                             double samples_per_leg) {
    WayCost cost;
    for_each_walk(walker.level, route,
                  [&](Spot& spot, Point to) { cost.add(cost_along(walker, spot, to, samples_per_leg)); });
    return cost;
}

class HillRoute {
public:
    static constexpr double samples = 12;  // on a leg
    static constexpr Budget lookup_work = 3;

    void bend(const Walker& walker, std::vector<RoutePoint>& route, Budget& budget) {
        old_route_.swap(route);
        route.assign(1, old_route_.front());
        tries_left_ = most_tries;
        for (std::size_t i = 1; i < old_route_.size(); ++i) {
            const RoutePoint& from = old_route_[i - 1];
            if (from.link == none)
                bend_leg(walker, spot_at(walker.level, from.point, from.height), old_route_[i].point, route,
                         budget);
            route.push_back(old_route_[i]);
        }
    }

private:
    static constexpr int most_tries = 12;  // for a whole route
    static constexpr int most_depth = 3;

    // Appends the points between the two ends.
    void bend_leg(const Walker& walker, const Spot& from, Point to, std::vector<RoutePoint>& route,
                  Budget& budget, int depth = 0) {
        if (depth == most_depth || tries_left_ == 0 ||
            distance_between(from.point, to) < 8 * walker.body_radius)
            return;
        Spot end = from;
        const WayCost straight = cost_along(walker, end, to, samples);
        budget -= lookup_work * straight.lookups;
        if (!straight.is_hilly() || end.point != to) return;
        --tries_left_;
        const std::optional<Spot> via = best_via(walker, from, end, straight.total(), budget);
        if (!via) return;
        bend_leg(walker, from, via->point, route, budget, depth + 1);
        route.push_back({via->point, walker.level.surface.height(*via), none, true});
        bend_leg(walker, *via, to, route, budget, depth + 1);
    }

    static std::optional<Spot> best_via(const Walker& walker, const Spot& from, const Spot& to,
                                        double straight, Budget& budget) {
        constexpr double least_gain = 0.02;
        const Point way = to.point - from.point;
        const Walker padded{walker.level, walker.filter, walker.with_margin(walker.body_radius)};
        double least = straight * (1 - least_gain);
        std::optional<Spot> best;
        for (const double aside : {0.08, -0.08, 0.16, -0.16, 0.3, -0.3, 0.5, -0.5, 0.8, -0.8}) {
            for (const double along : {0.5, 0.25, 0.75}) {
                const Point point = from.point + way * along + perpendicular(way) * aside;
                if ((distance_between(from.point, point) + distance_between(point, to.point)) *
                        walker.least_cost() >=
                    least)
                    continue;
                Spot via = from;
                WayCost cost = cost_along(walker, via, point, samples);
                Spot end = via;
                cost.add(cost_along(walker, end, to.point, samples));
                budget -= lookup_work * cost.lookups;
                if (!(cost.total() < least) || via.point != point || !is_same_floor(walker, end, to) ||
                    is_finite(sweep(padded, from, point).distance) ||
                    is_finite(sweep(padded, via, to.point).distance))
                    continue;
                least = cost.total();
                best = via;
            }
        }
        return best;
    }

    static bool is_same_floor(const Walker& walker, const Spot& a, const Spot& b) {
        const Surface& surface = walker.level.surface;
        return a.point == b.point && std::abs(surface.height(a) - surface.height(b)) <= walker.route_radius();
    }

    std::vector<RoutePoint> old_route_;
    int tries_left_ = 0;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
