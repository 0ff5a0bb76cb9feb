#pragma once

// Driving in streets. A car follows its lanes, keeps a safe distance by Gipps's car-following model, and
// takes its turn where lanes cross or merge: first come, first served.

#include <cstddef>
#include <span>
#include <vector>

#include <steer/driving/detail/streets/right_of_way.hpp>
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

namespace detail {

// Sets the motorist's controls, and what it reports.
template <Vector2 V>
void drive_motorist(const StreetTraffic<V>& traffic, std::size_t self) {
    using T = Scalar<V>;
    const Chassis<V>& car = traffic.cars[self];
    Motorist<T>& motorist = traffic.motorists[self];
    MotoristState<T>& state = motorist.state;
    state.usual_dt = state.usual_dt > 0 ? state.usual_dt + (traffic.dt - state.usual_dt) / 32 : traffic.dt;
    // Cars in a zone that it may not enter are none of its concern.
    const T horizon = state.zone && !motorist.stalled ? state.zone->from : state.stop + queue_gap(car);
    const T until = lesser(state.distance + sight_distance(car, traffic.dt), horizon);
    T stop = unlimited<T>;
    for (std::size_t i = 0; i < traffic.cars.size(); ++i) {
        if (i != self)
            stop = lesser(stop, stop_behind(car, traffic.network, state, traffic.cars[i], until,
                                            passing_margin(car, traffic.motorists[i])));
    }
    // A standing car does not start for less than this, so that it does not creep.
    const T least_move = car.width / 8;
    // A stalled car keeps trying, since only moving shows that it can.
    const T own_stop = motorist.stalled ? greater(state.stop, state.distance + 2 * least_move) : state.stop;
    const T room = lesser(stop, own_stop) - state.distance;
    const bool stands = is_standing(car);
    const bool stays = stands && room < least_move;
    motorist.controls = follow_course(car, traffic.network, state, stays ? 0 : room, traffic.dt);

    const bool at_stop = stands && state.stop - state.distance < least_move;
    state.idle = stands && !stays ? state.idle + traffic.dt : 0;
    motorist.stalled = stands && (motorist.stalled || state.idle > stall_time(car) + traffic.dt);
    motorist.parked = at_stop && (!state.zone || ends_in_zone(motorist));
    motorist.blocked = at_stop && state.distance < state.course.storage[0].along.to &&
                       (state.request == ZoneRequest::obstructed || state.request == ZoneRequest::no_room);
    motorist.waited = stands && !motorist.parked ? motorist.waited + traffic.dt : 0;
}

}  // namespace detail

/// Sets every motorist's `controls` for one step. `motorists[i]` drives `cars[i]`. Between steps, cars may be
/// added, removed or reordered together with their motorists. The time grows with the square of their number.
template <Vector2 V>
void drive_streets(Given<std::span<const Chassis<V>>> cars, const Streets<V>& streets,
                   Given<std::span<Motorist<Scalar<V>>>> motorists, Scalar<V> dt) {
    STEER_ASSERT(cars.size() == motorists.size(), "cars and motorists must be equally many");
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    if (!(dt > 0)) return;
    const detail::StreetNetwork<V>& network = streets.network;
    for (std::size_t i = 0; i < cars.size(); ++i) {
        auto& motorist = motorists[i];
        if (motorist.route.empty() || motorist.route[0] >= streets.lanes.size()) {
            motorist = {.route = std::move(motorist.route), .controls = detail::pedals_for(cars[i], 0, dt)};
            continue;
        }
        STEER_ASSERT(network.largest.joined(detail::footprint_of(cars[i])) == network.largest,
                     "streets must be planned for the size and turn_radius of every car with a route");
        detail::locate_car(cars[i], network, motorist);
        detail::look_for_zone(network, motorist.state);
    }
    const detail::StreetTraffic<V> traffic{network, cars, motorists, dt};
    for (const auto stage : {detail::make_request<V>, detail::answer_request<V>, detail::drive_motorist<V>}) {
        for (std::size_t i = 0; i < cars.size(); ++i) {
            if (motorists[i].state.course.count > 0) stage(traffic, i);
        }
    }
}

}  // namespace steer
