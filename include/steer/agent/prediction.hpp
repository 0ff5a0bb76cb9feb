#pragma once

// Where bodies will be if they keep their velocities.

#include <cmath>
#include <optional>

#include <steer/agent/entity.hpp>

namespace steer {

/// Where the vehicle will be after that time, if it keeps its velocity.
template <AnyEntity E>
VectorOf<E> predicted_position(const E& entity, ScalarOf<E> time) {
    const Vehicle<VectorOf<E>>& vehicle = as_vehicle(entity);
    return vehicle.position + vehicle.velocity * time;
}

/// The earliest time at which something that leaves `from` at `speed` can meet the target. Empty if it never
/// can.
template <AnyEntity E>
std::optional<ScalarOf<E>> intercept_time(Exactly<VectorOf<E>> from, ScalarOf<E> speed, const E& entity) {
    using V = VectorOf<E>;
    const Vehicle<V>& target = as_vehicle(entity);
    const V offset = target.position - from;
    if (offset == V(0)) return Scalar<V>(0);
    // Match the target's speed across the line of sight, and spend the rest along it.
    const V sight = unit(offset);
    const auto speed_across = magnitude(lateral(target.velocity, sight));
    if (speed_across > speed) return std::nullopt;
    const auto speed_away = detail::dot(target.velocity, sight);
    // A receding target that is as fast cannot be caught. The speeds are compared directly, because at equal
    // speeds the closing speed below is magnified rounding error.
    const auto target_speed = magnitude(target.velocity) + detail::resolution(target.velocity);
    if (speed_away >= 0 && speed <= target_speed) return std::nullopt;
    const auto closing_speed = std::sqrt((speed - speed_across) * (speed + speed_across)) - speed_away;
    if (!(closing_speed > 0)) return std::nullopt;
    const auto time = magnitude(offset) / closing_speed;
    return is_finite(time) ? std::optional(time) : std::nullopt;
}

/// Where to aim a projectile that leaves `from` at `speed`. Empty if the projectile cannot hit the target.
template <AnyEntity E>
std::optional<VectorOf<E>> intercept_point(Exactly<VectorOf<E>> from, ScalarOf<E> speed, const E& entity) {
    const Vehicle<VectorOf<E>>& target = as_vehicle(entity);
    const auto time = intercept_time(from, speed, target);
    return time ? std::optional(predicted_position(target, *time)) : std::nullopt;
}

/// The moment at which two bodies are closest.
template <Vector V>
struct Approach {
    Scalar<V> time;      ///< The time from now, or 0 if the bodies are already parting.
    Scalar<V> distance;  ///< The distance between their centers at that time.
    V offset;            ///< The offset from the first center to the second at that time.
};

namespace detail::inline STEER_ISA {

// The closest approach to the origin of a point that is at `offset` and moves at `velocity`.
template <Vector V>
Approach<V> closest_approach(V offset, V velocity) {
    const V direction = unit(velocity);
    const auto distance_to_closest = -detail::dot(offset, direction);
    if (!(distance_to_closest > 0)) return {0, magnitude(offset), offset};
    const V miss = lateral(offset, direction);
    return {distance_to_closest / magnitude(velocity), magnitude(miss), miss};
}

}  // namespace detail::inline STEER_ISA

/// When and how closely two vehicles will pass, if they keep their velocities.
template <AnyEntity E, EntityOf<VectorOf<E>> B = Vehicle<VectorOf<E>>>
Approach<VectorOf<E>> closest_approach(const E& entity, const B& b_entity) {
    using V = VectorOf<E>;
    const Vehicle<V>& a = as_vehicle(entity);
    const Vehicle<V>& b = as_vehicle(b_entity);
    return detail::closest_approach(b.position - a.position, b.velocity - a.velocity);
}

}  // namespace steer
