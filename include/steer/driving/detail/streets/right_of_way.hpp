#pragma once

// Who may enter a zone. It is granted first come, first served, as in Dresner and Stone ("A Multiagent
// Approach to Autonomous Intersection Management", 2008), but until the car has passed and not for a set
// time. A car asks only when it is sure of room on the far side, so none waits where it is in another's way.

#include <cstddef>
#include <span>
#include <tuple>

#include <steer/driving/detail/streets/following.hpp>
#include <steer/driving/detail/streets/gridlock.hpp>

namespace steer::detail::inline STEER_ISA {

// All the cars of one step, under the same indices as their motorists.
template <Vector2 V>
struct StreetTraffic {
    const StreetNetwork<V>& network;
    std::span<const Chassis<V>> cars;
    std::span<Motorist<Scalar<V>>> motorists;
    Scalar<V> dt;
};

// How far short of a zone a car waits, and how far past one it must be able to go.
template <Vector2 V>
Scalar<V> zone_margin(const StreetNetwork<V>& network) {
    return network.largest.width / 4;
}

// Finds the next zone, and the place to wait for it.
template <Vector2 V>
void look_for_zone(const StreetNetwork<V>& network, MotoristState<Scalar<V>>& state) {
    // Half the margin keeps rounding from finding the granted zone again.
    const auto margin = zone_margin(network);
    state.zone = next_zone(network, state.course, greater(state.distance, state.granted.to + margin / 2));
    state.stop = state.zone ? state.zone->from - margin : state.course.length();
}

// Whether the car is one that no right of way accounts for, so that others must go by its box alone.
template <Real T>
bool is_obstacle(const Motorist<T>& motorist) {
    const MotoristState<T>& state = motorist.state;
    return state.course.count == 0 || motorist.stalled || (state.zone && state.zone->from < state.distance);
}

// The least gap at which a car passes another. The plan already keeps other motorists farther off than this.
template <Vector2 V>
Scalar<V> passing_margin(const Chassis<V>& car, const Motorist<Scalar<V>>& other) {
    return car.width / (is_obstacle(other) ? 6 : 16);
}

// A car with no route that comes across or toward this one, grown by the way it goes while this one crosses.
template <Vector2 V>
Chassis<V> anticipated(Chassis<V> other, const Chassis<V>& car) {
    if (std::abs(angle_difference(car.heading, other.heading)) < 1) return other;
    const auto way = other.speed * 3 * stall_time(car);
    other.length += std::abs(way);
    other.center_offset += way / 2;
    return other;
}

// How far a car gets before an obstacle stops it, looking as far as `until`.
template <Vector2 V>
Scalar<V> reach_among_obstacles(const StreetTraffic<V>& traffic, std::size_t self, Scalar<V> until) {
    const Chassis<V>& car = traffic.cars[self];
    auto reach = unlimited<Scalar<V>>;
    for (std::size_t i = 0; i < traffic.cars.size(); ++i) {
        const auto& motorist = traffic.motorists[i];
        if (i == self || !is_obstacle(motorist)) continue;
        const Chassis<V> other = motorist.route.empty() ? anticipated(traffic.cars[i], car) : traffic.cars[i];
        reach = lesser(reach, stop_behind(car, traffic.network, traffic.motorists[self].state, other, until,
                                          passing_margin(car, motorist)));
    }
    return reach;
}

// A car's place in the queue, once each car ahead on its course is at its own `place`.
template <Vector2 V>
Scalar<V> behind_queue(const StreetTraffic<V>& traffic, std::size_t self,
                       Scalar<V> MotoristState<Scalar<V>>::*place) {
    using T = Scalar<V>;
    const MotoristState<T>& state = traffic.motorists[self].state;
    const T own_space = footprint_of(traffic.cars[self]).front + queue_gap(traffic.cars[self]);
    T reach = unlimited<T>;
    for (std::size_t i = 0; i < traffic.cars.size(); ++i) {
        const MotoristState<T>& other = traffic.motorists[i].state;
        if (i == self || other.course.count == 0 || !is_finite(other.*place)) continue;
        const CoursePart<T>& taken = other.course.at(other.distance);
        for (const CoursePart<T>& stretch : state.course.stretches()) {
            const T shift = stretch.along.from - taken.along.from;
            if (stretch.segment == taken.segment && other.distance + shift > state.distance)
                reach = lesser(reach, other.*place + shift - footprint_of(traffic.cars[i]).rear - own_space);
        }
    }
    return reach;
}

// Whether the route ends within the next zone, so that the car has to park short of it.
template <Real T>
bool ends_in_zone(const Motorist<T>& motorist) {
    const MotoristState<T>& state = motorist.state;
    return state.zone && state.zone->to >= state.course.length() && state.zone->from >= state.distance &&
           motorist.route.size() < Course<T>::max_lanes;
}

// Works out how far the car can get, and whether it asks for its next zone.
template <Vector2 V>
void make_request(const StreetTraffic<V>& traffic, std::size_t self) {
    using T = Scalar<V>;
    const Chassis<V>& car = traffic.cars[self];
    Motorist<T>& motorist = traffic.motorists[self];
    MotoristState<T>& state = motorist.state;
    const T far_side = state.zone ? state.zone->to + zone_margin(traffic.network) : state.stop;
    const T needed = lesser(far_side, state.course.length());
    const T among_obstacles = reach_among_obstacles(traffic, self, needed + queue_gap(car));
    const T reach = motorist.stalled
                        ? state.distance
                        : lesser(among_obstacles, behind_queue(traffic, self, &MotoristState<T>::reach));

    // A car that turns out not to get through hands the zone back, unless it is too late to stop.
    if (reach < state.granted.to) {
        const T stopping = braking_distance(car.speed, comfortable_acceleration(car));
        if (is_standing(car)) {
            state.granted = no_zone<T>;
        } else if (state.distance + stopping < state.granted.from) {
            // It may still be in the zone before.
            state.granted = {-unlimited<T>, state.granted.from - traffic.network.largest.width};
        }
    }
    const T stop = state.stop;
    look_for_zone(traffic.network, state);
    state.reach = greater(lesser(reach, state.stop), state.distance);

    const bool asks = state.zone && state.stop == stop && !motorist.stalled && !ends_in_zone(motorist) &&
                      state.stop - state.distance < sight_distance(car, traffic.dt);
    state.queued = asks ? state.queued + traffic.dt : 0;
    if (!asks) {
        state.request = ZoneRequest::none;
    } else if (among_obstacles < needed || reach < state.stop ||
               would_gridlock(traffic.network, traffic.motorists, state)) {
        state.request = ZoneRequest::obstructed;
    } else {
        state.request = reach < needed ? ZoneRequest::no_room : ZoneRequest::ready;
    }
}

// Whether one car's request comes before another's, which is ready. A car that lacks room keeps its place
// among those bound for the same lane, or short cars would take all the room that a long one waits for.
template <Vector2 V>
bool goes_first(const StreetTraffic<V>& traffic, std::size_t first, std::size_t second) {
    const auto rank = [&](std::size_t i) {
        const auto& state = traffic.motorists[i].state;
        return std::tuple(-state.queued, state.stop - state.distance, i);
    };
    const auto bound_for = [&](std::size_t i) {
        const auto& state = traffic.motorists[i].state;
        return lane_beyond(state.course, state.zone);
    };
    const ZoneRequest request = traffic.motorists[first].state.request;
    const bool competes = request == ZoneRequest::ready ||
                          (request == ZoneRequest::no_room && bound_for(first) == bound_for(second));
    return competes && rank(first) < rank(second);
}

// Whether a car that drives as far as `until` is in conflict with a part of another's course.
template <Vector2 V>
bool holds_way(const StreetNetwork<V>& network, const MotoristState<Scalar<V>>& holder, Scalar<V> until,
               const Course<Scalar<V>>& course, const Interval<Scalar<V>>& part) {
    return until > holder.distance &&
           in_conflict(network, course, part, holder.course, {holder.distance, until});
}

// Grants a car its zone, if it is ready and nobody in conflict with it holds the way or comes first.
template <Vector2 V>
void answer_request(const StreetTraffic<V>& traffic, std::size_t self) {
    auto& state = traffic.motorists[self].state;
    if (state.request != ZoneRequest::ready) return;
    const Interval<Scalar<V>> wanted{greater(state.zone->from, state.distance), state.zone->to};
    for (std::size_t i = 0; i < traffic.cars.size(); ++i) {
        if (i == self) continue;
        const auto& other = traffic.motorists[i].state;
        const auto until = goes_first(traffic, i, self) ? other.zone->to : other.granted.to;
        if (holds_way(traffic.network, other, until, state.course, wanted)) return;
    }
    // A car that was granted earlier in this step may have left only the last place.
    if (would_gridlock(traffic.network, traffic.motorists, state)) return;
    state.granted = *state.zone;
    state.request = ZoneRequest::none;
    state.queued = 0;
    look_for_zone(traffic.network, state);
}

}  // namespace steer::detail::inline STEER_ISA
