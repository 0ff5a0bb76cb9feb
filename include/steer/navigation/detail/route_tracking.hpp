#pragma once

// Keeps a route valid while the unit and the world move: which point is next, when to plan again, and whether
// the unit is stuck. A leg is the straight stretch up to one point of the route.

#include <algorithm>
#include <cstddef>
#include <vector>

#include <steer/navigation/route.hpp>

namespace steer::detail {

// The share of the route's margin that each test asks for. A later test asks for less than the one before, so
// that a unit does not turn toward a point and then lose sight of it through rounding error.
namespace margin_share {
inline constexpr float to_turn = 1;         // toward a later point
inline constexpr float to_continue = 0.5F;  // on the present route
inline constexpr float to_brake = 0.25F;    // short of a wall
}  // namespace margin_share

// The body's radius with a share of the route's margin. A negative margin always counts in full.
template <Vector V>
Scalar<V> padded_radius(const Vehicle<V>& unit, const Route<V>& route, float share) {
    const auto margin = route.state.margin;
    return unit.radius + (margin > 0 ? margin * static_cast<Scalar<V>>(share) : margin);
}

// The time without progress that counts as stuck: four times what the unit needs to get up to speed and move
// by its own width.
template <Vector V>
Scalar<V> default_patience(const Vehicle<V>& unit, Scalar<V> dt) {
    const auto acceleration = max_acceleration(unit);
    if (!(unit.max_speed > 0 && acceleration > 0)) return 0;
    return 4 * (unit.max_speed / acceleration + 2 * unit.radius / unit.max_speed + unit.response_time + dt);
}

// Turns toward later points as they come into sight. False if the route no longer suits where the unit is.
template <Vector V>
bool look_ahead(const Vehicle<V>& unit, Route<V>& route, const Obstacles<V>& obstacles) {
    const std::vector<V>& points = route.points;
    const std::size_t old_next = route.next;
    if (old_next >= points.size()) return false;
    const auto sees = [&](std::size_t i, float share) {
        return is_clear(obstacles, unit.position, points[i], padded_radius(unit, route, share));
    };
    const auto distance_to_leg = [&](V from, V to) {
        return nearest(Segment<V>{from, to}, unit.position).distance;
    };

    // A push may have left the unit nearer to a later leg.
    const auto strayed = distance_to_leg(route.state.leg_start, points[old_next]);
    auto least_distance = strayed;
    for (std::size_t i = old_next + 2; i < points.size(); ++i) {
        const auto distance = distance_to_leg(points[i - 1], points[i]);
        if (distance >= least_distance || !sees(i, margin_share::to_turn)) continue;
        least_distance = distance;
        route.next = i;
    }
    // A unit that stands on a point, to within a quarter of the margin, goes on whatever it sees.
    const auto is_on = [&](V point) {
        return magnitude(point - unit.position) <= greater(route.state.margin / 4, 0) + resolution(point);
    };
    while (route.next + 1 < points.size() &&
           (is_on(points[route.next]) || sees(route.next + 1, margin_share::to_turn)))
        ++route.next;
    if (route.next != old_next) {
        route.state.leg_start = unit.position;
        return true;
    }
    // Another way may be shorter for a unit that is off its leg by two widths and an eighth of the leg's
    // length. No way is shorter than a straight last leg.
    const auto leeway = 4 * unit.radius + magnitude(points[old_next] - route.state.leg_start) / 8;
    const bool is_last_leg = old_next + 1 == points.size();
    return (is_last_leg || strayed <= leeway) && sees(old_next, margin_share::to_continue);
}

// Whether an obstacle lies across a leg after the present one.
template <Vector V>
bool is_blocked_ahead(const Vehicle<V>& unit, const Route<V>& route, const Obstacles<V>& obstacles) {
    const auto ahead = route.ahead();
    const auto radius = padded_radius(unit, route, margin_share::to_continue);
    const auto is_blocked = [&](V from, V to) { return !is_clear(obstacles, from, to, radius); };
    return std::adjacent_find(ahead.begin(), ahead.end(), is_blocked) != ahead.end();
}

// Sets the status of a route that is under way to `moving` or `stuck`.
template <Vector V>
void track_progress(const Vehicle<V>& unit, Route<V>& route, Scalar<V> patience) {
    const auto least_progress = unit.radius / 8;  // less than this may be only jostling
    const auto left = length_left(route, unit.position);
    const bool progressed = left < route.state.least_left - least_progress;
    if (!progressed && route.state.waited <= patience) return;
    route.status = progressed ? TravelStatus::moving : TravelStatus::stuck;
    route.state.least_left = left;
    route.state.waited = 0;
}

// Brings the route up to date for a step. `patience` is the time without progress that counts as stuck.
template <Vector V>
void update_route(const Vehicle<V>& unit, Route<V>& route, const Navigation<V>& navigation, Scalar<V> dt,
                  Scalar<V> patience) {
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    // Route is an aggregate, so a move takes its points and leaves its other fields.
    const bool was_moved_from = route.next > route.points.size();
    if (was_moved_from) route = {};
    if (route.status == TravelStatus::arrived) return;

    const Obstacles<V>& obstacles = navigation.obstacles();
    const bool obstacles_changed = route.state.obstacles_fingerprint != obstacles.fingerprint();
    const bool graph_changed = route.state.graph_fingerprint != navigation.graph_fingerprint();
    route.state.waited += dt;
    if (route.status == TravelStatus::unreachable) {
        // A failed search is the most costly kind, so it is repeated only after a change and a pause.
        const auto pause = patience / 4;
        const bool was_pushed = magnitude(unit.position - route.state.leg_start) > unit.radius;
        if (!(obstacles_changed || graph_changed || was_pushed) || route.state.waited < pause) return;
        route.state.waited = 0;
        return replan(unit, route, navigation);
    }

    route.state.obstacles_fingerprint = obstacles.fingerprint();
    if (graph_changed || !look_ahead(unit, route, obstacles) ||
        (obstacles_changed && is_blocked_ahead(unit, route, obstacles)))
        replan(unit, route, navigation);
    if (route.is_under_way()) track_progress(unit, route, patience);
}

}  // namespace steer::detail
