#pragma once

// The wish that follows a route. The vehicle heads straight for the next point, and only its speed is
// planned.

#include <cstddef>
#include <span>

#include <steer/agent/motion.hpp>
#include <steer/agent/thrust_motion.hpp>
#include <steer/navigation/detail/follower.hpp>
#include <steer/navigation/detail/plane_steering.hpp>

namespace steer::detail::inline STEER_ISA {

// Nothing farther off than this can call for braking yet.
template <Vector V>
Scalar<V> braking_horizon(const Vehicle<V>& vehicle, Scalar<V> dt) {
    return vehicle.max_speed * (dt + turn_lag(vehicle)) +
           braking_distance(vehicle.max_speed, planned_braking(vehicle));
}

// The points up to the next link, or else to the end.
template <Vector V>
std::span<const V> walk_ahead(const Route<V>& route) {
    return std::span(route.points).subspan(route.next, Internals::state(route).walk_end + 1 - route.next);
}

// The distance past a turn within which the vehicle must be able to stop, so that it swings only about a
// radius wide. `direction` is a unit vector.
template <Vector V>
Scalar<V> room_past_turn(const Vehicle<V>& vehicle, V direction, V next_leg) {
    const auto sharpness =
        1 - detail::dot(unit(next_leg, direction), direction);  // 0 straight on, 2 reversed
    return sharpness > 0 ? vehicle.radius / sharpness : unlimited<Scalar<V>>;
}

// The distance within which the vehicle must be able to stop for all the turns ahead. It looks no farther
// than it must to tell that this is over `enough`.
template <Vector V>
Scalar<V> room_for_turns(const Vehicle<V>& vehicle, std::span<const V> ahead, V direction, Scalar<V> enough) {
    auto distance = magnitude(ahead[0] - vehicle.position);
    auto room = unlimited<Scalar<V>>;
    for (std::size_t i = 1; i < ahead.size() && distance < lesser(room, enough); ++i) {
        const V leg = ahead[i] - ahead[i - 1];
        room = lesser(room, distance + room_past_turn(vehicle, direction, leg));
        distance += magnitude(leg);
    }
    return lesser(room, distance);
}

// How far past the next point the vehicle may run: not into a wall, nor out of sight of the point after it.
template <Vector V, FollowerPlanner<V> Planner>
Scalar<V> allowed_overrun(const Follower<V, Planner>& follower, V direction, Scalar<V> limit) {
    constexpr int max_attempts = 5;
    const Place<V> point = follower.place(follower.route.next);
    const Place<V> after = follower.place(follower.route.next + 1);
    const auto radius = follower.padded_radius(margin_share::to_turn);
    auto length =
        lesser(limit, follower.planner.free_distance(point, point.point + direction * limit, radius));
    for (int attempt = 0; attempt < max_attempts; ++attempt, length /= 2) {
        if (follower.planner.is_clear({point.point + direction * length, point.elevation}, after, radius))
            return length;
    }
    return 0;
}

// The wish toward the next point, as fast as the turns and walls beyond that point allow.
template <Vector V, FollowerPlanner<V> Planner>
Steering<V> head_along(const Follower<V, Planner>& follower, Scalar<V> dt) {
    const Vehicle<V>& vehicle = follower.vehicle;
    const auto ahead = walk_ahead(follower.route);
    const V direction = unit(ahead[0] - vehicle.position);
    const auto distance = magnitude(ahead[0] - vehicle.position);
    const auto horizon = braking_horizon(vehicle, dt);
    auto room = room_for_turns(vehicle, ahead, direction, 2 * horizon);
    if (const auto reach = lesser(room, horizon); distance < reach)
        room = distance + allowed_overrun(follower, direction, reach - distance);
    return stop_after(vehicle, direction, room, vehicle.max_speed);
}

// The wish, slowed until one step of it leaves room to brake in a straight line. Braking keeps that room, so
// a body that has the room once never touches anything. The next point must be in sight from where the
// braking would end, or a sluggish body could swing to and fro in front of a narrow gap forever.
template <Vector V, FollowerPlanner<V> Planner>
Steering<V> guarded(const Follower<V, Planner>& follower, Steering<V> wish, Scalar<V> dt) {
    const Vehicle<V>& vehicle = follower.vehicle;
    using T = Scalar<V>;
    constexpr T braking_share = T(0.95);  // of the vehicle's force; the rest is a reserve
    constexpr int max_attempts = 4;

    const T braking = braking_share * max_acceleration(vehicle);
    if (!(braking > 0)) return wish;
    const T radius = follower.padded_radius(margin_share::to_brake);
    const auto is_safe = [&](V velocity) {
        const T speed = magnitude(velocity);
        const T reach = speed * dt + braking_distance(speed, braking);
        const T room = lesser(reach, follower.planner.free_distance(
                                         follower.here(), vehicle.position + unit(velocity) * reach, radius));
        if (room < reach && speed > stopping_speed(room, braking, dt)) return false;
        return follower.planner.is_clear({vehicle.position + unit(velocity) * room, follower.elevation},
                                         follower.place(follower.route.next), radius);
    };
    for (int attempt = 0; attempt < max_attempts; ++attempt) {
        const V next_velocity =
            limited(accelerated(vehicle, force(vehicle, wish, dt), dt), vehicle.max_speed);
        if (is_safe(next_velocity)) return wish;
        // The second attempt only drops the lag of the response time. Later ones also halve the speed.
        if (attempt > 0) wish.velocity /= T(2);
        wish.stop = V(0);
    }
    return halt<V>();
}

// The same for a ship with one main engine, whose way to a stop begins with a flip. It flies one step ahead.
template <Vector V, FollowerPlanner<V> Planner>
STEER_RARE Steering<V> guarded_by_thrust(const Follower<V, Planner>& follower, Steering<V> wish,
                                         Scalar<V> dt) {
    const Vehicle<V>& ship = follower.vehicle;
    const auto radius = follower.padded_radius(margin_share::to_brake);
    const auto has_room = [&](const Vehicle<V>& next) {
        const auto speed = magnitude(next.velocity);
        const auto reach = speed * (2 * dt + braking_lag(next) / braking_share<Scalar<V>>)+braking_distance(
                                       speed, planned_braking(ship));
        return !is_finite(reach) ||
               follower.planner.free_distance(follower.here(), ship.position + unit(next.velocity) * reach,
                                              radius) >= reach;
    };
    Vehicle<V> next = ship;
    advance_by_thrust(next, wish, dt);
    if (has_room(next)) return wish;
    // It may have room for the burn once it has turned all the way.
    next.velocity = ship.velocity;
    const V direction = plan_burn(ship, wish, dt).direction;
    if (angle_between(ship.facing, direction) > Scalar<V>(0.001) && has_room(next))
        return {ship.velocity, 1, direction, 1};
    if (ship.velocity != V(0)) return halt<V>();
    wish.velocity = limited(wish.velocity, ship.radius / (4 * flip_time(ship) + 64 * dt));
    return wish;
}

// A plane flies on at the end of its route, or with none.
template <Vector V, FollowerPlanner<V> Planner>
STEER_RARE Steering<V> plane_wish(const Vehicle<V>& plane, const Route<V>& route, const Planner& planner,
                                  Scalar<V> speed) {
    Carrot<V> carrot{{}, plane.position + unit(plane.facing) * (8 * least_turn_radius(plane))};
    if (!route.points.empty())
        carrot = route.is_under_way()
                     ? Carrot<V>::on(route, plane.position)
                     : Carrot<V>{
                           {}, route.status == TravelStatus::arrived ? route.points.back() : route.points[0]};
    return {
        plane_velocity(plane, carrot, speed,
                       [&](V from, V to, Scalar<V> radius) { return planner.is_clear(from, to, radius); }),
        1};
}

// Follows a route where a later stage keeps off the walls, as in a crowd. The stop is as far off as the end
// of the route, because that distance decides the right of way.
template <Vector V>
Run<V> run_along(const Vehicle<V>& vehicle, const Route<V>& route, Scalar<V> dt) {
    if (Internals::state(route).is_at_link) return {};
    if (route.next + 1 == route.points.size()) return run_to(vehicle, route.points.back());
    const V way = route.points[route.next] - vehicle.position;
    const auto distance = magnitude(way);
    const V direction = unit(way);
    const V stop = direction * (distance + static_cast<Scalar<V>>(Internals::state(route).length_after));
    const auto horizon = braking_horizon(vehicle, dt);
    if (!(distance < horizon)) return {direction * vehicle.max_speed, stop};
    const auto room = room_for_turns(vehicle, walk_ahead(route), direction, horizon);
    return {run_for(vehicle, direction, room, vehicle.max_speed).velocity, stop};
}

}  // namespace steer::detail::inline STEER_ISA
