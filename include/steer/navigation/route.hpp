#pragma once

// A unit's order and the route that was planned for it. navigate.hpp follows the route.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <steer/agent/vehicle.hpp>
#include <steer/navigation/plan_route.hpp>

namespace steer {

/// How a unit's order stands.
enum class TravelStatus {
    arrived,      ///< The unit is on its goal, or has never had an order.
    moving,       ///< The unit is following its route.
    unreachable,  ///< No route leads to the goal. The unit waits, and sets off if a way opens.
    stuck,        ///< The unit has a route and keeps trying, but has long come no nearer.
};

namespace detail {

template <Vector V>
struct RouteState {
    V leg_start{0};                               // where the unit turned toward its next point
    Scalar<V> margin = 0;                         // the spare room beside the body
    Scalar<V> least_left = unlimited<Scalar<V>>;  // the length still to go when the unit last made progress
    Scalar<V> waited = 0;                         // the time since then
    std::uint64_t obstacles_fingerprint = 0;      // of the obstacles that the route was last tested against
    std::uint64_t graph_fingerprint = 0;          // of the graph that it was planned on
};

}  // namespace detail

/// What one unit remembers of its order. It refers to nothing else, so it can be copied and kept anywhere. A
/// route that has been moved from is not under way, and its status is `arrived` after the next step.
template <Vector V>
struct Route {
    TravelStatus status = TravelStatus::arrived;  ///< How the order stands.
    V goal{0};                                    ///< Where the unit was sent.
    V nearest_reachable{0};   ///< The goal or, if that is unreachable, the nearest point that is not.
    std::vector<V> points{};  ///< The route as planned, from where the unit then was.
    std::size_t next = 0;     ///< The index of the point that the unit is heading for.

    detail::RouteState<V> state{};  ///< The follower's working state. Leave it alone.

    /// Whether the unit has a route to follow: it is `moving` or `stuck`.
    [[nodiscard]] bool is_under_way() const {
        return (status == TravelStatus::moving || status == TravelStatus::stuck) && next <= points.size();
    }

    /// The points still to pass. There are none unless the unit is under way.
    [[nodiscard]] std::span<const V> ahead() const {
        return is_under_way() ? std::span(points).subspan(next) : std::span<const V>();
    }
};

/// The distance from a position to the end of the route, by way of the points ahead.
template <Vector V>
Scalar<V> length_left(const Route<V>& route, Given<V> position) {
    Scalar<V> length = 0;
    for (const V& point : route.ahead()) {
        length += magnitude(point - position);
        position = point;
    }
    return length;
}

namespace detail {

// Plans from where the unit is to the route's goal. A stuck unit stays stuck until it makes progress.
template <Vector V>
void replan(const Vehicle<V>& unit, Route<V>& route, const Navigation<V>& navigation) {
    const RouteStatus result = plan_route(navigation, unit.position, route.goal, unit.radius, route.points);
    if (result == RouteStatus::invalid) route.points.assign(2, unit.position);
    route.next = 1;
    if (result != RouteStatus::found) {
        route.status = TravelStatus::unreachable;
    } else {
        if (!route.is_under_way()) route.status = TravelStatus::moving;
        route.state.margin = route_margin(navigation.obstacles(), route.goal, unit.radius);
    }
    route.nearest_reachable = route.points.back();
    route.state.leg_start = unit.position;
    route.state.least_left = length_left(route, unit.position);
    route.state.obstacles_fingerprint = navigation.obstacles().fingerprint();
    route.state.graph_fingerprint = navigation.graph_fingerprint();
}

}  // namespace detail

/// Sends the unit to a point, in place of any earlier order, and plans its route at once. Returns `moving` or
/// `unreachable`. A goal that is not finite is unreachable.
template <Vector V>
TravelStatus order(const Vehicle<V>& unit, Given<V> goal, const Navigation<V>& navigation, Route<V>& route) {
    route.goal = goal;
    route.status = TravelStatus::moving;
    route.state.waited = 0;
    detail::replan(unit, route, navigation);
    return route.status;
}

}  // namespace steer
