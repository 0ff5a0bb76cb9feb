#pragma once

#include <cmath>
#include <optional>

#include <steer/agent/braking.hpp>

namespace steer {

template <Real T>
struct ArriveOptions {
    T stop_radius = 0;     // stops this far from the goal
    T slowing_radius = 0;  // starts slowing this far from the goal, or farther out if it has to
};

// Goes to a point and comes to exact rest on it, braking as late as its force limit safely allows.
template <Vector V>
Steering<V> arrive(const Vehicle<V>& vehicle, Given<V> goal, const ArriveOptions<Scalar<V>>& options = {}) {
    const V offset = goal - vehicle.position;
    auto distance = magnitude(offset) - options.stop_radius;
    if (distance <= detail::resolution(offset)) distance = 0;
    // The root slows it evenly. A straight ramp would creep forever.
    const auto ease = std::sqrt(detail::share(distance, options.slowing_radius - options.stop_radius));
    return detail::stop_after(vehicle, unit(offset), distance, vehicle.max_speed * ease);
}

// Whether it is at the goal and at rest, to within a hundredth of its radius and of its top speed.
template <Vector V>
bool has_arrived(const Vehicle<V>& vehicle, Given<V> goal, const ArriveOptions<Scalar<V>>& options = {}) {
    const auto slack = detail::greater(vehicle.radius / 100, 2 * detail::resolution(goal));
    return magnitude(goal - vehicle.position) <= options.stop_radius + slack &&
           magnitude(vehicle.velocity) <= vehicle.max_speed / 100;
}

template <Real T>
struct LeaveOptions {
    std::optional<T> distance{};  // how far away is enough; ten radii by default
};

// The opposite of `arrive`: gets away from a point and comes to rest once it is far enough.
template <Vector V>
Steering<V> leave(const Vehicle<V>& vehicle, Given<V> point, const LeaveOptions<Scalar<V>>& options = {}) {
    const V away = vehicle.position - point;
    auto distance = options.distance.value_or(10 * vehicle.radius) - magnitude(away);
    if (distance <= detail::resolution(away)) distance = 0;
    return detail::stop_after(vehicle, unit(away, course(vehicle)), distance, vehicle.max_speed);
}

}  // namespace steer
