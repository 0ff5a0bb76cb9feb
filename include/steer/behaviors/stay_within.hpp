#pragma once

#include <cmath>
#include <optional>

#include <steer/agent/braking.hpp>
#include <steer/core/box.hpp>

namespace steer {

template <Real T>
struct StayWithinOptions {
    std::optional<T> margin{};  // the band along each edge where it turns back; four radii by default
};

// Turns back from the edges of a box in time to stay inside, and comes back in if it is outside.
template <Vector V>
Steering<V> stay_within(const Vehicle<V>& vehicle, const Box<V>& bounds,
                        const StayWithinOptions<Scalar<V>>& options = {}) {
    using T = Scalar<V>;
    const T speed = magnitude(vehicle.velocity);
    // In a corner the force is shared between the axes.
    const T braking = detail::planned_braking(vehicle) / std::sqrt(T(dimensions<V>));
    const T stopping_time = braking > 0 ? vehicle.response_time + speed / (2 * braking) : 0;
    const V stop = vehicle.position + vehicle.velocity * stopping_time;

    Steering<V> wish{vehicle.velocity, 0};
    for (int i = 0; i < dimensions<V>; ++i) {
        const T half = (bounds.max[i] - bounds.min[i]) / 2;
        const T body = detail::lesser(vehicle.radius, half / 4);
        const T margin = detail::lesser(options.margin.value_or(4 * vehicle.radius), half / 2);
        const T off_center = stop[i] - center(bounds)[i];
        const T urgency = detail::share(std::abs(off_center) - (half - body - margin), margin);
        wish.velocity[i] += (-std::copysign(vehicle.max_speed, off_center) - vehicle.velocity[i]) * urgency;
        wish.strength = detail::greater(wish.strength, urgency);
    }
    if (wish.strength == 0) return {};
    wish.velocity = limited(wish.velocity, vehicle.max_speed);
    return wish;
}

}  // namespace steer
