#pragma once

// A vehicle's order and the route that was planned for it. navigate.hpp follows the route.

#include <cstddef>
#include <span>
#include <vector>

#include <steer/core/detail/internals.hpp>
#include <steer/navigation/detail/route_items.hpp>
#include <steer/navigation/detail/route_state.hpp>

namespace steer {

/// How a vehicle's order stands.
enum class TravelStatus {
    arrived,      ///< The vehicle is on its goal, or has never had an order.
    moving,       ///< The vehicle is following its route.
    unreachable,  ///< No route leads to the goal. The vehicle waits, and sets off if a way opens.
    stuck,        ///< The vehicle has a route and keeps trying, but has long come no nearer.
};

/// What one vehicle remembers of its order. It refers to nothing else, so it can be copied and kept anywhere.
/// Its fields are for reading; to cancel the order, assign `{}`. A route that has been moved from is not
/// under way, and its status is `arrived` after the next step.
template <Vector V>
struct Route {
    TravelStatus status = TravelStatus::arrived;  ///< How the order stands.
    V goal{0};                                    ///< Where the vehicle was sent.
    V nearest_reachable{0};   ///< The goal or, if that is unreachable, the nearest point that is not.
    std::vector<V> points{};  ///< The route as planned, from where the vehicle then was.
    std::size_t next = 0;     ///< The index of the point that the vehicle is heading for.

    /// Whether the vehicle has a route to follow: it is `moving` or `stuck`.
    [[nodiscard]] bool is_under_way() const {
        return (status == TravelStatus::moving || status == TravelStatus::stuck) && next <= points.size();
    }

    /// The points still to pass. There are none unless the vehicle is under way.
    [[nodiscard]] std::span<const V> ahead() const {
        return is_under_way() ? std::span(points).subspan(next) : std::span<const V>();
    }

private:
    friend struct detail::Internals;

    detail::RouteState<V> state_{};
};

/// The distance from a position to the end of the route, by way of the points ahead.
template <Vector V>
Scalar<V> length_left(const Route<V>& route, Exactly<V> position) {
    Scalar<V> length = 0;
    for (const V& point : route.ahead()) {
        length += magnitude(point - position);
        position = point;
    }
    return length;
}

namespace detail::inline STEER_ISA {

template <Vector V>
Place<V> goal_of(const Route<V>& route) {
    return {route.goal, Internals::state(route).goal_elevation};
}

// Has the body head for a later point from where it is.
template <Vector V>
void head_for(Route<V>& route, std::size_t index, V position) {
    RouteState<V>& state = Internals::state(route);
    for (; route.next < index; ++route.next)
        state.length_after -=
            static_cast<double>(magnitude(route.points[route.next + 1] - route.points[route.next]));
    if (index + 1 == route.points.size()) state.length_after = 0;
    state.leg_start = position;
}

// The same for any point, after the points have changed or a link has been crossed.
template <Vector V>
void start_walk(Route<V>& route, std::size_t index, V position) {
    RouteState<V>& state = Internals::state(route);
    route.next = state.walk_end = index;
    while (state.walk_end + 1 < route.points.size() && !state.waypoints[state.walk_end].link)
        ++state.walk_end;
    state.length_after = 0;
    for (std::size_t i = route.points.size() - 1; i > index; --i)
        state.length_after += static_cast<double>(magnitude(route.points[i] - route.points[i - 1]));
    state.leg_start = position;
    state.look_after = -1;
    state.is_at_link = false;
}

// Leaves the body with no route to follow.
template <Vector V>
void end_route(Route<V>& route) {
    RouteState<V>& state = Internals::state(route);
    route.status = TravelStatus::arrived;
    state.search = SearchState::none;
    state.is_at_link = state.is_cut_off = false;
}

template <Vector V>
bool has_link_ahead(const Route<V>& route) {
    return Internals::state(route).walk_end + 1 < route.points.size();
}

// `length_left` in constant time, for a route that is being followed.
template <Vector V>
Scalar<V> distance_left(const Route<V>& route, V position) {
    return magnitude(route.points[route.next] - position) +
           static_cast<Scalar<V>>(Internals::state(route).length_after);
}

template <Vector V>
Holdups holdups_of(const Route<V>& route) {
    const RouteState<V>& state = Internals::state(route);
    return {.is_at_link = state.is_at_link,
            .is_cut_off = state.is_cut_off,
            .is_waiting = state.search != SearchState::none,
            .is_overdue = state.timer.is_overdue};
}

template <Vector V>
OrderProgress<V> progress_of(const Route<V>& route, V position, Delay delay) {
    OrderProgress<V> progress{delay, route.ahead(), length_left(route, position)};
    if (delay != Delay::at_link || progress.ahead.size() < 2) return progress;
    progress.link = Internals::state(route).waypoints[route.next].link;
    progress.link_end = Internals::state(route).waypoints[route.next + 1].place;
    return progress;
}

}  // namespace detail::inline STEER_ISA

/// Why a vehicle at this position has not arrived, with its route and the distance left.
template <Vector V>
OrderProgress<V> progress(const Route<V>& route, Exactly<V> position) {
    const bool has_order = route.is_under_way() || route.status == TravelStatus::unreachable;
    return detail::progress_of<V>(route, position,
                                  has_order ? detail::delay_of(detail::holdups_of(route)) : Delay::none);
}

/// Makes a point the origin, by taking it off all the route's positions. Do the same to the vehicle and its
/// level, and it goes on as it was.
template <Vector V>
void shift_origin(Route<V>& route, Exactly<V> new_origin) {
    const V origin = new_origin;
    detail::RouteState<V>& state = detail::Internals::state(route);
    for (V* point : {&route.goal, &route.nearest_reachable, &state.leg_start, &state.looked_from})
        *point -= origin;
    for (V& point : route.points) point -= origin;
    for (Waypoint<V>& waypoint : state.waypoints) waypoint.place.point -= origin;
    for (auto& portal : state.notes.portals) {
        if (portal) portal->corner -= origin;
    }
    detail::shift_origin<V>(state.notes.enclosure, origin);
}

/// Says that the vehicle is across the link that it stood at, so that it goes on from the link's end. Put the
/// vehicle there yourself. False if it stands at no link.
template <Vector V>
bool finish_link(Route<V>& route) {
    detail::RouteState<V>& state = detail::Internals::state(route);
    if (!route.is_under_way() || !state.is_at_link) return false;
    const std::size_t end = route.next + 1;
    // One link may begin where another ends.
    const bool goes_on = end + 1 < route.points.size() && !state.waypoints[end].link;
    detail::start_walk(route, goes_on ? end + 1 : end, route.points[end]);
    state.timer = {};
    return true;
}

}  // namespace steer
