#pragma once

// One step of all the motorists, stage by stage. Each stage is done for every car before the next begins.

#include <cstddef>
#include <initializer_list>
#include <utility>

#include <steer/driving/detail/streets/backing.hpp>
#include <steer/driving/detail/streets/right_of_way.hpp>

namespace steer::detail::inline STEER_ISA {

// A standing car does not start for less than this, so that it does not creep.
template <Vector2 V>
Scalar<V> least_move(const Chassis<V>& car) {
    return car.width / 8;
}

// The distance within which the car must be able to stop, for the cars ahead and for its next zone.
template <Vector2 V>
Scalar<V> room_ahead(const StreetTraffic<V>& traffic, std::size_t self) {
    using T = Scalar<V>;
    const Chassis<V>& car = traffic.cars[self];
    const Motorist<T>& motorist = traffic.motorists[self];
    const MotoristState<T>& state = motorist.state;
    // A stalled car keeps trying, since only moving shows that it can.
    T stop = motorist.stalled ? greater(state.stop, state.distance + 2 * least_move(car)) : state.stop;
    // Cars in a zone that it may not enter are none of its concern.
    const T horizon = stop + (state.zone ? zone_margin(traffic.network) : queue_gap(car));
    const T until = lesser(state.distance + sight_distance(car, traffic.dt), horizon);
    for (std::size_t i = 0; i < traffic.cars.size(); ++i) {
        if (i == self) continue;
        const T margin = passing_margin(car, traffic.motorists[i]);
        stop = lesser(stop, stop_behind(car, traffic.network, state, traffic.cars[i], until, margin));
    }
    const T room = stop - state.distance;
    return is_standing(car) && room < least_move(car) ? 0 : room;
}

// Sets the motorist's controls, and what it reports.
template <Vector2 V>
void drive_motorist(const StreetTraffic<V>& traffic, std::size_t self) {
    using T = Scalar<V>;
    const Chassis<V>& car = traffic.cars[self];
    Motorist<T>& motorist = traffic.motorists[self];
    MotoristState<T>& state = motorist.state;
    state.usual_dt = state.usual_dt > 0 ? state.usual_dt + (traffic.dt - state.usual_dt) / 32 : traffic.dt;
    state.extra_dt = traffic.dt - state.usual_dt;
    const bool stands = is_standing(car);
    const bool retreats = state.retreat < state.distance - (stands ? least_move(car) : 0);
    const T room = retreats ? 0 : room_ahead(traffic, self);
    motorist.controls =
        retreats ? back_up(traffic, self) : follow_course(car, traffic.network, state, room, traffic.dt);
    // The plan keeps cars apart only on their courses, so one that is off its own feels its way back.
    if (room > 0 && is_astray(car, traffic.network, state) &&
        !can_move(traffic, self, 1, motorist.controls.steering))
        motorist.controls = follow_course(car, traffic.network, state, 0, traffic.dt);

    const bool at_stop = stands && state.stop - state.distance < least_move(car);
    state.idle = stands && room > 0 ? state.idle + traffic.dt : 0;
    motorist.stalled = stands && (motorist.stalled || state.idle > stall_time(car) + traffic.dt);
    motorist.parked = at_stop && (!state.zone || ends_in_zone(motorist));
    motorist.blocked = at_stop && state.distance < state.course.storage[0].along.to &&
                       (state.request == ZoneRequest::obstructed || state.request == ZoneRequest::no_room);
    motorist.waited = stands && !motorist.parked ? motorist.waited + traffic.dt : 0;
}

// Finds the motorist's place, or brakes a car that has no route.
template <Vector2 V>
void begin_step(const StreetTraffic<V>& traffic, std::size_t self) {
    const Chassis<V>& car = traffic.cars[self];
    auto& motorist = traffic.motorists[self];
    if (motorist.route.empty() || motorist.route[0] >= traffic.network.lane_count) {
        motorist = {.route = std::move(motorist.route), .controls = pedals_for(car, 0, traffic.dt)};
        return;
    }
    STEER_ASSERT(traffic.network.largest.joined(footprint_of(car)) == traffic.network.largest,
                 "streets must be planned for the size and turn_radius of every car with a route");
    locate_car(car, traffic.network, motorist);
    look_for_zone(traffic.network, motorist.state);
}

template <Vector2 V>
void step_traffic(const StreetTraffic<V>& traffic) {
    for (std::size_t i = 0; i < traffic.cars.size(); ++i) begin_step(traffic, i);
    for (const auto stage : {make_request<V>, answer_request<V>, plan_retreat<V>, drive_motorist<V>}) {
        for (std::size_t i = 0; i < traffic.cars.size(); ++i) {
            if (traffic.motorists[i].state.course.count > 0) stage(traffic, i);
        }
    }
}

}  // namespace steer::detail::inline STEER_ISA
