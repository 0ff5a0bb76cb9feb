#pragma once

#include <concepts>
#include <optional>

#include <steer/behaviors/avoid_obstacles.hpp>

namespace steer {

template <Real T>
struct AvoidWallsOptions {
    std::optional<T> look_ahead{};  // the front feeler past the body; by default as for avoid_obstacles
    T feeler_angle = T(0.7);        // radians from the front feeler to the side ones
    T side_length = T(0.5);         // of the side feelers, as a share of the front one
};

// The game's own ray cast: the first hit between two points, of which `normal` and `distance` are read.
template <class F, class V>
concept RayCast = std::is_invocable_r_v < std::optional<Hit<V>>,
const F&, V, V > ;

// Feels ahead and to the sides with rays, and steers along the normals of what they hit. It needs only a ray
// cast, but a thin post can slip between the feelers: `avoid_obstacles` sees the whole width.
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
        blend.add(detail::fend_off<V>(vehicle, Hit<V>{from + direction * hit->distance, unit(hit->normal)}));
        const T depth = detail::share(length - hit->distance, length - vehicle.radius);
        push += unit(hit->normal) * depth;
        strength = detail::greater(strength, detail::lesser(T(1.5) * depth, 1));
    };
    const T length = reach + 2 * vehicle.radius;
    feel(vehicle.position, forward, length);
    for (const V& side : detail::sides(forward, perpendicular(forward))) {
        // One from the shoulder, which a wall's end cannot slip past, and one slanted, for walls alongside.
        feel(vehicle.position + side * vehicle.radius, unit(forward * length + side * (vehicle.radius / 2)),
             length);
        feel(vehicle.position, detail::rotation(forward, side * options.feeler_angle)(forward),
             reach * options.side_length + 2 * vehicle.radius);
    }
    if (strength == 0) return {};

    // Slides along the walls and away from them, picking a side if they are dead ahead.
    const V normal = unit(push, -forward);
    blend.add(
        {unit(detail::side_toward(forward, normal) + normal * (strength / 2)) * vehicle.max_speed, strength});
    return blend.wish();
}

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
