#pragma once

// Steering around obstacles by sweeping the vehicle's body ahead and turning to the nearest clear direction.

#include <optional>

#include <steer/agent/blend.hpp>
#include <steer/agent/braking.hpp>
#include <steer/behaviors/detail/obstacle_probes.hpp>
#include <steer/geometry/obstacles.hpp>

namespace steer {

/// Options of `avoid_obstacles`.
template <Real T>
struct AvoidObstaclesOptions {
    /// The length of the sweep. By default twice the stopping distance and up to three radii, so it shrinks
    /// with the speed. Longer turns earlier, but shies away from a goal that lies near a wall.
    std::optional<T> look_ahead{};
    /// The distance to keep beside the body. Half a radius by default. Larger passes more safely, but keeps
    /// the vehicle that far from a goal at a wall too.
    std::optional<T> margin{};
};

/// Sweeps the vehicle's body ahead and, if the sweep hits, turns to the nearest clear direction. It also
/// steers out of an overlap. The wish has no opinion while the way is clear and fades in as an obstacle
/// nears, so put it first in `priority`. It needs no state: the velocity keeps the vehicle on the side that
/// it chose.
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

    // Within the margin the vehicle leans outward, so that it does not creep along a wall into contact.
    const T intrusion = detail::share(margin - gap, margin);
    const V lean = closest ? closest->normal * (intrusion / 2) : V(0);
    const T reach = options.look_ahead.value_or(detail::look_ahead(vehicle));
    V direction = unit(vehicle.velocity);
    T strength = intrusion * detail::share(2 * speed, vehicle.max_speed);

    const Sweep<V> ahead{vehicle.position, vehicle.position + direction * reach, vehicle.radius + gap};
    const auto hit = cast(obstacles, ahead);
    if (hit) {
        const auto opening = detail::nearest_opening(obstacles, ahead, *hit);
        // In radians. A turn this large gets full strength, and every turn goes this far past the opening.
        constexpr T swerve = T(0.25);
        const T stopping_distance =
            braking_distance(speed, max_acceleration(vehicle)) + speed * vehicle.response_time;
        // The urgency is full once the hit is as near as the stopping distance.
        const T fade_distance = detail::greater(reach - stopping_distance, reach / 4);
        const T urgency = detail::share(reach - hit->distance, fade_distance);
        strength += (1 - strength) * urgency * detail::share(opening.angle, swerve);
        const T turn_angle = detail::lesser(opening.angle + swerve, pi<T>);
        direction = detail::rotation(direction, opening.side * turn_angle)(direction);
    }
    return priority(detail::push_off(vehicle, closest), detail::push_off(vehicle, hit),
                    Steering<V>{unit(direction + lean) * vehicle.max_speed, strength});
}

}  // namespace steer
