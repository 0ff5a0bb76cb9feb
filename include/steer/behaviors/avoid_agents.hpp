#pragma once

#include <cmath>
#include <optional>

#include <steer/agent/braking.hpp>
#include <steer/agent/prediction.hpp>
#include <steer/behaviors/neighbors.hpp>

namespace steer {

template <Real T>
struct AvoidAgentsOptions {
    std::optional<T> horizon{};  // how far ahead in time it looks; by default enough to stop and sidestep
    std::optional<T> margin{};   // the room it wants between bodies; one radius by default
    std::optional<T> radius{};   // how far it looks; by default as far as its like could come in the horizon
};

// Sidesteps the vehicle that it would hit soonest. No opinion about one that will miss.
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
    const T radius = options.radius.value_or(std::same_as<Others, Nearby<V>> ? like_reach : unlimited<T>);

    auto away_from = detail::away_from(vehicle, others);
    Steering<V> wish;
    T soonest = horizon;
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
            if (pass.distance >= touching + room || time >= soonest) return;
            soonest = time;

            // Dead ahead, each picks the side at right angles to its own view, so they pick opposite ones.
            const V aside =
                pass.time > 0 ? detail::side_toward(-pass.offset, unit(closing)) : away_from(neighbor);
            const T yielding = 1 - detail::share(time, horizon / 2);  // when late, stop closing in as well
            const V direct = away_from(neighbor);
            const V brake = direct * (detail::greater(glm::dot(closing, direct), 0) * yielding);
            wish.velocity = limited(vehicle.velocity + aside * vehicle.max_speed + brake, vehicle.max_speed);
            wish.strength = detail::share(touching + margin - pass.distance, margin) *
                            detail::share(horizon - time, horizon / 2);
        });
    return wish;
}

}  // namespace steer
