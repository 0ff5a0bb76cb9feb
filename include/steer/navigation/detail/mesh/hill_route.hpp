#pragma once

// Leads a route around hills. They are no part of the mesh, so a search cannot bend at them. Instead, a leg
// that climbs much gets stations along it, each with a few points to either side. Dynamic programming finds
// the cheapest way from station to station, and then again among closer points around that way.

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

// A search judges a slope only at edges, so within a face it may go the way that is closed. This ends a route
// before it does so on its first or last leg, and returns whether it has.
inline bool stop_at_closed_slope(const Walker& walker, std::vector<RoutePoint>& route) {
    for (const std::size_t leg : {std::size_t{0}, route.size() - 2}) {
        const RoutePoint from = route[leg];
        if (from.link != none) continue;
        if (const auto slope = first_closed_slope(walker, spot_at(walker.level, from.point, from.height),
                                                  route[leg + 1].point)) {
            const Point stop = slope->point + limited(from.point - slope->point, walker.body_radius);
            route.resize(leg + 1);
            route.push_back({stop, walker.level.surface.height(
                                       spot_at(walker.level, stop, walker.level.surface.height(*slope)))});
            return true;
        }
    }
    return false;
}

class HillRoute {
public:
    static constexpr double samples = 12;  // on a leg
    static constexpr Budget lookup_work = 3;

    void bend(const Walker& walker, std::vector<RoutePoint>& route, Budget& budget) {
        int legs_left = 3;  // which bounds the work
        old_route_.swap(route);
        route.assign(1, old_route_.front());
        for (std::size_t i = 1; i < old_route_.size(); ++i) {
            const RoutePoint& from = old_route_[i - 1];
            if (from.link == none && legs_left > 0 &&
                bend_leg(walker, spot_at(walker.level, from.point, from.height), old_route_[i].point, route,
                         budget))
                --legs_left;
            route.push_back(old_route_[i]);
        }
    }

private:
    static constexpr std::size_t stations = 9;  // with the leg's ends
    static constexpr std::size_t lanes = 7;
    static constexpr std::size_t middle_lane = lanes / 2;
    static constexpr double samples_per_hop = 3;

    struct Node {
        Spot spot{};
        double cost = unlimited<double>;
        std::size_t lane_before = 0;
    };

    using Way = std::array<Node, stations>;

    // Appends the points between the two ends. False if the leg is not worth trying.
    static bool bend_leg(const Walker& walker, const Spot& from, Point to, std::vector<RoutePoint>& route,
                         Budget& budget) {
        constexpr double least_gain = 0.02;
        if (distance_between(from.point, to) < 8 * walker.body_radius) return false;
        Spot end = from;
        const WayCost straight = cost_along(walker, end, to, samples_per_hop * (stations - 1));
        budget -= lookup_work * straight.lookups;
        if (!straight.is_hilly() || end.point != to) return false;
        Way way{{{from, 0}}};
        for (std::size_t k = 1; k + 1 < stations; ++k)
            way[k].spot.point = from.point + (to - from.point) * (static_cast<double>(k) / (stations - 1));
        way.back() = {end, straight.total()};
        for (const double spacing : {0.15, 0.05, 0.0125})
            improve(walker, perpendicular(to - from.point) * spacing, way, budget);
        if (way.back().cost > straight.total() * (1 - least_gain)) return true;
        // A point stays only where it gains something.
        for (std::size_t kept = 0, k = 1; k + 1 < stations; ++k) {
            if (hop(walker, way[kept], way[k + 1].spot.point, way[k + 1].cost * 1.001, budget, samples))
                continue;
            route.push_back({way[k].spot.point, walker.level.surface.height(way[k].spot), none, true});
            kept = k;
        }
        return true;
    }

    // The node at the end of a straight way, if that is clear and its cost is under a limit.
    static std::optional<Node> hop(const Walker& walker, const Node& from, Point to, double limit,
                                   Budget& budget, double sample_count = samples_per_hop) {
        Node node = from;
        const WayCost cost = cost_along(walker, node.spot, to, sample_count);
        budget -= lookup_work * cost.lookups;
        node.cost += cost.total();
        const Walker padded{walker.level, walker.filter, walker.with_margin(walker.body_radius),
                            walker.body_height};
        if (!(node.cost < limit) || node.spot.point != to || is_finite(sweep(padded, from.spot, to).distance))
            return std::nullopt;
        return node;
    }

    // Looks for a cheaper way on lanes that are `aside` apart, around the present one.
    static void improve(const Walker& walker, Point aside, Way& way, Budget& budget) {
        const Node end = way.back();
        const double least_rate = walker.least_cost();
        std::array<std::array<Node, lanes>, stations> nodes{};
        nodes[0][middle_lane] = way[0];
        for (std::size_t at = lanes; at < stations * lanes; ++at) {
            const std::size_t k = at / lanes;
            const std::size_t lane = at % lanes;
            if (k + 1 == stations && lane != middle_lane) continue;
            const Point point = way[k].spot.point + aside * (static_cast<double>(lane) - middle_lane);
            const double most = end.cost - distance_between(point, end.spot.point) * least_rate;
            for (std::size_t before = lane - lesser(lane, 2); before < lesser(lane + 3, lanes); ++before) {
                const Node& from = nodes[k - 1][before];
                const double limit = lesser(nodes[k][lane].cost, most);
                if (!(from.cost + distance_between(from.spot.point, point) * least_rate < limit)) continue;
                if (const auto node = hop(walker, from, point, limit, budget))
                    nodes[k][lane] = {node->spot, node->cost, before};
            }
        }
        const Node& best = nodes.back()[middle_lane];
        const Surface& surface = walker.level.surface;
        if (!is_finite(best.cost) ||
            std::abs(surface.height(best.spot) - surface.height(end.spot)) > walker.route_radius())
            return;
        for (std::size_t k = stations - 1, lane = middle_lane; k > 0; lane = way[k--].lane_before)
            way[k] = nodes[k][lane];
    }

    std::vector<RoutePoint> old_route_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
