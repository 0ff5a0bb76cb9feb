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
    const auto feel = [&](V direction, T length) {
        // The body's radius is measured along the normal, which a slanted feeler needs extra length for.
        const T full_length = length + 2 * vehicle.radius;
        const std::optional<Hit<V>> hit =
            ray_cast(vehicle.position, vehicle.position + direction * full_length);
        if (!hit) return;
        const T depth = detail::share(full_length - hit->distance, length / 2 + vehicle.radius / 2);
        push += unit(hit->normal) * depth;
        strength = detail::greater(strength, depth);
    };
    feel(forward, reach);
    for (const V& side : detail::sides(forward, perpendicular(forward))) {
        feel(detail::rotation(forward, side * options.feeler_angle)(forward), reach * options.side_length);
    }
    if (strength == 0) return {};

    // Slides along the walls and away from them, picking a side if they are dead ahead.
    const V normal = unit(push, -forward);
    return {unit(detail::side_toward(forward, normal) + push) * vehicle.max_speed, strength};
}

template <Vector V, ObstaclesOf<V> Set>
Steering<V> avoid_walls(const Vehicle<V>& vehicle, const Set& obstacles,
                        const AvoidWallsOptions<Scalar<V>>& options = {}) {
    return avoid_walls(
        vehicle,
        [&](V from, V to) {
            return cast(obstacles, Sweep<V>{from, to});
        },
        options);
}

}  // namespace steer
