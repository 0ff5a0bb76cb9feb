#pragma once

// Going to a point, or away from one, and stopping. This is Reynolds' arrival, with the braking worked out
// from the vehicle's limits in place of a tuned slowing distance.

#include <cmath>
#include <optional>

#include <steer/agent/braking.hpp>

namespace steer {

/// Options of `arrive` and `has_arrived`.
template <Real T>
struct ArriveOptions {
    /// The vehicle stops at this distance from the goal. If it is nearer already, it stays there.
    T stop_radius = 0;
    /// The vehicle starts to slow at this distance from the goal, or farther out if it has to. Larger arrives
    /// more gently, and later.
    T slowing_radius = 0;
};

/// Goes to a point and comes to exact rest on it, braking as late as the force limit safely allows.
template <AnyEntity E>
Steering<VectorOf<E>> arrive(const E& entity, Exactly<VectorOf<E>> goal,
                             const ArriveOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const V offset = goal - vehicle.position;
    auto distance = magnitude(offset) - options.stop_radius;
    if (distance <= detail::resolution(offset)) distance = 0;
    // The square root gives a constant deceleration. With a linear ramp the vehicle would creep forever.
    const auto ease = std::sqrt(detail::share(distance, options.slowing_radius - options.stop_radius));
    return detail::stop_after(vehicle, unit(offset), distance, vehicle.max_speed * ease);
}

/// Whether the vehicle is at the goal and at rest, to within a hundredth of its radius and of its top speed.
/// Give it the options that you give `arrive`.
template <AnyEntity E>
bool has_arrived(const E& entity, Exactly<VectorOf<E>> goal, const ArriveOptions<ScalarOf<E>>& options = {}) {
    const Vehicle<VectorOf<E>>& vehicle = as_vehicle(entity);
    return magnitude(goal - vehicle.position) <=
               options.stop_radius + detail::arrival_slack<VectorOf<E>>(vehicle, goal) &&
           detail::is_at_rest(vehicle);
}

/// Options of `leave`.
template <Real T>
struct LeaveOptions {
    std::optional<T> distance{};  ///< The distance from the point that is far enough. Ten radii by default.
};

/// The opposite of `arrive`: gets away from a point, and comes to rest once the vehicle is far enough. Beyond
/// that distance it brakes at full strength, where `flee` has no opinion.
template <AnyEntity E>
Steering<VectorOf<E>> leave(const E& entity, Exactly<VectorOf<E>> point,
                            const LeaveOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const V away = vehicle.position - point;
    auto distance = options.distance.value_or(10 * vehicle.radius) - magnitude(away);
    if (distance <= detail::resolution(away)) distance = 0;
    return detail::stop_after(vehicle, unit(away, course(vehicle)), distance, vehicle.max_speed);
}

}  // namespace steer
