#pragma once

// What the behaviors that avoid obstacles share: how far to look, what is seen there, and how to push off it.

#include <cmath>
#include <concepts>
#include <optional>

#include <steer/agent/blend.hpp>
#include <steer/agent/braking.hpp>
#include <steer/agent/detail/turn_lag.hpp>
#include <steer/geometry/detail/moving_casts.hpp>

namespace steer::detail::inline STEER_ISA {

// The way that the vehicle covers from a speed until it has responded, turned if it must, and braked.
template <Vector V>
Scalar<V> distance_to_rest(const Vehicle<V>& vehicle, Scalar<V> speed) {
    return braking_distance(speed, max_acceleration(vehicle)) +
           speed * (vehicle.response_time + turn_lag(vehicle));
}

// The default distance to look ahead: twice the stopping distance, and three radii at top speed. It shrinks
// with the speed, so that a vehicle can come to rest beside a wall.
template <Vector V>
Scalar<V> look_ahead(const Vehicle<V>& vehicle, Scalar<V> speed) {
    return 2 * distance_to_rest(vehicle, speed) + 3 * vehicle.radius * share(speed, vehicle.max_speed);
}

// The obstacle that a body of that radius would touch first and soon, if all kept their velocities.
template <Vector V>
std::optional<Hit<V>> first_threat(const Vehicle<V>& vehicle, const Obstacles<V>& obstacles,
                                   Scalar<V> radius) {
    if (!(vehicle.max_speed > 0)) return std::nullopt;
    const auto speed = magnitude(vehicle.velocity) + vehicle.max_speed;
    // There must also be time to step aside by three body widths.
    const auto time = look_ahead(vehicle, speed) / speed + 6 * vehicle.radius / vehicle.max_speed;
    return cast_in_time(obstacles, {vehicle.position, vehicle.position + vehicle.velocity * time, radius},
                        time, V(0));
}

// Its velocity, or zero if there is none.
template <Vector V, ObstaclesOf<V> Set>
V threat_velocity(const Vehicle<V>& vehicle, const Set& obstacles, Scalar<V> radius) {
    if constexpr (std::derived_from<Set, Obstacles<V>>) {
        if (obstacles.speed_bound() > 0)
            return first_threat(vehicle, obstacles, radius).value_or(Hit<V>{}).velocity;
    }
    return V(0);
}

// The fastest velocity of the vehicle that goes along a unit direction, as seen from a frame that moves.
template <Vector V>
V fastest_along(const Vehicle<V>& vehicle, V direction, V frame) {
    const auto speed = vehicle.max_speed;
    if (frame == V(0)) return direction * speed;
    // Speed is always kept for the direction itself, or the vehicle could not leave a faster obstacle's way.
    constexpr auto most_across = Scalar<V>(0.7);
    const V across = limited(lateral(frame, direction), speed * most_across);
    return across + direction * std::sqrt(greater(square(speed) - squared(across), 0));
}

// A wish to move straight off a surface point, once it takes most of the force not to run into that point.
template <Vector V>
Steering<V> push_off(const Vehicle<V>& vehicle, const std::optional<Hit<V>>& hit) {
    using T = Scalar<V>;
    if (!hit) return {};
    const T gap = detail::dot(vehicle.position - hit->point, hit->normal) - vehicle.radius;
    const T closing_speed = greater(detail::dot(hit->velocity - vehicle.velocity, hit->normal), 0);
    // The wish fades in as the stopping distance grows from 40% to 80% of the gap.
    const T fade = gap * T(0.4);
    return {vehicle.velocity + hit->normal * (closing_speed + vehicle.max_speed / 2),
            share(distance_to_rest(vehicle, closing_speed) - fade, fade)};
}

// The offset by which the body can hold its course, or zero if it could not stop within that.
template <Vector V, ObstaclesOf<V> Set>
V clear_way(const Vehicle<V>& vehicle, const Set& obstacles, Scalar<V> reach) {
    const auto length = reach + 3 * vehicle.radius;
    const auto hit =
        cast(obstacles,
             Sweep<V>{vehicle.position, vehicle.position + unit(vehicle.velocity) * length, vehicle.radius});
    const auto room = hit ? hit->distance : length;
    return braking_distance(magnitude(vehicle.velocity), max_acceleration(vehicle)) < room
               ? unit(vehicle.velocity) * room
               : V(0);
}

// What a vehicle finds beside it and ahead of it. The sweep is seen from the obstacle that matters most,
// which then stands still.
template <Vector V>
struct Outlook {
    std::optional<Hit<V>> closest{};  // within the margin
    Scalar<V> gap = 0;                // to that, or else the margin
    V frame{0};                       // the velocity of the obstacle that matters most
    V velocity{0};                    // the vehicle's, in that frame
    Scalar<V> reach = 0;
    Sweep<V> sweep{};
    std::optional<Hit<V>> hit{};
};

// It looks no further if the vehicle overlaps something, or nothing moves.
template <Vector V, ObstaclesOf<V> Set>
Outlook<V> look_out(const Vehicle<V>& vehicle, const Set& obstacles, Scalar<V> margin,
                    std::optional<Scalar<V>> reach) {
    Outlook<V> seen{nearest(obstacles, vehicle.position, vehicle.radius + margin)};
    seen.gap = seen.closest ? seen.closest->distance - vehicle.radius : margin;
    if (seen.closest && seen.gap < 0) return seen;
    seen.frame = threat_velocity(vehicle, obstacles, vehicle.radius + seen.gap);
    seen.velocity = vehicle.velocity - seen.frame;
    const auto speed = magnitude(seen.velocity);
    if (speed == 0) return seen;
    // Braking is no way out of an obstacle that moves, so the vehicle then looks farther.
    seen.reach = reach.value_or(look_ahead(vehicle, speed) + 3 * look_ahead(vehicle, magnitude(seen.frame)));
    seen.sweep = {vehicle.position, vehicle.position + unit(seen.velocity) * seen.reach,
                  vehicle.radius + seen.gap};
    seen.hit = cast(InMotion<V, Set>{obstacles, speed, seen.frame}, seen.sweep);
    return seen;
}

// Puts the wishes that push off what the vehicle has seen before another one, which may have no opinion.
template <Vector V, ObstaclesOf<V> Set>
Steering<V> keep_off(const Vehicle<V>& vehicle, const Set& obstacles, const Outlook<V>& seen,
                     const Steering<V>& after) {
    if (seen.closest && seen.gap < 0) return {seen.closest->normal * vehicle.max_speed, 1};
    if (seen.velocity == V(0)) return {};
    Steering<V> wish = priority(push_off(vehicle, seen.closest), push_off(vehicle, seen.hit), after);
    if (wish.strength > 0 && seen.frame == V(0)) wish.clear_way = clear_way(vehicle, obstacles, seen.reach);
    return wish;
}

}  // namespace steer::detail::inline STEER_ISA
