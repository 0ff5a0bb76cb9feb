#pragma once

// Plans the way of a car that is in no crowd, and holds the car on it. Unlike a crowd's rig, a real car
// steers with a lag and strays a little.

#include <cmath>
#include <cstdint>
#include <vector>

#include <steer/driving/chassis.hpp>
#include <steer/driving/detail/ways/way_search.hpp>

namespace steer::detail::inline STEER_ISA {

// It plans on a little less than the car can do, which leaves the rest to correct errors.
template <Vector2 V>
Rig<V> rig_of(const Chassis<V>& car, Scalar<V> reverse_cost) {
    using T = Scalar<V>;
    return {.front = car.length / 2 + car.center_offset,
            .back = car.length / 2 - car.center_offset,
            .half_width = car.width / 2,
            .turn_radius = car.turn_radius * T(1.012),
            .turn_rate = car.max_speed / car.turn_radius,
            .max_speed = car.max_speed,
            .reverse_speed = car.max_reverse_speed,
            .acceleration = lesser(lesser(car.engine, car.brakes), car.grip * T(0.6)),
            .reverse_cost = car.max_reverse_speed > 0 ? greater(reverse_cost, 1) : unlimited<T>,
            .steering_time = 1 / car.steering_rate};
}

// Adds the way for a trip. False if it ends short of the goal.
template <Vector2 V>
bool find_way(const Planner<V>& planner, PlannerMemory& memory, const Trip<V>& trip, Way<V>& way) {
    using T = Scalar<V>;
    constexpr std::size_t most_reroutes = 3;
    constexpr Budget patience = 2400;
    Planner<V> on_foot = planner;
    on_foot.takes_links = false;
    const Query<V> query{trip.start.place(), trip.goal.place(), trip.rig.width() / 2};
    std::vector<Waypoint<V>> route;
    std::vector<Toll<V>> tolls;
    WaySearch<V> search;
    for (Budget budget = no_budget;;) {
        const RouteStatus status = on_foot.search(query, memory, route, {.tolls = tolls});
        if (status == RouteStatus::invalid) return false;
        // A tail that is near a wall may leave no room for the circle that the route is for.
        const bool is_cut_off = status != RouteStatus::found &&
                                magnitude(route.back().place.point - query.goal.point) > query.radius;
        search.trip = trip;
        if (is_cut_off) stop_at_dead_end<V>(route, search.trip);
        search.trip.goal.elevation = route.back().place.elevation;
        search.begin(planner, route, patience, budget);
        search.resume(planner, budget);
        const V place = search.failed_at();
        if (search.has_found() || tolls.size() == most_reroutes || place == search.trip.goal.frame.position) {
            search.add_to(planner, way, budget);
            return search.has_found() &&
                   magnitude(search.end().frame.position - query.goal.point) < trip.rig.width() / T(16);
        }
        tolls.push_back({place, place, 1000 * trip.rig.length(), trip.rig.reach()});
    }
}

// Moves the station up to the car, but not past a change of gear. Returns the car's offset to the left.
template <Vector2 V>
Scalar<V> catch_up(const Chassis<V>& car, const Rig<V>& rig, Scalar<V> dt, Way<V>& way) {
    way.speed = std::abs(car.speed);
    const auto stop = speed_limit(rig, way, dt).stop;
    const bool is_reverse = way.stretches.front().arc.length < 0;
    V offset(0);
    for (int round = 0; round < 3; ++round) {
        const Frame<V> frame = way.stretch_at(way.station).frame_at(way.station);
        offset = frame.local(car.position - frame.position);
        way.station =
            clamped(way.station + (is_reverse ? -offset.x : offset.x), way.stretches.front().from, stop);
    }
    return offset.y;
}

// The mean over as much of the way as the car covers while it turns its wheels. So it starts to steer as long
// before a bend as it ends after.
template <Vector2 V>
Scalar<V> curvature_ahead(const Rig<V>& rig, const Way<V>& way, Scalar<V> stop, Scalar<V> dt) {
    using T = Scalar<V>;
    const T reach = way.speed * greater(dt, rig.steering_time) + rig.tolerance();
    Arc<T> sum;
    way.for_each_part(rig, way.station, lesser(way.station + reach, stop), [&](const Stretch<V>& part) {
        sum = {sum.length + part.arc.length, sum.turn + part.arc.turn};
        return true;
    });
    const Arc<T>& arc = sum.length != 0 ? sum : way.stretches.front().arc;
    return arc.turn / arc.length;
}

}  // namespace steer::detail::inline STEER_ISA
