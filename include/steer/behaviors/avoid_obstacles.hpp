#pragma once

// Steering around obstacles by sweeping the vehicle's body ahead and turning to the nearest clear direction.

#include <optional>

#include <steer/agent/blend.hpp>
#include <steer/agent/braking.hpp>
#include <steer/behaviors/detail/openings.hpp>
#include <steer/behaviors/detail/outlook.hpp>
#include <steer/behaviors/detail/ship_guard.hpp>
#include <steer/geometry/obstacles.hpp>

namespace steer {

/// Options of `avoid_obstacles`.
template <Real T>
struct AvoidObstaclesOptions {
    /// The length of the sweep. By default twice the stopping distance and up to three radii, so it shrinks
    /// with the speed. Longer turns earlier, but sees fewer gaps as open.
    std::optional<T> look_ahead{};
    /// The distance to keep beside the body. Half a radius by default. Larger passes more safely, but wider.
    std::optional<T> margin{};
};

namespace detail::inline STEER_ISA {

template <Vector V, ObstaclesOf<V> Set>
Steering<V> dodge_obstacles(const Vehicle<V>& vehicle, const Set& obstacles, const Outlook<V>& seen,
                            Scalar<V> margin) {
    using T = Scalar<V>;
    if (!seen.closest && !seen.hit) return {};
    const T speed = magnitude(seen.velocity);

    // Within the margin the vehicle leans outward, so that it does not creep along a wall into contact.
    const T intrusion = share(margin - seen.gap, margin);
    const V lean = seen.closest ? seen.closest->normal * (intrusion / 2) : V(0);
    V direction = unit(seen.velocity);
    T strength = intrusion * share(2 * speed, vehicle.max_speed);

    if (seen.hit) {
        const auto opening =
            nearest_opening(InMotion<V, Set>{obstacles, speed, seen.frame}, seen.sweep, *seen.hit);
        // In radians. A turn this large gets full strength, and every turn goes this far past the opening.
        constexpr T swerve = T(0.25);
        // The urgency is full once the hit is as near as the stopping distance.
        const T fade_distance = greater(seen.reach - distance_to_rest(vehicle, speed), seen.reach / 4);
        const T urgency = share(seen.reach - seen.hit->distance, fade_distance);
        strength += (1 - strength) * urgency * share(opening.angle, swerve);
        const T turn_angle = lesser(opening.angle + swerve, pi<T>);
        direction = turned(direction, opening.side, turn_angle);
    }
    return keep_off(vehicle, obstacles, seen,
                    {fastest_along(vehicle, unit(direction + lean), seen.frame), strength});
}

}  // namespace detail::inline STEER_ISA

/// Sweeps the vehicle's body ahead and, if the sweep hits, turns to the nearest clear direction. It also
/// steers out of an overlap, and out of the way of an obstacle that has a velocity. The wish has no opinion
/// while the way is clear and fades in as an obstacle nears, so put it first in `priority`. It needs no
/// state: the velocity keeps the vehicle on the side that it chose.
template <AnyEntity E, ObstaclesOf<VectorOf<E>> Set>
Steering<VectorOf<E>> avoid_obstacles(const E& entity, const Set& obstacles,
                                      const AvoidObstaclesOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    if (!(max_acceleration(vehicle) > 0)) return {};
    const T margin = options.margin.value_or(vehicle.radius / 2);
    const auto seen = detail::look_out(vehicle, obstacles, margin, options.look_ahead);
    const Steering<V> dodge = detail::dodge_obstacles(vehicle, obstacles, seen, margin);
    if (seen.gap < 0 || seen.frame != V(0)) return dodge;
    return detail::guard_ship(vehicle, dodge, seen.gap,
                              [&](const Sweep<V>& way) { return cast(obstacles, way); });
}

}  // namespace steer
