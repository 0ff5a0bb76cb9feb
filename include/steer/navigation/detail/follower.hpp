#pragma once

// The route follower, which `navigate`, `travel`, `Crowd` and `Squad` share. `Follower::update` keeps a route
// valid while the body, its goal and the level change. It never searches: it asks for a search, which its
// caller runs at once or puts in a queue, and hands the result to `take`.

#include <cstddef>
#include <utility>

#include <steer/core/detail/inlining.hpp>
#include <steer/geometry/detail/shape_math.hpp>
#include <steer/navigation/detail/route_changes.hpp>

namespace steer::detail::inline STEER_ISA {

// The share of the route's margin that each test asks for. A later test asks for less than the one before, so
// that a body does not turn toward a point and then lose sight of it through rounding error.
namespace margin_share {
inline constexpr float to_turn = 1;         // toward a later point
inline constexpr float to_continue = 0.5F;  // on the present route
inline constexpr float to_brake = 0.25F;    // short of a wall
}  // namespace margin_share

// How a body follows its route. The defaults are those of one that keeps off the walls by itself.
template <Real T>
struct FollowOptions {
    bool goes_near = false;  // whether it goes as near as it can to a goal that is cut off, or waits
    // Whether a later stage slides it around corners. Then it keeps its route while half its width is clear.
    bool may_graze = false;
    // It looks ahead once it has come halfway to its next point, or has moved by this distance. A look costs
    // casts. Below 0, it looks in every step.
    T look_distance = -1;
    bool enters_links = true;  // a crowd says itself when an agent's turn has come
};

// One body and its route, for the length of a step.
template <Vector V, FollowerPlanner<V> Planner>
struct Follower {
    using T = Scalar<V>;

    const Vehicle<V>& vehicle;
    T elevation;
    const Planner& planner;
    Route<V>& route;
    FollowOptions<T> options{};
    RouteState<V>& state = Internals::state(route);

    // Starts on a new route. It is straight if that is best, and otherwise a guess that needs a search.
    STEER_RARE void start(const Place<V>& goal) const {
        const bool is_straight = planner.goes_straight({here(), goal, vehicle.radius});
        go_straight(here(), goal, state.waypoints);
        state.notes.clear();
        take(goal, is_straight ? RouteStatus::found : RouteStatus::searching, planner.stamp());
    }

    // Starts on the waypoints that a planner has just put in the route's state, for a level with this stamp.
    // While the planner is `searching`, they are a guess.
    void take(const Place<V>& goal, RouteStatus result, const LevelStamp& stamp) const {
        if (result == RouteStatus::invalid) state.waypoints.assign(2, {vehicle.position});
        route.points.clear();
        route.points.reserve(state.waypoints.capacity());
        for (const Waypoint<V>& waypoint : state.waypoints) route.points.push_back(waypoint.place.point);
        set_goal(goal);
        route.nearest_reachable = route.points.back();
        start_walk(route, 1, vehicle.position);

        state.is_guess = result == RouteStatus::searching;
        state.is_cut_off = result != RouteStatus::found && !state.is_guess;
        state.margin =
            state.is_guess ? 0 : planner.margin(state.waypoints.back().place, vehicle.radius).value_or(0);
        state.is_guess ? state.ask_for_search() : void(state.search = SearchState::none);
        state.retry = {};
        state.goal_drift = 0;
        state.stamp = stamp;
        // The wait goes on, so that planning again and again cannot hide that the body is stuck.
        state.timer.least_left = distance_left(route, vehicle.position);
        update_status();
    }

    // Brings the route up to date for a step. Returns whether it has given up the old one for a new one.
    bool update(const Place<V>& goal, T dt) const {
        const T shift = goal == goal_of(route) ? 0 : separation_of(goal, goal_of(route));
        const bool is_new = route.status == TravelStatus::arrived || (shift > 0 && shift > leeway());
        if (is_new) state.search = SearchState::none;
        if (is_new || (state.is_guess && shift > 0)) {
            start(goal);
        } else if (!state.is_guess && !state.is_at_link) {
            if (!holds(goal, shift > 0, dt)) state.ask_for_search();
        }
        return is_new;
    }

    // The one place where a route that is being followed gets its status.
    void update_status() const {
        const Delay delay = delay_of(holdups_of(route));
        if (delay == Delay::unreachable && !options.goes_near) {
            route.status = TravelStatus::unreachable;
        } else {
            const bool is_stuck = delay == Delay::unreachable || delay == Delay::stuck;
            route.status = is_stuck ? TravelStatus::stuck : TravelStatus::moving;
        }
    }

    [[nodiscard]] Place<V> here() const { return {vehicle.position, elevation}; }
    [[nodiscard]] const Place<V>& place(std::size_t index) const { return state.waypoints[index].place; }

    // The body's radius with a share of the route's margin. A negative margin always counts in full.
    [[nodiscard]] T padded_radius(float share) const {
        return vehicle.radius + (state.margin > 0 ? state.margin * static_cast<T>(share) : state.margin);
    }

private:
    void set_goal(const Place<V>& goal) const {
        route.goal = goal.point;
        state.goal_elevation = goal.elevation;
    }

    // How far a goal may move before the route to it is no guide to the new one.
    [[nodiscard]] T leeway() const { return 4 * vehicle.radius + distance_left(route, vehicle.position) / 4; }

    // Moves on along a planned route. False if that is not enough.
    [[nodiscard]] bool holds(const Place<V>& goal, bool has_goal_moved, T dt) const {
        const bool waits = state.is_cut_off && !options.goes_near;
        bool is_good = true;
        if (state.stamp != planner.stamp())
            is_good = survives_changes(route, here(), vehicle.radius,
                                       padded_radius(margin_share::to_continue), planner);
        const bool follows_goal = !has_goal_moved || follow_goal(goal);
        if (!waits && is_time_to_look()) is_good = look_ahead() && is_good;
        if (state.is_cut_off) is_good = !is_time_to_retry(waits, is_good, dt);
        return is_good && follows_goal;
    }

