#pragma once

// A unit's order, and keeping its route valid while the unit and the world move.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <steer/agent/vehicle.hpp>
#include <steer/navigation/plan_route.hpp>

namespace steer {

enum class TravelStatus {
    arrived,  // also before the first order
    moving,
    unreachable,  // the unit waits, and sets off if a way opens
    stuck,        // it has a route and keeps trying, but has long come no nearer
};

namespace detail {

template <Vector V>
struct RouteState {
    V leg_start{0};                               // where it turned toward its next point
    Scalar<V> margin = 0;                         // spare room beside the body
    Scalar<V> least_left = unlimited<Scalar<V>>;  // the length still to go when it last made progress
    Scalar<V> waited = 0;                         // the time since
    std::uint64_t obstacles_revision = 0;
    std::uint64_t graph_revision = 0;
};

}  // namespace detail

// What one unit remembers. It refers to nothing else, so it can be copied and kept anywhere.
template <Vector V>
struct Route {
    TravelStatus status = TravelStatus::arrived;
    V goal{0};
    V nearest_reachable{0};   // the goal, unless that is unreachable
    std::vector<V> points{};  // as planned
    std::size_t next = 0;     // the point it is heading for

    detail::RouteState<V> state{};

    [[nodiscard]] bool is_under_way() const {
        return status == TravelStatus::moving || status == TravelStatus::stuck;
    }

    // The points still to pass.
    [[nodiscard]] std::span<const V> ahead() const {
        return is_under_way() ? std::span(points).subspan(next) : std::span<const V>();
    }
};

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

template <Vector V>
void replan(const Vehicle<V>& unit, Route<V>& route, const Navigation<V>& navigation) {
    const RouteStatus result = plan_route(navigation, unit.position, route.goal, unit.radius, route.points);
    if (result == RouteStatus::invalid) route.points.assign(2, unit.position);
    if (result != RouteStatus::found) {
        route.status = TravelStatus::unreachable;
    } else {
        if (!route.is_under_way()) route.status = TravelStatus::moving;
        route.state.margin = route_margin(navigation.obstacles(), route.goal, unit.radius);
    }
    route.nearest_reachable = route.points.back();
    route.next = 1;
    route.state.leg_start = unit.position;
    route.state.least_left = length_left(route, unit.position);
    route.state.obstacles_revision = navigation.obstacles().revision();
    route.state.graph_revision = navigation.graph_revision();
}

// The body's radius with a share of the route's margin.
template <Vector V>
Scalar<V> padded_radius(const Vehicle<V>& unit, const Route<V>& route, Scalar<V> share) {
    return unit.radius + (route.state.margin > 0 ? route.state.margin * share : route.state.margin);
}

// Turns toward later points as they come into sight. False if the route no longer suits where the unit is.
template <Vector V>
bool look_ahead(const Vehicle<V>& unit, Route<V>& route, const Obstacles<V>& obstacles) {
    const std::vector<V>& points = route.points;
    const std::size_t before = route.next;
    const auto sees = [&](std::size_t i, Scalar<V> share) {
        return is_clear(obstacles, unit.position, points[i], padded_radius(unit, route, share));
    };
    const auto away = [&](V from, V to) { return nearest(Segment<V>{from, to}, unit.position).distance; };

    // A push may have left it beside a later leg.
    const auto strayed = away(route.state.leg_start, points[before]);
    auto least = strayed;
    for (std::size_t i = before + 2; i < points.size(); ++i) {
        const auto distance = away(points[i - 1], points[i]);
        if (distance >= least || !sees(i, 1)) continue;
        least = distance;
        route.next = i;
    }
    const auto is_on = [&](V point) {
        return magnitude(point - unit.position) <= greater(route.state.margin / 4, 0) + resolution(point);
    };
    while (route.next + 1 < points.size() && (is_on(points[route.next]) || sees(route.next + 1, 1)))
        ++route.next;
    if (route.next != before) {
        route.state.leg_start = unit.position;
        return true;
    }
    // From far off its leg, another way may be shorter.
    const auto leeway = 4 * unit.radius + magnitude(points[before] - route.state.leg_start) / 8;
    return (before + 1 == points.size() || strayed <= leeway) && sees(before, Scalar<V>(0.5));
}

template <Vector V>
bool is_blocked_ahead(const Vehicle<V>& unit, const Route<V>& route, const Obstacles<V>& obstacles) {
    const auto ahead = route.ahead();
    const auto radius = padded_radius(unit, route, Scalar<V>(0.5));
    const auto is_blocked = [&](V from, V to) { return !is_clear(obstacles, from, to, radius); };
    return std::adjacent_find(ahead.begin(), ahead.end(), is_blocked) != ahead.end();
}

// Brings the route up to date for a step. `patience` is the time without progress that counts as stuck.
template <Vector V>
void update_route(const Vehicle<V>& unit, Route<V>& route, const Navigation<V>& navigation, Scalar<V> dt,
                  Scalar<V> patience) {
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    if (route.status == TravelStatus::arrived) return;
    const Obstacles<V>& obstacles = navigation.obstacles();
    const bool obstacles_changed = route.state.obstacles_revision != obstacles.revision();
    const bool graph_changed = route.state.graph_revision != navigation.graph_revision();
    route.state.waited += dt;
    if (route.status == TravelStatus::unreachable) {
        // A failed search is the dearest kind, so it is not repeated at every step.
        const bool pushed = magnitude(unit.position - route.state.leg_start) > unit.radius;
        if (!(obstacles_changed || graph_changed || pushed) || route.state.waited < patience / 4) return;
        route.state.waited = 0;
        return replan(unit, route, navigation);
    }

    route.state.obstacles_revision = obstacles.revision();
    if (graph_changed || !look_ahead(unit, route, obstacles) ||
        (obstacles_changed && is_blocked_ahead(unit, route, obstacles)))
        replan(unit, route, navigation);
    if (!route.is_under_way()) return;

    const auto left = length_left(route, unit.position);
    const bool progressed = left < route.state.least_left - unit.radius / 8;
    if (!progressed && route.state.waited <= patience) return;
    route.status = progressed ? TravelStatus::moving : TravelStatus::stuck;
    route.state.least_left = left;
    route.state.waited = 0;
}

}  // namespace detail

// Sends the unit to a point, in place of any earlier order. A goal that is not finite is unreachable.
template <Vector V>
TravelStatus order(const Vehicle<V>& unit, Given<V> goal, const Navigation<V>& navigation, Route<V>& route) {
    route.goal = goal;
    route.status = TravelStatus::moving;
    route.state.waited = 0;
    detail::replan(unit, route, navigation);
    return route.status;
}

}  // namespace steer
