#pragma once

// The route follower, which `navigate`, `travel`, `Crowd` and `Squad` share. It keeps a route valid while the
// unit, its goal and the level change: which point is next, and when the route must be planned again.

#include <cstddef>

#include <steer/navigation/route.hpp>

namespace steer::detail::inline STEER_ISA {

// The share of the route's margin that each test asks for. A later test asks for less than the one before, so
// that a unit does not turn toward a point and then lose sight of it through rounding error.
namespace margin_share {
inline constexpr float to_turn = 1;         // toward a later point
inline constexpr float to_continue = 0.5F;  // on the present route
inline constexpr float to_brake = 0.25F;    // short of a wall
}  // namespace margin_share

// One unit and its route, for the length of a step. Nothing here searches.
template <Vector V, PlannerOf<V> Planner>
struct Follower {
    using T = Scalar<V>;

    const Vehicle<V>& unit;
    T elevation;
    const Planner& planner;
    Route<V>& route;
    // Whether a later stage slides the unit around corners. Then it keeps its route while half its width is
    // clear.
    bool may_graze = false;

    [[nodiscard]] Place<V> here() const { return {unit.position, elevation}; }
    [[nodiscard]] Place<V> place(std::size_t index) const { return waypoint_at(route, index).place; }

    // The body's radius with a share of the route's margin. A negative margin always counts in full.
    [[nodiscard]] T padded_radius(float share) const {
        const T margin = route.state.margin;
        return unit.radius + (margin > 0 ? margin * static_cast<T>(share) : margin);
    }

    [[nodiscard]] bool sees(std::size_t index, float share) const {
        return planner.is_clear(here(), place(index), padded_radius(share));
    }

    // Takes note of changes to the level. False if they call for a new route.
    [[nodiscard]] bool survives_changes() const {
        const LevelFingerprints before = route.state.fingerprints;
        const LevelFingerprints now = route.state.fingerprints = planner.fingerprints();
        if (now == before) return true;
        if (now.ways != before.ways || route.state.is_cut_off) return false;  // a way may have opened

        const T radius = padded_radius(margin_share::to_continue);
        const Box<V> changed = expanded(planner.changed_since(before.walls), 2 * radius);
        for (std::size_t i = route.next; i < route.points.size(); ++i) {
            const V from = i == route.next ? unit.position : route.points[i - 1];
            if (!boxes_overlap(changed, merged(Box<V>{from, from}, {route.points[i], route.points[i]})))
                continue;
            const bool is_walked = i == route.next || !waypoint_at(route, i - 1).link;
            if (is_walked && !planner.is_clear(i == route.next ? here() : place(i - 1), place(i), radius))
                return false;
            const bool stops_there = i + 1 == route.points.size() || !is_walked;
            if (stops_there && !planner.margin(place(i), unit.radius)) return false;
        }
        return true;
    }

    // Turns toward later points as they come into sight. False if the route no longer suits where the unit
    // is.
    [[nodiscard]] bool look_ahead() const {
        const bool has_strayed = is_far_off_leg();
        std::size_t next = route.next;
        while (next < route.state.walk_end && may_pass(next)) ++next;
        if (next != route.next) {
            head_for(route, next, unit.position);
        } else if (!can_continue_to(next)) {
            return false;
        }
        const V point = route.points[route.next];
        route.state.is_at_link = route.next == route.state.walk_end && route.next + 1 < route.points.size() &&
                                 magnitude(point - unit.position) <= unit.radius + resolution(point);
        return !has_strayed || route.next + 1 == route.points.size();
    }

