#pragma once

// Driving in streets. A car follows its lanes, keeps a safe distance by Gipps's car-following model, and
// takes its turn where lanes cross or merge: first come, first served.

#include <cstddef>
#include <span>
#include <vector>

#include <steer/driving/detail/streets/step.hpp>
#include <steer/driving/streets.hpp>

namespace steer {

/// The driver of one car in the streets. You set the route, and `drive_streets` sets the rest.
template <Real T>
struct Motorist {
    /// The lanes to drive, from the one that the car is in. Each must be an exit of the one before it. Lanes
    /// are removed as the car leaves them, and you may add more at any time. A car with no route, such as the
    /// player's, is one that the others stop for.
    std::vector<std::size_t> route{};

    /// What to apply to the car in this step. With no route, they brake it to rest.
    Controls<T> controls{};
    /// The time for which the car has stood without being parked.
    T waited = 0;
    /// Whether the car rests at the end of its route.
    bool parked = false;
    /// Whether the car waits for a way that is full or obstructed, and not just for its turn. You may then
    /// replace all of the route after its first lane.
    bool blocked = false;
    /// Whether the car does not move though it is free to. It loses its right of way until it moves again.
    bool stalled = false;

    /// The motorist's working state, which is for `drive_streets` alone.
    detail::MotoristState<T> state{};
};

/// Sets every motorist's `controls` for one step. `motorists[i]` drives `cars[i]`. Between steps, cars may be
/// added, removed or reordered together with their motorists. The time grows with the square of their number.
template <Vector2 V>
void drive_streets(Given<std::span<const Chassis<V>>> cars, const Streets<V>& streets,
                   Given<std::span<Motorist<Scalar<V>>>> motorists, Scalar<V> dt) {
    STEER_ASSERT(cars.size() == motorists.size(), "cars and motorists must be equally many");
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    if (dt > 0) detail::step_traffic<V>({streets.network, cars, motorists, dt});
}

}  // namespace steer
