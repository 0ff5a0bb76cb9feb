#pragma once

// Steering off walls with feelers: "containment" from Reynolds, "Steering Behaviors for Autonomous
// Characters" (1999). It needs only a ray cast, so it works with a physics engine's own.

#include <concepts>
#include <optional>
#include <type_traits>

#include <steer/behaviors/avoid_obstacles.hpp>
#include <steer/behaviors/detail/felt_walls.hpp>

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

namespace detail::inline STEER_ISA {

// How far from the vehicle's center the front feeler ends.
template <Vector V>
Scalar<V> feeler_length(const Vehicle<V>& vehicle, const AvoidWallsOptions<Scalar<V>>& options) {
    return options.look_ahead.value_or(look_ahead(vehicle, magnitude(vehicle.velocity))) + 2 * vehicle.radius;
}

// Steers along the normals of what the feelers hit.
template <Vector V, RayCast<V> Cast>
Steering<V> steer_by_feelers(const Vehicle<V>& vehicle, const Cast& ray_cast,
                             const AvoidWallsOptions<Scalar<V>>& options) {
    using T = Scalar<V>;
    const V forward = unit(vehicle.velocity);
    const T length = feeler_length(vehicle, options);

    PriorityBlend<V> blend;
    V push(0);
    T strength = 0;
    const auto feel = [&](V from, V direction, T extent) {
        const std::optional<Hit<V>> hit = ray_cast(from, from + direction * extent);
        if (!hit) return;
        const Hit<V> wall{from + direction * hit->distance, unit(hit->normal)};
        blend.add(push_off<V>(vehicle, wall));
        const T depth = share(extent - hit->distance, extent - vehicle.radius);
        push += wall.normal * depth;
        // The strength is full once the wall is two thirds of the way in along the feeler.
        strength = greater(strength, lesser(T(1.5) * depth, 1));
    };
    feel(vehicle.position, forward, length);
    for (const V& side : sides(forward, perpendicular(forward))) {
        // One feeler starts at the body's side, to cover its width. One is slanted, for walls alongside.
        feel(vehicle.position + side * vehicle.radius, unit(forward * length + side * (vehicle.radius / 2)),
             length);
        feel(vehicle.position, detail::rotation(forward, side * options.feeler_angle)(forward),
             (length - 2 * vehicle.radius) * options.side_length + 2 * vehicle.radius);
    }
    if (strength == 0) return {};

    // The vehicle slides along the walls and away from them, picking a side if they are dead ahead.
    const V normal = unit(push, -forward);
    const V along_wall = side_toward(forward, normal);
    blend.add({unit(along_wall + normal * (strength / 2)) * vehicle.max_speed, strength});
    return blend.wish();
}

}  // namespace detail::inline STEER_ISA

/// Feels ahead and all around with your own ray cast, and steers off the walls that it finds. No opinion
/// while nothing is in the way. A thin post can slip between the rays, whereas `avoid_obstacles` sees the
/// body's whole width.
template <AnyEntity E, RayCast<VectorOf<E>> Cast>
Steering<VectorOf<E>> avoid_walls(const E& entity, const Cast& ray_cast,
                                  const AvoidWallsOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    if (!(max_acceleration(vehicle) > 0) || vehicle.velocity == V(0)) return {};
    // Near a wall's end, feelers could steer along the wall and into that end, so they skip such walls.
    const detail::FeltWalls<V> felt(vehicle, detail::feeler_length(vehicle, options), ray_cast);
    const auto cast_feeler = [&](V from, V to) {
        const std::optional<Hit<V>> hit = ray_cast(from, to);
        const bool has_end =
            hit && felt.has_found_end(from + unit(to - from) * hit->distance, vehicle.radius / 4);
        return has_end ? std::nullopt : hit;
    };
    // The feelers keep it off the walls alongside, so a wider margin would only close narrow doors.
    return priority(avoid_obstacles(vehicle, felt.walls(), {options.look_ahead, vehicle.radius / 4}),
                    detail::steer_by_feelers(vehicle, cast_feeler, options));
}

/// `avoid_obstacles`, with feelers that also keep the vehicle off walls alongside. No opinion while they hit
/// nothing, so put it first in `priority`.
template <AnyEntity E, ObstaclesOf<VectorOf<E>> Set>
Steering<VectorOf<E>> avoid_walls(const E& entity, const Set& obstacles,
                                  const AvoidWallsOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    if (!(max_acceleration(vehicle) > 0) || vehicle.velocity == V(0)) return {};
    // A set can sweep, so its feelers are thick enough to leave no gaps across the body.
    const auto thick_ray = [&](V from, V to) {
        return cast(obstacles, Sweep<V>{from, to, vehicle.radius / 2});
    };
    Steering<V> feeling = detail::steer_by_feelers(vehicle, thick_ray, options);
    if (feeling.strength > 0 && detail::speed_bound_of<V>(obstacles) == 0)
        feeling.clear_way = detail::clear_way(vehicle, obstacles, detail::feeler_length(vehicle, options));
    return priority(avoid_obstacles(vehicle, obstacles, {options.look_ahead}), feeling);
}

}  // namespace steer
