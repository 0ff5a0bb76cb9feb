#pragma once

// Keeping a vehicle inside a box, such as the screen.

#include <cmath>
#include <optional>

#include <steer/agent/braking.hpp>
#include <steer/core/box.hpp>

namespace steer {

/// Options of `stay_within`.
template <Real T>
struct StayWithinOptions {
    /// The width of the band along each edge over which the wish fades in. Four radii by default, and at most
    /// a quarter of the box. Wider turns back earlier and more gently.
    std::optional<T> margin{};
};

/// Turns back from the edges of a box in time to stay inside, and comes back in from outside. No opinion away
/// from the edges.
template <AnyEntity E>
Steering<VectorOf<E>> stay_within(const E& entity, const Box<VectorOf<E>>& bounds,
                                  const StayWithinOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const T speed = magnitude(vehicle.velocity);
    // In a corner the force is shared between the axes.
    const T braking = detail::planned_braking(vehicle) / std::sqrt(T(dimensions<V>));
    const T stopping_time = braking > 0 ? vehicle.response_time + speed / (2 * braking) : 0;
    // Each axis is judged by where the vehicle would come to rest if it braked now.
    const V stop = vehicle.position + vehicle.velocity * stopping_time;

    Steering<V> wish{vehicle.velocity, 0};
    for (glm::length_t i = 0; i < V::length(); ++i) {
        const T half = (bounds.max[i] - bounds.min[i]) / 2;
        // In a tight box the body and the margin shrink, so that the middle stays free.
        const T body = detail::lesser(vehicle.radius, half / 4);
        const T margin = detail::lesser(options.margin.value_or(4 * vehicle.radius), half / 2);
        const T off_center = stop[i] - center(bounds)[i];
        const T urgency = detail::share(std::abs(off_center) - (half - body - margin), margin);
        const T inward_speed = -std::copysign(vehicle.max_speed, off_center);
        wish.velocity[i] += (inward_speed - vehicle.velocity[i]) * urgency;
        wish.strength = detail::greater(wish.strength, urgency);
    }
    if (wish.strength == 0) return {};
    wish.velocity = limited(wish.velocity, vehicle.max_speed);
    return wish;
}

}  // namespace steer
