#pragma once

#include <array>
#include <concepts>
#include <optional>

#include <steer/agent/braking.hpp>
#include <steer/geometry/obstacles.hpp>

namespace steer {

template <Real T>
struct AvoidOptions {
    std::optional<T> look_ahead{};  // distance; by default its braking distance and a few radii
    std::optional<T> margin{};      // the room it wants beside its body; half a radius by default
};

namespace detail {

// Shrinks with the speed, so that a vehicle can come to rest beside a wall.
template <Vector V>
Scalar<V> look_ahead(const Vehicle<V>& vehicle) {
    const auto speed = magnitude(vehicle.velocity);
    return 2 * (braking_distance(speed, max_acceleration(vehicle)) + speed * vehicle.response_time) +
           3 * vehicle.radius * share(speed, vehicle.max_speed);
}

// The given side and its opposite, and in 3D the two between them.
template <Vector V>
auto sides(V forward, V side) {
    if constexpr (Vector2<V>) {
        return std::array{side, -side};
    } else {
        return std::array{side, -side, glm::cross(forward, side), glm::cross(side, forward)};
    }
}

template <Vector V>
struct Opening {
    V side;           // unit, at right angles to the course
    Scalar<V> angle;  // how far to turn that way
};

// The smallest turn off a blocked course after which the way is clear, or right around if none is.
template <Vector V, std::predicate<V> IsClear>
Opening<V> nearest_opening(V forward, V preferred_side, const IsClear& is_clear) {
    using T = Scalar<V>;
    constexpr int steps = 12;
    constexpr T step = pi<T> / steps;
    for (int i = 1; i < steps; ++i) {
        for (const V& side : sides(forward, preferred_side)) {
            const auto opens = [&](T angle) { return is_clear(rotation(forward, side * angle)(forward)); };
            T angle = step * static_cast<T>(i);
            if (!opens(angle)) continue;
            for (int halvings = 1; halvings <= 6; ++halvings) {
                const T less = angle - step / static_cast<T>(1 << halvings);
                if (opens(less)) angle = less;
            }
            return {side, angle};
        }
    }
    return {preferred_side, pi<T>};
}

}  // namespace detail

// Sweeps its body ahead and, if that hits, turns to the nearest clear direction. It fades in as the obstacle
// nears, so put it first in `priority`. Its own velocity keeps it on the side that it chose.
template <Vector V, ObstaclesOf<V> Set>
Steering<V> avoid_obstacles(const Vehicle<V>& vehicle, const Set& obstacles,
                            const AvoidOptions<Scalar<V>>& options = {}) {
    using T = Scalar<V>;
    if (!(max_acceleration(vehicle) > 0)) return {};
    const T margin = options.margin.value_or(vehicle.radius / 2);
    const auto closest = nearest(obstacles, vehicle.position, vehicle.radius + margin);
    const T gap = closest ? closest->distance - vehicle.radius : margin;
    if (closest && gap < 0) return {closest->normal * vehicle.max_speed, 1};
    const T speed = magnitude(vehicle.velocity);
    if (speed == 0) return {};

    // Within the margin it leans outward, so that it does not creep along a wall into contact.
    const T crowding = detail::share(margin - gap, margin);
    const V lean = closest ? closest->normal * (crowding / 2) : V(0);
    const T reach = options.look_ahead.value_or(detail::look_ahead(vehicle));
    const auto probe = [&](V direction) {
        return cast(obstacles,
                    Sweep<V>{vehicle.position, vehicle.position + direction * reach, vehicle.radius + gap});
    };

    V direction = unit(vehicle.velocity);
    T strength = crowding * detail::share(2 * speed, vehicle.max_speed);
    T wanted_speed = vehicle.max_speed;
    if (const auto hit = probe(direction)) {
        const auto [side, angle] = detail::nearest_opening(
            direction, detail::side_toward(hit->normal, direction), [&](V way) { return !probe(way); });
        constexpr T swerve = T(0.25);  // radians: a turn this large gets full strength, and this much extra
        const T last_chance =
            braking_distance(speed, detail::planned_braking(vehicle)) + speed * vehicle.response_time;
        const T urgency = detail::share(reach - hit->distance, reach - last_chance);
        strength += (1 - strength) * detail::greater(urgency, detail::share(angle, swerve) * urgency) *
                    detail::share(angle, swerve);
        direction = detail::rotation(direction, side * detail::lesser(angle + swerve, pi<T>))(direction);
    }
    if (strength == 0) return {};
    return {unit(direction + lean) * wanted_speed, strength};
}

}  // namespace steer
