#pragma once

// Steering off walls with feelers: "containment" from Reynolds, "Steering Behaviors for Autonomous
// Characters" (1999). It needs only a ray cast, so it works with a physics engine's own.

#include <concepts>
#include <optional>
#include <type_traits>

#include <steer/behaviors/avoid_obstacles.hpp>

namespace steer {

/// Options of `avoid_walls`.
template <Real T>
struct AvoidWallsOptions {
    /// The distance that the front feeler reaches past the body. The default is that of `avoid_obstacles`.
    /// Longer turns earlier, but shies away from a goal that lies near a wall.
    std::optional<T> look_ahead{};
    /// Radians from the front feeler to the side ones. Wider keeps farther from a wall alongside.
    T feeler_angle = T(0.7);
    /// The side feelers' share of `look_ahead`. Longer keeps farther from a wall alongside.
    T side_length = T(0.5);
};

/// Your own ray cast: takes two points and returns the first hit between them, if any. Only the hit's
/// `normal` and `distance` are read. The distance is a length from the first point, not a fraction.
template <class F, class V>
concept RayCast = std::is_invocable_r_v < std::optional<Hit<V>>,
const F&, V, V > ;

/// Feels ahead and to the sides with your own ray cast, and steers along the normals of what the feelers hit.
/// No opinion while they hit nothing. A thin post can slip between the feelers, whereas `avoid_obstacles`
/// sees the body's whole width.
template <Vector V, RayCast<V> Cast>
Steering<V> avoid_walls(const Vehicle<V>& vehicle, const Cast& ray_cast,
                        const AvoidWallsOptions<Scalar<V>>& options = {}) {
    using T = Scalar<V>;
    if (!(max_acceleration(vehicle) > 0) || vehicle.velocity == V(0)) return {};
    const V forward = unit(vehicle.velocity);
    const T reach = options.look_ahead.value_or(detail::look_ahead(vehicle));

    V push(0);
    T strength = 0;
    detail::PriorityBlend<V> blend;
    const auto feel = [&](V from, V direction, T length) {
        const std::optional<Hit<V>> hit = ray_cast(from, from + direction * length);
        if (!hit) return;
        blend.add(detail::push_off<V>(vehicle, Hit<V>{from + direction * hit->distance, unit(hit->normal)}));
        const T depth = detail::share(length - hit->distance, length - vehicle.radius);
        push += unit(hit->normal) * depth;
        // The strength is full once the wall is two thirds of the way in along the feeler.
        strength = detail::greater(strength, detail::lesser(T(1.5) * depth, 1));
    };
    const T length = reach + 2 * vehicle.radius;
    feel(vehicle.position, forward, length);
    for (const V& side : detail::sides(forward, perpendicular(forward))) {
        // One feeler starts at the body's side, to catch a wall's end. One is slanted, for walls alongside.
        feel(vehicle.position + side * vehicle.radius, unit(forward * length + side * (vehicle.radius / 2)),
             length);
        feel(vehicle.position, detail::rotation(forward, side * options.feeler_angle)(forward),
             reach * options.side_length + 2 * vehicle.radius);
    }
    if (strength == 0) return {};

    // The vehicle slides along the walls and away from them, picking a side if they are dead ahead.
    const V normal = unit(push, -forward);
    const V along_wall = detail::side_toward(forward, normal);
    blend.add({unit(along_wall + normal * (strength / 2)) * vehicle.max_speed, strength});
    return blend.wish();
}

/// Feels ahead and to the sides for the obstacles, and steers along the normals of what the feelers hit. No
/// opinion while they hit nothing, so put it first in `priority`.
template <Vector V, ObstaclesOf<V> Set>
Steering<V> avoid_walls(const Vehicle<V>& vehicle, const Set& obstacles,
                        const AvoidWallsOptions<Scalar<V>>& options = {}) {
    // A set can sweep, so its feelers are thick enough to leave no gaps across the body.
    const auto thick_ray = [&](V from, V to) {
        return cast(obstacles, Sweep<V>{from, to, vehicle.radius / 2});
    };
    return avoid_walls(vehicle, thick_ray, options);
}

}  // namespace steer
