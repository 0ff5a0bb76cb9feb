#pragma once

// Vehicles and wishes between a 3D world and the 2D ground, as core/ground.hpp does for vectors.

#include <concepts>

#include <steer/agent/steering.hpp>
#include <steer/agent/vehicle.hpp>
#include <steer/core/ground.hpp>

namespace steer {
namespace detail::inline STEER_ISA {

// The 2D vector type with the same number type and alignment.
template <Vector V>
using Flat = glm::vec<2, Scalar<V>, qualifier<V>>;

// The 3D vector type with the same number type and alignment.
template <Vector V>
using Solid = glm::vec<3, Scalar<V>, qualifier<V>>;

// The same vehicle with each vector converted. `up` is left at its default.
template <Vector To, Vector From, std::invocable<From> Convert>
Vehicle<To> converted(const Vehicle<From>& vehicle, const Convert& convert) {
    return {.position = convert(vehicle.position),
            .velocity = convert(vehicle.velocity),
            .max_speed = vehicle.max_speed,
            .max_force = vehicle.max_force,
            .mass = vehicle.mass,
            .radius = vehicle.radius,
            .response_time = vehicle.response_time,
            .facing = unit(convert(vehicle.facing), axis<To>(0)),
            .max_turn_rate = vehicle.max_turn_rate,
            .max_turn_acceleration = vehicle.max_turn_acceleration,
            .turning = convert(vehicle.turning),
            .is_thrown = vehicle.is_thrown,
            .has_main_engine = vehicle.has_main_engine,
            .min_speed = vehicle.min_speed};
}

// The same wish with each vector converted.
template <Vector To, Vector From, std::invocable<From> Convert>
Steering<To> converted(const Steering<From>& wish, const Convert& convert) {
    Steering<To> result{convert(wish.velocity), wish.strength, convert(wish.facing), wish.facing_strength};
    if (wish.stop) result.stop = convert(*wish.stop);
    result.clear_way = convert(wish.clear_way);
    return result;
}

}  // namespace detail::inline STEER_ISA

/// The vehicle as seen from above: the same limits, with the height dropped from each vector.
template <Vector3 V>
Vehicle<detail::Flat<V>> to_ground(const Vehicle<V>& vehicle, Ground ground) {
    return detail::converted<detail::Flat<V>>(vehicle, [&](V v) { return to_ground(v, ground); });
}

/// The wish as seen from above, with the height dropped from each vector.
template <Vector3 V>
Steering<detail::Flat<V>> to_ground(const Steering<V>& wish, Ground ground) {
    return detail::converted<detail::Flat<V>>(wish, [&](V v) { return to_ground(v, ground); });
}

/// The 2D vehicle in the 3D world, standing upright at that height.
template <Vector2 V>
Vehicle<detail::Solid<V>> from_ground(const Vehicle<V>& vehicle, Ground ground, Scalar<V> height = 0) {
    auto solid = detail::converted<detail::Solid<V>>(vehicle, [&](V v) { return from_ground(v, ground); });
    solid.position = from_ground(vehicle.position, ground, height);
    solid.up = from_ground(V(0), ground, 1);
    return solid;
}

/// The 2D wish in the 3D world, where it runs level with the ground.
template <Vector2 V>
Steering<detail::Solid<V>> from_ground(const Steering<V>& wish, Ground ground) {
    return detail::converted<detail::Solid<V>>(wish, [&](V v) { return from_ground(v, ground); });
}

}  // namespace steer
