#pragma once

// Dodging other vehicles by predicting the closest approach: "unaligned collision avoidance" from Reynolds,
// "Steering Behaviors for Autonomous Characters" (1999). Where bodies must never overlap, use `Crowd`.

#include <cmath>
#include <optional>

#include <steer/agent/blend.hpp>
#include <steer/agent/detail/turn_lag.hpp>
#include <steer/agent/prediction.hpp>
#include <steer/behaviors/detail/ship_guard.hpp>
#include <steer/behaviors/neighbors.hpp>

namespace steer {

/// Options of `avoid_agents`.
template <Real T>
struct AvoidAgentsOptions {
    /// How far ahead in time to look for collisions. By default, long enough to stop and sidestep. Longer
    /// dodges earlier, also for vehicles that would have turned away.
    std::optional<T> horizon{};
    /// The distance to keep between bodies. One radius by default. Larger passes more safely, but wider.
    std::optional<T> margin{};
    /// The distance between centers within which others are seen. Unlimited by default, but on a grid as far
    /// as an equal vehicle could come from within the horizon. Raise it for faster or larger ones.
    std::optional<T> range{};
};

/// Sidesteps the vehicles that this one would hit, heeding the soonest collision most. No opinion about a
/// vehicle that will miss, so put it first in `priority`.
template <AnyEntity E, VehiclesOf<VectorOf<E>> Others>
Steering<VectorOf<E>> avoid_agents(const E& entity, const Others& others,
                                   const AvoidAgentsOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const T acceleration = max_acceleration(vehicle);
    if (!(acceleration > 0 && vehicle.max_speed > 0)) return {};
    const T margin = options.margin.value_or(vehicle.radius);
    const T stopping_time =
        vehicle.max_speed / acceleration + 2 * (vehicle.response_time + detail::turn_lag(vehicle));
    const T sidestep_time = 6 * vehicle.radius / vehicle.max_speed;  // Three body widths at top speed.
    const T horizon = options.horizon.value_or(stopping_time + sidestep_time);
    // A plain range is read whole anyway, so there even a much faster or larger vehicle is seen in time.
    const T grid_range = 2 * (vehicle.max_speed * horizon + vehicle.radius) + margin;
    const T radius = options.range.value_or(detail::OnGrid<Others, V> ? grid_range : unlimited<T>);

    constexpr T sidestep_share = T(0.75);  // Of the top speed.
    detail::Company company(entity, vehicle, others);
    detail::WeightedBlend<V> dodges;
    company.for_each(radius, [&](const Vehicle<V>& other, const Neighbor<V>& neighbor) {
        const V relative_velocity = other.velocity - vehicle.velocity;
        const Approach<V> pass = detail::closest_approach(neighbor.offset, relative_velocity);
        const T contact_distance = vehicle.radius + other.radius;
        // The time until the bodies touch, or until they pass if they only come too close. It is
        // negative in overlap.
        const T half_chord =
            std::sqrt(detail::greater(detail::square(contact_distance) - detail::square(pass.distance), 0));
        const T time = pass.time > 0 ? pass.time - half_chord / magnitude(relative_velocity) : 0;
        const T room = pass.time > 0 ? margin : 0;
        if (pass.distance >= contact_distance + room || time >= horizon) return;

        // Head on, each vehicle picks a side relative to its own view, so the two pick opposite sides.
        const V away = company.away_from(neighbor);
        const V aside = pass.time > 0 ? detail::side_toward(-pass.offset, unit(relative_velocity)) : away;
        const T urgency = detail::share(horizon - time, horizon);
        const T depth = detail::share(contact_distance + margin - pass.distance, margin);
        // The more urgent the collision, the more the vehicle also stops closing in.
        const T closing_speed = detail::greater(detail::dot(relative_velocity, away), 0);
        const V brake = away * (closing_speed * urgency * depth);
        const V sidestep = aside * (vehicle.max_speed * sidestep_share);
        const V dodge = limited(vehicle.velocity + sidestep + brake, vehicle.max_speed);
        // The weight grows as the inverse square of the time left. It would be infinite at an urgency a
        // little past that of contact, which is 1, so it always stays finite.
        constexpr T unreachable_urgency = T(1.15);
        const T weight = 1 / detail::square(unreachable_urgency - urgency);
        dodges.add(weight * Steering<V>{dodge, depth * detail::lesser(2 * urgency, 1)});
    });
    return detail::guard_ship(vehicle, dodges.wish(), margin, [&](const Sweep<V>& way) {
        std::optional<Hit<V>> first;
        company.for_each(radius, [&](const Vehicle<V>& other, const Neighbor<V>& neighbor) {
            const Sweep<V> theirs = detail::way_to_stop(other, other.velocity, T(0));
            const V from = vehicle.position + neighbor.offset;
            if (neighbor.distance <
                magnitude(way.to - way.from) + magnitude(theirs.to - theirs.from) + way.radius + other.radius)
                detail::keep_nearer(
                    first, cast(Segment<V>{from, from + (theirs.to - theirs.from), other.radius}, way));
        });
        return first;
    });
}

}  // namespace steer