    // Bends the end of the route to a goal that has moved a little. False if that takes a search, or if the
    // route has been bent so far that another may be shorter.
    [[nodiscard]] bool follow_goal(const Place<V>& goal) const {
        RouteState<V>& state = route.state;
        state.goal_drift += magnitude(goal.point - route.goal);
        route.goal = goal.point;
        state.goal_elevation = goal.elevation;
        const auto margin = planner.margin(goal, unit.radius);
        if (state.is_cut_off || state.is_at_link || !margin) return false;

        // The route keeps its points up to the first from which the goal is in sight.
        const auto sees_goal = [&](std::size_t kept) {
            if (kept == route.next) return planner.is_clear(here(), goal, unit.radius + *margin);
            return !waypoint_at(route, kept - 1).link &&
                   planner.is_clear(place(kept - 1), goal, unit.radius + *margin);
        };
        std::size_t kept = route.points.size() - 1;
        if (sees_goal(kept)) {
            while (kept > route.next && !waypoint_at(route, kept - 1).pinned && sees_goal(kept - 1)) --kept;
        } else if (!sees_goal(++kept)) {
            return false;
        }
        route.points.resize(kept);
        route.points.push_back(route.nearest_reachable = goal.point);
        state.waypoints.erase(state.waypoints.begin() + static_cast<std::ptrdiff_t>(kept),
                              state.waypoints.end());
        append(state.waypoints, {goal});
        state.margin = *margin;
        start_walk(route, route.next, state.leg_start);
        if (kept == route.next) state.goal_drift = 0;
        return state.goal_drift <= leeway();
    }

    // How far a goal may move before the route to it is no guide to the new one.
    [[nodiscard]] T leeway() const { return 4 * unit.radius + distance_left(route, unit.position) / 4; }

private:
    [[nodiscard]] bool may_pass(std::size_t index) const {
        const V point = route.points[index];
        const T distance = magnitude(point - unit.position);
        // A unit that stands on a point, to within a quarter of the margin, goes on whatever it sees.
        if (distance <= greater(route.state.margin / 4, 0) + resolution(point)) return true;
        const V onward = steer::unit(route.points[index + 1] - point);
        const V midway = onward + steer::unit(point - route.state.leg_start);  // between the two legs
        if (waypoint_at(route, index).pinned && detail::dot(unit.position - point, midway) <= 0 &&
            distance > unit.radius / 2)
            return false;
        const bool is_past = detail::dot(unit.position - point, onward) > 0;
        return may_graze && is_past ? can_continue_to(index + 1) : sees(index + 1, margin_share::to_turn);
    }

    // Another way may be shorter for a unit that is off its leg by two widths and an eighth of the leg's
    // length. No way is shorter than a straight last leg.
    [[nodiscard]] bool is_far_off_leg() const {
        if (route.next + 1 == route.points.size()) return false;
        const V from = route.state.leg_start;
        const V to = route.points[route.next];
        const V offset = from + (to - from) * share_along(from, to, unit.position) - unit.position;
        return magnitude(offset) > 4 * unit.radius + magnitude(to - from) / 8;
    }

    [[nodiscard]] bool can_continue_to(std::size_t index) const {
        return may_graze ? planner.is_clear(here(), place(index), unit.radius / 2)
                         : sees(index, margin_share::to_continue);
    }
};

// Brings a route up to date for a step, and plans it again at once if need be. `patience` is the time without
// progress that counts as stuck.
template <Vector V, class Planner>
void update_route(const Follower<V, Planner>& follower, Scalar<V> dt, Scalar<V> patience) {
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    const auto& [unit, elevation, planner, route, may_graze] = follower;
    // Route is an aggregate, so a move takes its points and leaves its other fields.
    if (route.next > route.points.size()) route = {};
    RouteState<V>& state = route.state;
    if (route.status == TravelStatus::arrived || state.is_at_link) return;

    if (route.status == TravelStatus::unreachable) {
        // A failed search is the most costly kind, so it is repeated only after a change and a pause.
        const bool was_pushed = magnitude(unit.position - state.leg_start) > unit.radius;
        state.timer.waited += dt;
        if (!(was_pushed || state.fingerprints != planner.fingerprints()) ||
            state.timer.waited < patience / 4)
            return;
        state.timer = {};
        return replan(unit, elevation, planner, route);
    }

    const bool has_next = route.next < route.points.size();
    const bool was_set_by_hand =
        state.waypoints.size() != route.points.size() || state.measured != route.next;
    if (has_next && was_set_by_hand) start_walk(route, route.next, state.leg_start);
    if (!has_next || !follower.survives_changes() || !follower.look_ahead())
        replan(unit, elevation, planner, route);
    if (!route.is_under_way()) return;
    state.timer.update(distance_left(route, unit.position), unit.radius, dt, [&] { return patience; });
    route.status = travel_status(delay_of(holdups_of(route)));
}

}  // namespace steer::detail::inline STEER_ISA
