#pragma once

// The two ways to follow a route: as a steering wish, and at constant speed.

#include <cstddef>
#include <optional>
#include <span>

#include <steer/agent/motion.hpp>
#include <steer/navigation/route.hpp>

namespace steer {

template <Real T>
struct NavigateOptions {
    T arrival_distance = 0;       // a unit that can stop this near the goal has arrived
    std::optional<T> patience{};  // time without progress until `stuck`; by default from the unit's limits
    bool guard = true;            // brake when momentum would carry it into a wall; off if a later stage does
};

namespace detail {

// A few times what it takes to get up to speed and move a body's width.
template <Vector V>
Scalar<V> default_patience(const Vehicle<V>& unit, Scalar<V> dt) {
    const auto acceleration = max_acceleration(unit);
    if (!(unit.max_speed > 0 && acceleration > 0)) return 0;
    return 4 * (unit.max_speed / acceleration + 2 * unit.radius / unit.max_speed + unit.response_time + dt);
}

// Full braking, with no lag.
template <Vector V>
Steering<V> halt() {
    return {.strength = 1, .stop = V(0)};
}

// The distance within which to be able to stop, so as to swing about a radius wide of each turn ahead.
template <Vector V>
Scalar<V> room_for_turns(const Vehicle<V>& vehicle, std::span<const V> ahead, V direction) {
    auto distance = magnitude(ahead[0] - vehicle.position);
    auto room = unlimited<Scalar<V>>;
    for (std::size_t i = 1; i < ahead.size() && distance < room; ++i) {
        const V leg = ahead[i] - ahead[i - 1];
        const auto bend = 1 - detail::dot(unit(leg, direction), direction);
        if (bend > 0) room = lesser(room, distance + vehicle.radius / bend);
        distance += magnitude(leg);
    }
    return lesser(room, distance);
}

// How far past the next point the vehicle may run: not into a wall, nor out of sight of the point after it.
template <Vector V>
Scalar<V> overrun(const Vehicle<V>& vehicle, const Route<V>& route, const Obstacles<V>& obstacles,
                  V direction, Scalar<V> limit) {
    const auto ahead = route.ahead();
    const auto radius = padded_radius(vehicle, route, 1);
    auto length = free_distance(obstacles, ahead[0], direction, limit, radius);
    for (int attempt = 0; attempt < 5; ++attempt, length /= 2)
        if (is_clear(obstacles, ahead[0] + direction * length, ahead[1], radius)) return length;
    return 0;
}

template <Vector V>
Steering<V> head_along(const Vehicle<V>& vehicle, const Route<V>& route, const Obstacles<V>& obstacles,
                       Scalar<V> dt) {
    const auto ahead = route.ahead();
    const V direction = unit(ahead[0] - vehicle.position);
    const auto distance = magnitude(ahead[0] - vehicle.position);
    const auto horizon =
        vehicle.max_speed * dt + braking_distance(vehicle.max_speed, planned_braking(vehicle));
    auto room = room_for_turns(vehicle, ahead, direction);
    if (distance < lesser(room, horizon))
        room = distance + overrun(vehicle, route, obstacles, direction, lesser(room, horizon) - distance);
    return stop_after(vehicle, direction, room, vehicle.max_speed);
}

// The wish, slowed until a step of it leaves room to brake in a straight line. Braking keeps that room, so a
// unit that has it once never touches anything. The next point must be in sight from where the braking would
// end, or a sluggish unit could swing to and fro in front of a narrow gap forever.
template <Vector V>
Steering<V> guarded(const Vehicle<V>& vehicle, Steering<V> wish, const Route<V>& route,
                    const Obstacles<V>& obstacles, Scalar<V> dt) {
    const auto braking = Scalar<V>(0.95) * max_acceleration(vehicle);
    if (!(braking > 0)) return wish;
    const auto radius = padded_radius(vehicle, route, Scalar<V>(0.25));
    const auto is_safe = [&](V velocity) {
        const auto speed = magnitude(velocity);
        const auto reach = speed * dt + braking_distance(speed, braking);
        const auto room = free_distance(obstacles, vehicle.position, unit(velocity), reach, radius);
        if (room < reach && speed > stopping_speed(room, braking, dt)) return false;
        return is_clear(obstacles, vehicle.position + unit(velocity) * room, route.ahead()[0], radius);
    };
    for (int attempt = 0; attempt < 4; ++attempt) {
        if (is_safe(limited(accelerated(vehicle, force(vehicle, wish, dt), dt), vehicle.max_speed)))
            return wish;
        // First without the lag of its response time, then ever slower.
        if (attempt > 0) wish.velocity /= Scalar<V>(2);
        wish.stop = V(0);
    }
    return halt<V>();
}

}  // namespace detail

// The wish that follows the route and comes to rest on its goal. It plans again if the route is blocked or
// the unit is pushed off it. With nowhere to go, it brakes.
template <Vector V>
Steering<V> navigate(const Vehicle<V>& unit, const Navigation<V>& navigation, Route<V>& route, Scalar<V> dt,
                     const NavigateOptions<Scalar<V>>& options = {}) {
    detail::update_route(unit, route, navigation, dt,
                         options.patience.value_or(detail::default_patience(unit, dt)));
    if (!route.is_under_way()) return detail::halt<V>();

    const auto noise = 2 * (detail::resolution(route.goal) + detail::resolution(V(unit.radius)));
    const auto left = length_left(route, unit.position);
    const auto skid = braking_distance(magnitude(unit.velocity), max_acceleration(unit));
    if (left <= options.arrival_distance + noise && skid <= options.arrival_distance) {
        route.status = TravelStatus::arrived;
        return detail::halt<V>();
    }
    const Steering<V> wish =
        left <= noise ? detail::halt<V>() : detail::head_along(unit, route, navigation.obstacles(), dt);
    return options.guard ? detail::guarded(unit, wish, route, navigation.obstacles(), dt) : wish;
}

// Moves a distance along a list of points, toward `points[next]` first, and carries what is left over past
// each. Returns true once it is exactly on the last.
template <Vector V>
bool move_along(V& position, Given<std::span<const V>> points, std::size_t& next, Scalar<V> distance) {
    STEER_ASSERT(distance >= 0, "distance must not be negative");
    for (; next < points.size(); ++next) {
        const V way = points[next] - position;
        const auto length = magnitude(way);
        if (length > distance) {
            position += way / length * distance;
            return false;
        }
        position = points[next];
        distance -= length;
    }
    return true;
}

// One step along the route at `max_speed`, with no inertia, in place of `advance`.
template <Vector V>
TravelStatus travel(Vehicle<V>& mover, const Navigation<V>& navigation, Route<V>& route, Scalar<V> dt) {
    detail::update_route(mover, route, navigation, dt, detail::default_patience(mover, dt));
    mover.velocity = V(0);
    if (!route.is_under_way()) return route.status;
    const std::size_t before = route.next;
    if (move_along(mover.position, route.points, route.next, mover.max_speed * dt))
        return route.status = TravelStatus::arrived;
    if (route.next != before) route.state.leg_start = mover.position;
    mover.velocity = unit(route.points[route.next] - mover.position) * mover.max_speed;
    turn(mover, {}, dt);
    return route.status;
}

}  // namespace steer
