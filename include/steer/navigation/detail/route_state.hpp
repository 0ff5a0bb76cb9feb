#pragma once

// What the follower keeps with a route, and the one place where a status is derived from it.

#include <cstddef>
#include <vector>

#include <steer/agent/vehicle.hpp>
#include <steer/navigation/planner.hpp>
#include <steer/navigation/progress.hpp>

namespace steer::detail::inline STEER_ISA {

// The time without progress that counts as stuck: four times what the unit needs to get up to speed and move
// by its own width.
template <Vector V>
Scalar<V> default_patience(const Vehicle<V>& unit, Scalar<V> dt) {
    const auto acceleration = max_acceleration(unit);
    if (!(unit.max_speed > 0 && acceleration > 0)) return 0;
    return 4 * (unit.max_speed / acceleration + 2 * unit.radius / unit.max_speed + unit.response_time + dt);
}

// Notices when a unit has long come no nearer to its goal.
template <Real T>
struct ProgressTimer {
    T least_left = unlimited<T>;  // the distance left when the unit last made progress
    T waited = 0;                 // the time since then
    bool is_overdue = false;

    // `patience` gives the time that counts as long. It is called only for a unit that makes no progress.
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

// What may be in a unit's way.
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

// A leg is the straight stretch up to one point of the route.
template <Vector V>
struct RouteState {
    using T = Scalar<V>;

    V leg_start{0};        // where the unit turned toward its next point
    T margin = 0;          // the spare room beside the body
    T goal_elevation = 0;  // as ordered
    T goal_drift = 0;      // how far the goal has moved since the route was planned
    ProgressTimer<T> timer{};
    bool is_at_link = false;
    bool is_cut_off = false;
    LevelFingerprints fingerprints{};  // of the level that the route was last tested against

    std::size_t walk_end = 0;  // the index of the next link's start, or else of the last point
    std::size_t measured = 0;  // the index of the point from which the route is `length_after` long
    double length_after = 0;
    std::vector<Waypoint<V>> waypoints{};  // the route's points, with all else that the planner said of them
};

}  // namespace steer::detail::inline STEER_ISA
