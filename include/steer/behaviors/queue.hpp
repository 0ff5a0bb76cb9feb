#pragma once

// Queuing: braking for the vehicles ahead, as at a doorway. This is Reynolds' queuing behavior, with a
// safe-distance rule for the braking: a vehicle keeps the room to stop behind where the one ahead would stop.

#include <cmath>
#include <optional>

#include <steer/agent/braking.hpp>
#include <steer/behaviors/detail/station_keeping.hpp>
#include <steer/behaviors/neighbors.hpp>

namespace steer {

/// Options of `queue_behind`.
template <Real T>
struct QueueOptions {
    /// The distance left between bodies at rest. One radius by default. Smaller packs the queue tighter.
    std::optional<T> gap{};
    /// The distance between centers within which others are seen. By default the stopping distance, the gap
    /// and 8 radii. Raise it for much larger vehicles.
    std::optional<T> range{};
};

/// Waits behind whoever is in the way, and has no opinion otherwise: put it before the goal in `priority`. Of
/// two vehicles that are in each other's way only one waits, and nobody waits for oncoming traffic.
template <AnyEntity E, VehiclesOf<VectorOf<E>> Others>
Steering<VectorOf<E>> queue_behind(const E& entity, const Others& others,
                                   const QueueOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    if (!(max_acceleration(vehicle) > 0)) return {};
    const V forward = detail::steady_course(vehicle);
    const T speed = magnitude(vehicle.velocity);
    const T gap = options.gap.value_or(vehicle.radius);
    const T stopping_distance =
        braking_distance(speed, detail::planned_braking(vehicle)) + speed * vehicle.response_time;
    const T reach = options.range.value_or(stopping_distance + gap + 8 * vehicle.radius);

    T room = unlimited<T>;  // How far the vehicle can go if everyone ahead brakes now.
    detail::Company company(entity, vehicle, others);
    company.for_each(reach, [&](const Vehicle<V>& other, const Neighbor<V>& neighbor) {
        const V other_forward = detail::steady_course(other);
        const bool is_oncoming = detail::dot(forward, other_forward) < T(-0.5);  // Over 120 degrees apart.
        if (detail::dot(neighbor.offset, forward) <= 0 || is_oncoming) return;
        // The other vehicle gets the same lead with the opposite sign, so only one of the two waits.
        const T lead = detail::dot(neighbor.offset, forward + other_forward);
        if (lead < 0 || (lead == 0 && company.own_index() < neighbor.index)) return;
        const T hardest_braking = detail::greater(max_acceleration(other), max_acceleration(vehicle));
        const V other_stop =
            neighbor.offset + other_forward * braking_distance(magnitude(other.velocity), hardest_braking);
        const T clearance = vehicle.radius + other.radius + gap;
        // The room ends where the vehicle's course enters the circle of clearance around the other's stop.
        const T half_chord_squared =
            detail::square(clearance) - detail::squared(lateral(other_stop, forward));
        if (half_chord_squared > 0)
            room = detail::clamped(detail::dot(other_stop, forward) - std::sqrt(half_chord_squared), 0, room);
    });

    // The wish fades in over the last radius before the vehicle has to brake.
    const T strength = detail::share(stopping_distance + vehicle.radius - room, vehicle.radius);
    if (strength == 0) return {};
    Steering<V> wish = detail::stop_after(vehicle, forward, room, speed);
    wish.strength = strength;
    return wish;
}

}  // namespace steer
