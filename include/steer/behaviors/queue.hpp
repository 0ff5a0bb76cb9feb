#pragma once

#include <cmath>
#include <optional>

#include <steer/agent/braking.hpp>
#include <steer/behaviors/follow.hpp>
#include <steer/behaviors/neighbors.hpp>

namespace steer {

template <Real T>
struct QueueOptions {
    std::optional<T> gap{};    // left between bodies at rest; one radius by default
    std::optional<T> range{};  // how far it looks; by default its stopping distance, the gap and 8 radii
};

// Waits behind whoever is in its way, and has no opinion otherwise: put it before the goal in `priority`.
// Of two that are in each other's way only one waits, and nobody waits for oncoming traffic.
template <Vector V, VehiclesOf<V> Others>
Steering<V> queue_behind(const Vehicle<V>& vehicle, const Others& others,
                         const QueueOptions<Scalar<V>>& options = {}) {
    using T = Scalar<V>;
    if (!(max_acceleration(vehicle) > 0)) return {};
    const V forward = detail::heading(vehicle);
    const T speed = magnitude(vehicle.velocity);
    const T gap = options.gap.value_or(vehicle.radius);
    const T needed =
        braking_distance(speed, detail::planned_braking(vehicle)) + speed * vehicle.response_time;
    const T reach = options.range.value_or(needed + gap + 8 * vehicle.radius);

    T room = unlimited<T>;  // how far it can go if everyone ahead brakes now
    detail::for_each_other(vehicle, others, reach, [&](const Vehicle<V>& other, const Neighbor<V>& neighbor) {
        const V its_way = detail::heading(other);
        if (detail::dot(neighbor.offset, forward) <= 0 || detail::dot(forward, its_way) < T(-0.5)) return;
        // The other gets the same number with the opposite sign.
        const T lead = detail::dot(neighbor.offset, forward + its_way);
        if (lead < 0 || (lead == 0 && detail::own_index(vehicle, others) < neighbor.index)) return;
        const T hardest = detail::greater(max_acceleration(other), max_acceleration(vehicle));
        const V halt = neighbor.offset + its_way * braking_distance(magnitude(other.velocity), hardest);
        const T width = vehicle.radius + other.radius + gap;
        const T depth = detail::square(width) - detail::squared(lateral(halt, forward));
        if (depth > 0) room = detail::clamped(detail::dot(halt, forward) - std::sqrt(depth), 0, room);
    });

    const T strength = detail::share(needed + vehicle.radius - room, vehicle.radius);
    if (strength == 0) return {};
    Steering<V> wish = detail::stop_after(vehicle, forward, room, speed);
    wish.strength = strength;
    return wish;
}

}  // namespace steer
