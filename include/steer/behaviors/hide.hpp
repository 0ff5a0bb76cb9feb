#pragma once

// Hiding from a threat behind an obstacle.

#include <concepts>
#include <optional>

#include <steer/behaviors/avoid_obstacles.hpp>
#include <steer/behaviors/detail/cover.hpp>
#include <steer/behaviors/detail/shadows.hpp>
#include <steer/behaviors/pursue.hpp>

namespace steer {

/// Options of `hide` and `hiding_spot`.
template <Real T>
struct HideOptions {
    /// The distance within which to look for cover. 60 radii by default. Larger finds more, and costs more.
    std::optional<T> range{};
    /// The distance between the body and the cover. One radius by default.
    std::optional<T> margin{};
    /// The vehicle takes no way that passes the threat closer than this distance, or than 3/4 of their
    /// present distance if that is less. By default 4 times the sum of their radii. Larger rules out more
    /// cover.
    std::optional<T> berth{};
    /// The wish has no opinion about a threat farther than this.
    T panic_distance = unlimited<T>;
};

/// An `Obstacles` set or a range of shapes. In 2D, also a mesh, a tile grid or anything else that answers
/// casts.
template <class Set, class V>
concept CoverOf = std::same_as<Set, Obstacles<V>> || ShapeRange<Set, V> ||(Vector2<V>&& ObstaclesOf<Set, V>);

namespace detail::inline STEER_ISA {

// The cheapest of the hiding spots in range. Each shape offers one, or else each corner that the threat sees.
template <Vector V, CoverOf<V> Set>
std::optional<Hideout<V>> best_hideout(const Vehicle<V>& vehicle, const Vehicle<V>& threat,
                                       const Set& obstacles, const HideOptions<Scalar<V>>& options) {
    using T = Scalar<V>;
    const V eye = threat.position;
    const T range = options.range.value_or(60 * vehicle.radius);
    const T margin = options.margin.value_or(vehicle.radius);
    const T present_distance = magnitude(eye - vehicle.position);
    // The berth is held under the present distance, or every way would be ruled out from its start.
    const T berth =
        lesser(options.berth.value_or(4 * (vehicle.radius + threat.radius)), present_distance * T(0.75));
    const T acceleration = max_acceleration(vehicle);
    const T turnaround_time =
        vehicle.response_time + (acceleration > 0 ? vehicle.max_speed / acceleration : 0);

    std::optional<Hideout<V>> best;
    T least_cost = unlimited<T>;
    const auto offer = [&](const Hideout<V>& way) {
        const T threat_distance = lesser(nearest(Segment<V>{vehicle.position, way.corner}, eye).distance,
                                         nearest(Segment<V>{way.corner, way.spot}, eye).distance);
        // The cost adds up the length, closing in on the threat, and changing course. Setting off lowers all
        // three, so the vehicle sticks to its choice without having to remember it.
        const T approach_cost = 2 * (present_distance - threat_distance);
        const T turn_cost =
            turnaround_time * magnitude(way.direction * vehicle.max_speed - vehicle.velocity) / 2;
        const T cost = way.length + approach_cost + turn_cost;
        if (threat_distance < berth || !(cost < least_cost) ||
            !is_covered(obstacles, eye, way.spot, vehicle.radius))
            return;
        best = way;
        least_cost = cost;
    };
    [[maybe_unused]] const auto consider = [&](const auto& shape, ObstacleHandle = {}) {
        if (nearest(shape, vehicle.position).distance > lesser(range, least_cost)) return;
        const auto spot = spot_behind(shape, eye, vehicle.radius + margin);
        // Another obstacle may take up the spot. One that the body would only touch does not count.
        if (!spot || nearest(obstacles, *spot, vehicle.radius * short_of_contact<T>)) return;
        offer(way_around(shape, vehicle, eye, *spot, margin));
    };
    if constexpr (ShapeRange<Set, V>) {
        for (const auto& shape : obstacles) consider(shape);
    } else if constexpr (std::same_as<Set, Obstacles<V>>) {
        obstacles.for_each_near(vehicle.position, range, consider);
    } else {
        const V here = vehicle.position;
        if (is_covered(obstacles, eye, here, vehicle.radius + margin / 2))
            return Hideout<V>{here, V(0), here, 0};
        for_each_corner_in_sight(
            obstacles, eye, present_distance + range, 2 * vehicle.radius, [&](const Silhouette<V>& corner) {
                if (magnitude(corner.point - here) > lesser(range, least_cost)) return;
                if (const auto way = way_into_shadow(obstacles, vehicle, eye, corner, margin)) offer(*way);
            });
    }
    return best;
}

}  // namespace detail::inline STEER_ISA

/// The point that `hide` makes for. Empty if there is no cover. In a maze, navigate to this point, since
/// `hide` plans its way around one shape only.
template <AnyEntity E, CoverOf<VectorOf<E>> Set, EntityOf<VectorOf<E>> Other = Vehicle<VectorOf<E>>>
std::optional<VectorOf<E>> hiding_spot(const E& entity, const Other& threat_entity, const Set& obstacles,
                                       const HideOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const Vehicle<V>& threat = as_vehicle(threat_entity);
    const auto hideout = detail::best_hideout(vehicle, threat, obstacles, options);
    return hideout ? std::optional(hideout->spot) : std::nullopt;
}

/// Goes around an obstacle and rests behind it, out of the threat's sight. Evades if there is no cover.
/// Either way the wish includes `avoid_obstacles`.
template <AnyEntity E, CoverOf<VectorOf<E>> Set, EntityOf<VectorOf<E>> Other = Vehicle<VectorOf<E>>>
Steering<VectorOf<E>> hide(const E& entity, const Other& threat_entity, const Set& obstacles,
                           const HideOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const Vehicle<V>& threat = as_vehicle(threat_entity);
    if (magnitude(threat.position - vehicle.position) > options.panic_distance) return {};
    const auto way = detail::best_hideout(vehicle, threat, obstacles, options);
    return priority(
        avoid_obstacles(vehicle, obstacles, {.margin = options.margin.value_or(vehicle.radius) / 2}),
        way ? detail::stop_after(vehicle, way->direction, way->length, vehicle.max_speed)
            : evade(vehicle, threat));
}

}  // namespace steer
