#pragma once

// What the follower keeps with a route, and the one place where a status is derived from it.

#include <cstddef>
#include <cstdint>
#include <vector>

#include <steer/agent/detail/turn_lag.hpp>
#include <steer/agent/vehicle.hpp>
#include <steer/navigation/detail/level_change.hpp>
#include <steer/navigation/detail/query.hpp>
#include <steer/navigation/progress.hpp>
#include <steer/navigation/waypoint.hpp>

namespace steer::detail::inline STEER_ISA {

// The time without progress that counts as stuck: four times what the body needs to get up to speed and move
// by its own width.
template <Vector V>
Scalar<V> default_patience(const Vehicle<V>& vehicle, Scalar<V> dt) {
    const auto acceleration = max_acceleration(vehicle);
    if (!(vehicle.max_speed > 0 && acceleration > 0)) return 0;
    return 4 * (vehicle.max_speed / acceleration + 2 * vehicle.radius / vehicle.max_speed +
                vehicle.response_time + dt + 2 * turn_lag(vehicle));
}

// Notices when a body has long come no nearer to its goal.
template <Real T>
struct ProgressTimer {
    T least_left = unlimited<T>;  // the distance left when the body last made progress
    T waited = 0;                 // the time since then
    bool is_overdue = false;

    // `patience` gives the time that counts as long. It is called only for a body that makes no progress.
    template <std::invocable Patience>
    void update(T left, T radius, T dt, const Patience& patience) {
        const T least_progress = radius / 8;  // less than this may be only jostling
        const T setback = 4 * radius;         // after a detour or a push, progress counts from there
        if (left < least_left - least_progress) {
            *this = {left};
            return;
        }
        if (left > least_left + setback) least_left = left;
        waited += dt;
        if (waited > patience()) *this = {left, 0, true};
    }
};

// What may be in a body's way.
struct Holdups {
    bool is_at_link = false;
    bool is_cut_off = false;  // the route ends short of the goal
    bool is_waiting = false;  // for a crowd's search
    bool is_overdue = false;
    bool is_queuing = false;
    bool is_paused = false;
};

// TravelStatus and CrowdStatus are both coarser views of this.
inline Delay delay_of(const Holdups& holdups) {
    if (holdups.is_at_link) return Delay::at_link;
    if (holdups.is_paused) return Delay::paused;
    if (holdups.is_cut_off) return Delay::unreachable;
    if (holdups.is_waiting) return Delay::waiting_for_route;
    if (holdups.is_overdue) return Delay::stuck;
    return holdups.is_queuing ? Delay::queuing : Delay::none;
}

enum class SearchState : std::uint8_t {
    none,    // the route needs no search
    wanted,  // the follower has asked for one
    queued,  // these two occur only in a crowd
    running,
};

// When to search again for a goal that was cut off.
template <Real T>
struct Retry {
    bool is_wanted = false;  // whether a change may have opened a way
    T waited = 0;            // the time since the search failed
};

// A leg is the straight stretch up to one point of the route.
template <Vector V>
struct RouteState {
    using T = Scalar<V>;

    // What the planner said. The first are the route's points, with all else that is known of them.
    std::vector<Waypoint<V>> waypoints{};
    RouteNotes<V> notes{};
    T margin = 0;             // the spare room beside the body
    bool is_guess = false;    // it goes straight for the goal, until a search has found the way
    bool is_cut_off = false;  // it ends short of the goal

    // Whether that still holds.
    SearchState search = SearchState::none;
    Retry<T> retry{};
    LevelStamp stamp{};    // of the level that it was last tested against
    T goal_elevation = 0;  // as ordered
    T goal_drift = 0;      // how far the goal has moved since the route was planned

    // How far along it the body is.
    V leg_start{0};     // where the body turned toward its next point
    V looked_from{0};   // where it last looked ahead
    T look_after = -1;  // how far it may move before it looks again
    bool is_at_link = false;
    std::size_t walk_end = 0;  // the index of the next link's start, or else of the last point
    double length_after = 0;   // of the route beyond the next point
    ProgressTimer<T> timer{};  // a crowd has one with each order instead, since open ground has no routes

    void ask_for_search() {
        if (search == SearchState::none) search = SearchState::wanted;
    }
};

}  // namespace steer::detail::inline STEER_ISA
