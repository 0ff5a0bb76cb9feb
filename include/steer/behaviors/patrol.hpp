#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include <steer/behaviors/arrive.hpp>
#include <steer/geometry/path_progress.hpp>

namespace steer {

// What one patroller remembers.
struct Patrol {
    std::size_t next = 0;   // the waypoint that it is heading for
    bool reversed = false;  // going down the list
    bool finished = false;  // at the last waypoint, for Repeat::once
};

template <Real T>
struct PatrolOptions {
    Repeat repeat = Repeat::loop;
    std::optional<T> arrival_distance{};  // its radius by default; 0 stops at each
};

// Visits each waypoint in turn, straight from wherever it is, and never skips one.
template <Vector V>
Steering<V> patrol(const Vehicle<V>& vehicle, Given<std::span<const V>> waypoints, Patrol& state,
                   const PatrolOptions<Scalar<V>>& options = {}) {
    if (waypoints.empty()) return {};
    const std::size_t last = waypoints.size() - 1;
    state.next = detail::lesser(state.next, last);
    const V goal = waypoints[state.next];
    const bool at_end = state.next == (state.reversed ? 0 : last);
    if (at_end && (options.repeat == Repeat::once || last == 0)) {
        state.finished = state.finished || has_arrived(vehicle, goal);
    } else if (magnitude(goal - vehicle.position) <= options.arrival_distance.value_or(vehicle.radius) ||
               has_arrived(vehicle, goal)) {
        if (at_end && options.repeat == Repeat::back_and_forth) state.reversed = !state.reversed;
        state.next = (state.next + (state.reversed ? last : 1)) % waypoints.size();
    }
    return arrive(vehicle, waypoints[state.next]);
}

}  // namespace steer
