#pragma once

#include <cmath>
#include <optional>

#include <steer/agent/blend.hpp>
#include <steer/agent/prediction.hpp>
#include <steer/behaviors/neighbors.hpp>

namespace steer {

template <Real T>
struct AvoidAgentsOptions {
    std::optional<T> horizon{};  // how far ahead in time it looks; by default enough to stop and sidestep
    std::optional<T> margin{};   // the room it wants between bodies; one radius by default
    std::optional<T>
        range{};  // how far it looks; by default unlimited, but on a grid as far as its like could come
};

// Sidesteps the vehicles that it would hit, heeding the soonest most. No opinion about one that will miss.
template <Vector V, VehiclesOf<V> Others>
Steering<V> avoid_agents(const Vehicle<V>& vehicle, const Others& others,
                         const AvoidAgentsOptions<Scalar<V>>& options = {}) {
    using T = Scalar<V>;
    const T acceleration = max_acceleration(vehicle);
    if (!(acceleration > 0 && vehicle.max_speed > 0)) return {};
    const T margin = options.margin.value_or(vehicle.radius);
    const T horizon = options.horizon.value_or(vehicle.max_speed / acceleration + 2 * vehicle.response_time +
                                               6 * vehicle.radius / vehicle.max_speed);
    // A plain range is read whole anyway, so there even a much faster or larger vehicle is seen in time.
    const T like_reach = 2 * (vehicle.max_speed * horizon + vehicle.radius) + margin;
    const T radius = options.range.value_or(std::same_as<Others, Nearby<V>> ? like_reach : unlimited<T>);

    auto away_from = detail::away_from(vehicle, others);
    detail::WeightedBlend<V> dodges;
    detail::for_each_other(
        vehicle, others, radius, [&](const Vehicle<V>& other, const Neighbor<V>& neighbor) {
            const V closing = other.velocity - vehicle.velocity;
            const Approach<V> pass = detail::closest_approach(neighbor.offset, closing);
            const T touching = vehicle.radius + other.radius;
            // Time until they touch, or until they pass if they only come too close. Negative in overlap.
            const T chord =
                std::sqrt(detail::greater(detail::square(touching) - detail::square(pass.distance), 0));
            const T time = pass.time > 0 ? pass.time - chord / magnitude(closing) : 0;
            const T room = pass.time > 0 ? margin : 0;
            if (pass.distance >= touching + room || time >= horizon) return;

            // Dead ahead, each picks the side at right angles to its own view, so they pick opposite ones.
            const V away = away_from(neighbor);
            const V aside = pass.time > 0 ? detail::side_toward(-pass.offset, unit(closing)) : away;
            const T urgency = detail::share(horizon - time, horizon);
            const T depth = detail::share(touching + margin - pass.distance, margin);
            // The later it is, the more it also stops closing in.
            const V brake = away * (detail::greater(detail::dot(closing, away), 0) * urgency * depth);
            const V dodge =
                limited(vehicle.velocity + aside * (vehicle.max_speed * T(0.75)) + brake, vehicle.max_speed);
            const T weight = 1 / detail::square(T(1.15) - urgency);
            dodges.add(weight * Steering<V>{dodge, depth * detail::lesser(2 * urgency, 1)});
        });
    return dodges.wish();
}

}  // namespace steer
