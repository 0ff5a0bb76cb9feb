#pragma once

// Walking a round of waypoints.

#include <cstddef>
#include <optional>
#include <span>

#include <steer/behaviors/arrive.hpp>
#include <steer/geometry/path_progress.hpp>

namespace steer {

/// What one patroller remembers.
struct Patrol {
    std::size_t next = 0;   ///< The index of the waypoint that the vehicle is heading for.
    bool reversed = false;  ///< Whether the vehicle is going from the last waypoint toward the first.
    /// Whether the vehicle has come to rest at the final waypoint, for `Repeat::once`.
    bool finished = false;
};

/// Options of `patrol`.
template <Real T>
struct PatrolOptions {
    /// What to do after the last waypoint.
    Repeat repeat = Repeat::loop;
    /// The distance at which a waypoint counts as visited. The vehicle's radius by default. Larger cuts
    /// corners and keeps more speed; 0 stops at each waypoint.
    std::optional<T> arrival_distance{};
};

/// Visits each waypoint in turn, going straight from wherever the vehicle is, and never skips one. The list
/// may change between calls. No opinion if the list is empty.
template <AnyEntity E>
Steering<VectorOf<E>> patrol(const E& entity, std::span<const VectorOf<E>> waypoints, Patrol& state,
                             const PatrolOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    if (waypoints.empty()) return {};
    const std::size_t last = waypoints.size() - 1;
    const bool was_shortened = state.next > last;
    if (was_shortened) state.next = last;
    const V goal = waypoints[state.next];
    const bool at_end = state.next == (state.reversed ? 0 : last);
    // Having finished another list says nothing about this one.
    if (was_shortened || !at_end) state.finished = false;
    if (at_end && (options.repeat == Repeat::once || last == 0)) {
        state.finished = state.finished || has_arrived(vehicle, goal);
    } else if (magnitude(goal - vehicle.position) <= options.arrival_distance.value_or(vehicle.radius) ||
               has_arrived(vehicle, goal)) {
        if (at_end && options.repeat == Repeat::back_and_forth) state.reversed = !state.reversed;
        // Adding `last` steps back by one, modulo the size.
        state.next = (state.next + (state.reversed ? last : 1)) % waypoints.size();
    }
    return arrive(vehicle, waypoints[state.next]);
}

}  // namespace steer
