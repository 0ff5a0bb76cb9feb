#pragma once

#include <array>
#include <cmath>
#include <optional>

#include <steer/agent/blend.hpp>
#include <steer/agent/braking.hpp>
#include <steer/geometry/obstacles.hpp>

namespace steer {

template <Real T>
struct AvoidObstaclesOptions {
    std::optional<T> look_ahead{};  // distance; by default its braking distance and a few radii
    std::optional<T> margin{};      // room kept beside its body, also from a goal; half a radius by default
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

// Pushes straight off a surface point once it takes most of the force not to run into it.
template <Vector V>
Steering<V> fend_off(const Vehicle<V>& vehicle, const std::optional<Hit<V>>& hit) {
    using T = Scalar<V>;
    if (!hit) return {};
    const T gap = detail::dot(vehicle.position - hit->point, hit->normal) - vehicle.radius;
    const T closing = greater(-detail::dot(vehicle.velocity, hit->normal), 0);
    const T needed = braking_distance(closing, max_acceleration(vehicle)) + closing * vehicle.response_time;
    return {vehicle.velocity + hit->normal * (closing + vehicle.max_speed / 2),
            share(needed - gap * T(0.4), gap * T(0.4))};
}

template <Vector V>
struct Opening {
    V side;           // unit, at right angles to the course
    Scalar<V> angle;  // how far to turn that way
};

// The angle from `forward` toward `side` past which a probe of that radius and length misses a point.
template <Vector V>
Scalar<V> angle_past(V offset, V forward, V side, Scalar<V> radius, Scalar<V> length) {
    using T = Scalar<V>;
    const T x = detail::dot(offset, forward);
    const T y = detail::dot(offset, side);
    // What runs along the probe to where it last touches: its flank, or its tip if the point is far.
    const T tangent = greater(squared(offset) - square(radius), 0);
    const T along =
        tangent <= square(length) ? std::sqrt(tangent) : (square(length) + tangent) / (2 * length);
    return arc_tangent(y, x) + arc_tangent(std::sqrt(greater(x * x + y * y - along * along, T(0))), along);
}

// The smallest turn off a blocked sweep after which the way is clear, or right around if there is none.
// Each try turns just past the point that the last one hit, so no gap is skipped, however narrow.
template <Vector V, ObstaclesOf<V> Set>
Opening<V> nearest_opening(const Set& obstacles, const Sweep<V>& blocked, const Hit<V>& first_hit) {
    using T = Scalar<V>;
    const V forward = unit(blocked.to - blocked.from);
    const T length = magnitude(blocked.to - blocked.from);
    Opening<V> best{side_toward(first_hit.normal, forward), pi<T>};
    for (const V& side : sides(forward, best.side)) {
        Opening<V> tried{side, 0};
        std::optional<Hit<V>> hit = first_hit;
        // The least step grows, which bounds the number of tries.
        for (T least = T(0.002); hit && tried.angle < best.angle; least *= T(1.2)) {
            const T past = angle_past(hit->point - blocked.from, forward, side, blocked.radius, length);
            tried.angle = greater(tried.angle, past) + least;
            const V way = rotation(forward, side * tried.angle)(forward);
            hit = cast(obstacles, Sweep<V>{blocked.from, blocked.from + way * length, blocked.radius});
        }
        if (tried.angle < best.angle) best = tried;
    }
    return best;
}

}  // namespace detail

// Sweeps its body ahead and, if that hits, turns to the nearest clear direction. It fades in as the obstacle
// nears, so put it first in `priority`. Its own velocity keeps it on the side that it chose.
template <Vector V, ObstaclesOf<V> Set>
Steering<V> avoid_obstacles(const Vehicle<V>& vehicle, const Set& obstacles,
                            const AvoidObstaclesOptions<Scalar<V>>& options = {}) {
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
    V direction = unit(vehicle.velocity);
    T strength = crowding * detail::share(2 * speed, vehicle.max_speed);

    const Sweep<V> ahead{vehicle.position, vehicle.position + direction * reach, vehicle.radius + gap};
    const auto hit = cast(obstacles, ahead);
    if (hit) {
        const auto opening = detail::nearest_opening(obstacles, ahead, *hit);
        constexpr T swerve = T(0.25);  // radians: a turn this large gets full strength, and this much extra
        const T last_chance =
            braking_distance(speed, max_acceleration(vehicle)) + speed * vehicle.response_time;
        const T urgency =
            detail::share(reach - hit->distance, detail::greater(reach - last_chance, reach / 4));
        strength += (1 - strength) * urgency * detail::share(opening.angle, swerve);
        direction = detail::rotation(direction,
                                     opening.side * detail::lesser(opening.angle + swerve, pi<T>))(direction);
    }
    return priority(detail::fend_off(vehicle, closest), detail::fend_off(vehicle, hit),
                    Steering<V>{unit(direction + lean) * vehicle.max_speed, strength});
}

}  // namespace steer
