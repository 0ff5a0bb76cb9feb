#pragma once

// Danger for context steering. Call these after adding interest, so that they look no farther than its goals.

#include <cstddef>
#include <optional>

#include <steer/agent/context.hpp>
#include <steer/agent/prediction.hpp>
#include <steer/behaviors/avoid_obstacles.hpp>
#include <steer/behaviors/neighbors.hpp>

namespace steer {

template <Real T>
struct DangerOptions {
    std::optional<T> look_ahead{};  // distance; by default twice what it needs to stop, and six radii
    std::optional<T> margin{};      // room kept beside its body; half a radius by default
};

namespace detail {

// Set by the top speed, not the present one, or danger would come and go as the vehicle brakes for it.
template <Vector V>
Scalar<V> danger_reach(Vehicle<V> vehicle, const DangerOptions<Scalar<V>>& options) {
    if (!(max_acceleration(vehicle) > 0)) return 0;
    vehicle.velocity = axis<V>(0) * vehicle.max_speed;
    return options.look_ahead.value_or(look_ahead(vehicle) + 3 * vehicle.radius);
}

}  // namespace detail

// Sweeps the body along each slot. Danger is how deep that would end up behind the surface that it hits, so
// it fades to nothing at a glancing touch, and is full for a wall at half the look-ahead.
template <Vector V, ObstaclesOf<V> Set, std::size_t Count>
void mark_obstacles(const Vehicle<V>& vehicle, const Set& obstacles, Context<V, Count>& context,
                    const DangerOptions<Scalar<V>>& options = {}) {
    using T = Scalar<V>;
    const T reach = detail::lesser(detail::danger_reach(vehicle, options), context.range());
    const T width = vehicle.radius + options.margin.value_or(vehicle.radius / 2);
    if (!nearest(obstacles, vehicle.position, reach + width)) return;
    context.add_danger([&](V direction) {
        const auto hit =
            cast(obstacles, Sweep<V>{vehicle.position, vehicle.position + direction * reach, width});
        return hit ? detail::share((hit->distance - reach) * detail::dot(hit->normal, direction), reach / 2)
                   : 0;
    });
}

// Tries each slot at top speed against the others' velocities. Danger grows the closer and sooner they pass.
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
            const T apart = vehicle.radius + other.radius + margin;
            if (neighbor.distance > apart + (vehicle.max_speed + magnitude(other.velocity)) * horizon) return;
            context.add_danger([&](V direction) {
                const V closing = other.velocity - direction * vehicle.max_speed;
                const Approach<V> pass = detail::closest_approach(neighbor.offset, closing);
                if (!(pass.time > 0)) return T(0);
                const T time = pass.time - apart / magnitude(closing);
                return detail::share(apart - pass.distance, margin) *
                       detail::share(horizon - time, horizon / 2);
            });
        });
}

}  // namespace steer