    // A failed search is the most costly kind, so it is repeated only after a change and a pause.
    [[nodiscard]] bool is_time_to_retry(bool waits, bool has_survived, T dt) const {
        constexpr T share_of_patience = T(0.25);
        const bool was_pushed = waits && magnitude(vehicle.position - state.leg_start) > vehicle.radius;
        state.retry.is_wanted = state.retry.is_wanted || was_pushed || !has_survived;
        state.retry.waited += dt;
        return state.retry.is_wanted &&
               state.retry.waited >= share_of_patience * default_patience(vehicle, dt);
    }

    // Bends the end of the route to a goal that has moved a little. False if that takes a search, or if the
    // route has been bent so far that another may be shorter.
    [[nodiscard]] STEER_RARE bool follow_goal(const Place<V>& goal) const {
        state.goal_drift += magnitude(goal.point - route.goal);
        set_goal(goal);
        const auto margin = planner.margin(goal, vehicle.radius);
        if (state.is_cut_off || !margin) return false;

        // The route keeps its points up to the first from which the goal is in sight.
        const auto sees_goal = [&](std::size_t kept) {
            if (kept == route.next) return planner.is_clear(here(), goal, vehicle.radius + *margin);
            return !state.waypoints[kept - 1].link &&
                   planner.is_clear(place(kept - 1), goal, vehicle.radius + *margin);
        };
        std::size_t kept = route.points.size() - 1;
        if (sees_goal(kept)) {
            while (kept > route.next && !state.waypoints[kept - 1].pinned && sees_goal(kept - 1)) --kept;
        } else if (!sees_goal(++kept)) {
            return false;
        }
        route.points.resize(kept);
        route.points.push_back(route.nearest_reachable = goal.point);
        state.waypoints.erase(state.waypoints.begin() + static_cast<std::ptrdiff_t>(kept),
                              state.waypoints.end());
        append(state.waypoints, {goal});
        if (state.notes.portals.size() > kept) state.notes.portals.resize(kept);
        state.margin = *margin;
        const T look_after = state.look_after;
        start_walk(route, route.next, state.leg_start);
        state.look_after = look_after;
        if (kept == route.next) state.goal_drift = 0;
        return state.goal_drift <= leeway();
    }

    [[nodiscard]] bool is_time_to_look() const {
        const T enough = lesser(state.look_after, options.look_distance);
        return enough < 0 || squared(vehicle.position - state.looked_from) > square(enough);
    }

    // Turns toward later points as they come into sight. False if the route no longer suits where the body
    // is.
    [[nodiscard]] STEER_RARE bool look_ahead() const {
        const bool has_strayed = is_far_off_leg();
        std::size_t next = route.next;
        while (next < state.walk_end && may_pass(next)) ++next;
        const bool is_in_sight = next != route.next || can_continue_to(next);
        if (next != route.next) head_for(route, next, vehicle.position);

        const V point = route.points[next];
        const T distance = magnitude(point - vehicle.position);
        const bool is_last = next + 1 == route.points.size();
        state.looked_from = vehicle.position;
        state.look_after = greater(distance / 2, is_last ? vehicle.radius / 2 : 0);
        state.is_at_link = options.enters_links && is_in_sight && next == state.walk_end && !is_last &&
                           distance <= vehicle.radius + resolution(point);
        return is_in_sight && (!has_strayed || is_last);
    }

    [[nodiscard]] bool may_pass(std::size_t index) const {
        const V point = route.points[index];
        const T distance = magnitude(point - vehicle.position);
        // A body that stands on a point, to within a quarter of the margin, goes on whatever it sees.
        if (distance <=
            greater(state.margin / 4, options.goes_near ? vehicle.radius / 64 : 0) + resolution(point))
            return true;

        const V onward = unit(route.points[index + 1] - point);
        const V midway = onward + unit(point - state.leg_start);  // between the two legs
        if (state.waypoints[index].pinned && detail::dot(vehicle.position - point, midway) <= 0 &&
            distance > vehicle.radius / 2)
            return false;
        const bool is_past = detail::dot(vehicle.position - point, onward) > 0;
        if (!options.may_graze || !is_past) return sees(index + 1, margin_share::to_turn);
        // A point that is far off may lead around a gap that is too narrow, which grazing would not notice.
        constexpr T near_radii = 4;
        return distance <= near_radii * vehicle.radius
                   ? can_continue_to(index + 1)
                   : planner.is_clear(here(), place(index + 1), vehicle.radius * T(0.95));
    }

    // Another way may be shorter for a body that is off its leg by two widths and an eighth of the leg's
    // length. No way is shorter than a straight last leg.
    [[nodiscard]] bool is_far_off_leg() const {
        if (route.next + 1 == route.points.size()) return false;
        const V from = state.leg_start;
        const V to = route.points[route.next];
        const V offset = from + (to - from) * share_along(from, to, vehicle.position) - vehicle.position;
        return magnitude(offset) > 4 * vehicle.radius + magnitude(to - from) / 8;
    }

    [[nodiscard]] bool sees(std::size_t index, float share) const {
        return planner.is_clear(here(), place(index), padded_radius(share));
    }

    [[nodiscard]] bool can_continue_to(std::size_t index) const {
        return options.may_graze ? planner.is_clear(here(), place(index), vehicle.radius / 2)
                                 : sees(index, margin_share::to_continue);
    }
};

}  // namespace steer::detail::inline STEER_ISA
