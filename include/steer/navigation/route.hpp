#pragma once

// A unit's order and the route that was planned for it. navigate.hpp follows the route.

#include <cstddef>
#include <span>
#include <vector>

#include <steer/agent/entity.hpp>
#include <steer/navigation/detail/route_state.hpp>
#include <steer/navigation/plan_route.hpp>
#include <steer/navigation/progress.hpp>

namespace steer {

/// How a unit's order stands.
enum class TravelStatus {
    arrived,      ///< The unit is on its goal, or has never had an order.
    moving,       ///< The unit is following its route.
    unreachable,  ///< No route leads to the goal. The unit waits, and sets off if a way opens.
    stuck,        ///< The unit has a route and keeps trying, but has long come no nearer.
};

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

namespace detail::inline STEER_ISA {

// A game may have set the points by hand, and then there is nothing more to know of them.
template <Vector V>
Waypoint<V> waypoint_at(const Route<V>& route, std::size_t index) {
    Waypoint<V> waypoint =
        route.state.waypoints.size() == route.points.size() ? route.state.waypoints[index] : Waypoint<V>{};
    waypoint.place.point = route.points[index];
    return waypoint;
}

// Has the unit head for a point from where it is. It takes time in proportion to the points that it skips.
template <Vector V>
void head_for(Route<V>& route, std::size_t index, V position) {
    RouteState<V>& state = route.state;
    const auto leg_after = [&](std::size_t i) {
        return static_cast<double>(magnitude(route.points[i + 1] - route.points[i]));
    };
    for (; state.measured > index; --state.measured) state.length_after += leg_after(state.measured - 1);
    for (; state.measured < index; ++state.measured) state.length_after -= leg_after(state.measured);
    if (index + 1 == route.points.size()) state.length_after = 0;
    route.next = index;
    state.leg_start = position;
}

// The same, after the points have changed or a link has been crossed.
template <Vector V>
void start_walk(Route<V>& route, std::size_t index, V position) {
    RouteState<V>& state = route.state;
    state.is_at_link = false;
    state.walk_end = index;
    while (state.walk_end + 1 < route.points.size() && !waypoint_at(route, state.walk_end).link)
        ++state.walk_end;
    state.measured = route.points.size() - 1;
    state.length_after = 0;
    head_for(route, index, position);
}

// `length_left` in constant time, for a route that is being followed.
template <Vector V>
Scalar<V> distance_left(const Route<V>& route, V position) {
    return magnitude(route.points[route.next] - position) + static_cast<Scalar<V>>(route.state.length_after);
}

template <Vector V>
Holdups holdups_of(const Route<V>& route) {
    return {.is_at_link = route.state.is_at_link,
            .is_cut_off = route.state.is_cut_off,
            .is_overdue = route.state.timer.is_overdue};
}

inline TravelStatus travel_status(Delay delay) {
    if (delay == Delay::unreachable) return TravelStatus::unreachable;
    return delay == Delay::stuck ? TravelStatus::stuck : TravelStatus::moving;
}

// Starts on the waypoints that a planner has just put in the route's state. It leaves the status alone.
// While the planner is `searching`, they are a guess.
template <Vector V, PlannerOf<V> Planner>
void take_plan(const Vehicle<V>& unit, RouteStatus result, const Planner& planner, Route<V>& route) {
    RouteState<V>& state = route.state;
    if (result == RouteStatus::invalid) state.waypoints.assign(2, {unit.position});
    route.points.clear();
    route.points.reserve(state.waypoints.capacity());
    for (const Waypoint<V>& waypoint : state.waypoints) route.points.push_back(waypoint.place.point);
    route.nearest_reachable = route.points.back();
    start_walk(route, 1, unit.position);
    const bool is_guess = result == RouteStatus::searching;
    state.is_cut_off = result != RouteStatus::found && !is_guess;
    state.margin = is_guess ? 0 : planner.margin(state.waypoints.back().place, unit.radius).value_or(0);
    state.goal_drift = 0;
    state.fingerprints = planner.fingerprints();
    // The wait goes on, so that planning again and again cannot hide that the unit is stuck.
    state.timer.least_left = distance_left(route, unit.position);
}

// Plans from where the unit is to the route's goal.
template <Vector V, PlannerOf<V> Planner>
void replan(const Vehicle<V>& unit, Scalar<V> elevation, const Planner& planner, Route<V>& route) {
    const Place<V> goal(route.goal, route.state.goal_elevation);
    take_plan(unit, planner.plan({unit.position, elevation}, goal, unit.radius, route.state.waypoints),
              planner, route);
    route.status = travel_status(delay_of(holdups_of(route)));
}

template <Vector V, PlannerOf<V> Planner>
TravelStatus give_order(const Vehicle<V>& unit, Scalar<V> elevation, const Place<V>& goal,
                        const Planner& planner, Route<V>& route) {
    route.goal = goal.point;
    route.state.goal_elevation = goal.elevation;
    route.state.timer = {};
    replan(unit, elevation, planner, route);
    return route.status;
}

template <Vector V>
OrderProgress<V> progress_of(const Route<V>& route, V position, Delay delay) {
    OrderProgress<V> progress{delay, route.ahead(), length_left(route, position)};
    if (delay != Delay::at_link) return progress;
    progress.link = waypoint_at(route, route.next).link;
    progress.link_end = waypoint_at(route, route.next + 1).place;
    return progress;
}

}  // namespace detail::inline STEER_ISA

/// Sends the unit to a point, in place of any earlier order, and plans its route at once. Returns `moving` or
/// `unreachable`. A goal that is not finite is unreachable.
template <Vector V, PlannerOf<V> Planner = Navigation<V>, EntityOf<V> E = Vehicle<V>>
TravelStatus order(const E& entity, Given<V> goal, const Planner& navigation, Route<V>& route) {
    const Vehicle<V>& unit = as_vehicle(entity);
    return detail::give_order<V>(unit, 0, goal, navigation, route);
}

/// Why a unit at this position has not arrived, with its route and the distance left.
template <Vector V>
OrderProgress<V> progress(const Route<V>& route, Given<V> position) {
    const bool has_order = route.is_under_way() || route.status == TravelStatus::unreachable;
    return detail::progress_of(route, position,
                               has_order ? detail::delay_of(detail::holdups_of(route)) : Delay::none);
}

/// Says that the unit is across the link that it stood at, so that it goes on from the link's end. Put the
/// unit there yourself. False if it stands at no link.
template <Vector V>
bool finish_link(Route<V>& route) {
    if (!route.is_under_way() || !route.state.is_at_link) return false;
    const std::size_t end = route.next + 1;
    // One link may begin where another ends.
    const bool goes_on = end + 1 < route.points.size() && !detail::waypoint_at(route, end).link;
    detail::start_walk(route, goes_on ? end + 1 : end, route.points[end]);
    route.state.timer = {};
    return true;
}

}  // namespace steer
