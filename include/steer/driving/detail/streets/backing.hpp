#pragma once

// Backing out of a zone. A car is in one without the right of way only if it started there, could not stop in
// time, or found a wreck ahead. Such cars can block each other, so they go back to where they should wait.

#include <cstddef>

#include <steer/core/detail/lists.hpp>
#include <steer/driving/detail/maneuvers.hpp>
#include <steer/driving/detail/streets/right_of_way.hpp>

namespace steer::detail::inline STEER_ISA {

// Works out where the car has to back up to: out of a zone, or out of the way of one ahead that backs up.
template <Vector2 V>
void plan_retreat(const StreetTraffic<V>& traffic, std::size_t self) {
    using T = Scalar<V>;
    const Chassis<V>& car = traffic.cars[self];
    Motorist<T>& motorist = traffic.motorists[self];
    MotoristState<T>& state = motorist.state;
    const bool has_waited = motorist.waited > 2 * stall_time(car) || state.retreat < state.distance;
    state.retreat = unlimited<T>;
    // Only a car that cannot go on has cause to go back.
    if (state.reach > state.distance + 2 * car.length || motorist.stalled) return;
    // The course knows nothing of what lies before its first lane, so a car that is nearly through stays.
    const bool is_past_stop = state.stop >= 0 && state.stop < state.distance;
    const bool backs_out = state.request == ZoneRequest::obstructed && is_past_stop && has_waited;
    const T retreat = lesser(backs_out ? state.stop : unlimited<T>,
                             behind_queue(traffic, self, &MotoristState<T>::retreat));
    if (retreat >= state.distance || state.granted.to > state.distance) return;
    state.retreat = greater(retreat, 0);
    state.granted = no_zone<T>;
}

// Whether the car can go a little way in a gear without touching another, from where it really is.
template <Vector2 V>
bool can_move(const StreetTraffic<V>& traffic, std::size_t self, Scalar<V> gear, Scalar<V> steering) {
    const Chassis<V>& car = traffic.cars[self];
    const OrientedBox<V> now = body(car);
    const OrientedBox<V> then =
        body(after_arc(car, gear * maneuver_lookahead(car, gear, traffic.dt), gear * steering));
    for (std::size_t i = 0; i < traffic.cars.size(); ++i) {
        if (i != self && closes_in(now, then, body(traffic.cars[i]), car.width / 4)) return false;
    }
    return true;
}

// The controls that back up along the course toward the retreat.
template <Vector2 V>
Controls<Scalar<V>> back_up(const StreetTraffic<V>& traffic, std::size_t self) {
    using T = Scalar<V>;
    const Chassis<V>& car = traffic.cars[self];
    const MotoristState<T>& state = traffic.motorists[self].state;
    // In reverse, the same angle to the course takes the car the other way.
    Tracking<T> tracking = tracking_on(car, traffic.network, state, traffic.dt);
    tracking.angle = -tracking.angle;
    const T steering = controls_for(car, tracking, traffic.dt).steering;
    const T speed =
        greater(parking_speed(car, -1, state.distance - state.retreat, traffic.dt), -maneuver_speed(car) / 2);
    const Interval<T> way{state.distance - maneuver_lookahead(car, -1, traffic.dt), state.distance};
    const auto is_in_conflict = [&](const Motorist<T>& other) {
        return holds_way(traffic.network, other.state, other.state.granted.to, state.course, way);
    };
    const bool is_clear = can_move(traffic, self, -1, steering) && !any_of(traffic.motorists, is_in_conflict);
    Controls<T> controls = pedals_for(car, is_clear ? speed : 0, traffic.dt);
    controls.steering = steering;
    return controls;
}

}  // namespace steer::detail::inline STEER_ISA
