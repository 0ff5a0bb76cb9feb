#pragma once

// Danger from obstacles and vehicles, for context steering. Call these after adding interest, so that they
// look no farther than the goals.

#include <concepts>
#include <cstddef>
#include <optional>

#include <steer/agent/context.hpp>
#include <steer/agent/prediction.hpp>
#include <steer/behaviors/avoid_obstacles.hpp>
#include <steer/behaviors/neighbors.hpp>

namespace steer {

/// Options of `mark_obstacles` and `mark_agents`.
template <Real T>
struct DangerOptions {
    /// The distance to look along each slot, held to `Context::range`. By default twice the stopping distance
    /// from top speed, and six radii. Longer turns earlier, but sees fewer gaps as open.
    std::optional<T> look_ahead{};
    /// The distance to keep beside the body, also at a goal. Half a radius by default. Larger passes more
    /// safely, but closes narrow gaps.
    std::optional<T> margin{};
};

namespace detail {

// The distance to look ahead. It follows the top speed, not the present one, or danger would come and go as
// the vehicle brakes for it.
template <Vector V>
Scalar<V> danger_reach(Vehicle<V> vehicle, const DangerOptions<Scalar<V>>& options) {
    if (!(max_acceleration(vehicle) > 0)) return 0;
    vehicle.velocity = axis<V>(0) * vehicle.max_speed;
    return options.look_ahead.value_or(look_ahead(vehicle) + 3 * vehicle.radius);
}

}  // namespace detail

/// Marks the directions that lead into obstacles, by sweeping the body along each slot. The danger is how
/// deep the body would end up behind the surface that it hits. So it fades to nothing at a glancing touch,
/// and is full for a wall at half the look-ahead.
template <Vector V, ObstaclesOf<V> Set, std::size_t Count>
void mark_obstacles(const Vehicle<V>& vehicle, const Set& obstacles, Context<V, Count>& context,
                    const DangerOptions<Scalar<V>>& options = {}) {
    using T = Scalar<V>;
    const T reach = detail::lesser(detail::danger_reach(vehicle, options), context.range());
    const T swept_radius = vehicle.radius + options.margin.value_or(vehicle.radius / 2);
    if (!nearest(obstacles, vehicle.position, reach + swept_radius)) return;
    context.add_danger([&](V direction) {
        const auto hit =
            cast(obstacles, Sweep<V>{vehicle.position, vehicle.position + direction * reach, swept_radius});
        if (!hit) return T(0);
        const T depth = (hit->distance - reach) * detail::dot(hit->normal, direction);
        return detail::share(depth, reach / 2);
    });
}

/// Marks the directions that lead into other vehicles, by trying each slot at top speed against their
/// velocities. The danger grows the closer and the sooner the two would pass.
template <Vector V, VehiclesOf<V> Others, std::size_t Count>
void mark_agents(const Vehicle<V>& vehicle, const Others& others, Context<V, Count>& context,
                 const DangerOptions<Scalar<V>>& options = {}) {
    using T = Scalar<V>;
    if (!(vehicle.max_speed > 0)) return;
    const T reach = detail::danger_reach(vehicle, options);
    const T horizon = detail::lesser(reach, context.range()) / vehicle.max_speed;
    const T margin = options.margin.value_or(vehicle.radius / 2);
    // A plain range is read whole anyway, so there even a much faster or larger vehicle is seen in time.
    const T radius = std::same_as<Others, Nearby<V>> ? 2 * (reach + vehicle.radius) + margin : unlimited<T>;
    detail::for_each_other(
        vehicle, others, radius, [&](const Vehicle<V>& other, const Neighbor<V>& neighbor) {
            const T clearance = vehicle.radius + other.radius + margin;
            if (neighbor.distance > clearance + (vehicle.max_speed + magnitude(other.velocity)) * horizon)
                return;
            context.add_danger([&](V direction) {
                const V relative_velocity = other.velocity - direction * vehicle.max_speed;
                const Approach<V> pass = detail::closest_approach(neighbor.offset, relative_velocity);
                if (!(pass.time > 0)) return T(0);
                const T time = pass.time - clearance / magnitude(relative_velocity);
                const T closeness = detail::share(clearance - pass.distance, margin);
                const T urgency = detail::share(horizon - time, horizon / 2);
                return closeness * urgency;
            });
        });
}

}  // namespace steer
