#pragma once

// Motion for a body that goes only the way it faces, such as a missile, a freighter or a tank.

#include <steer/agent/motion.hpp>

namespace steer {

/// Options of `advance_forward`.
template <Real T>
struct ForwardOptions {
    /// The vehicle never goes slower than this, in distance per time. Its `max_speed` here makes a missile.
    T min_speed = 0;
    /// Whether it slows for every turn, and makes a sharp one on the spot, as a tank does. Then it can follow
    /// wishes that change suddenly, such as those that avoid things.
    bool slows_to_turn = false;
};

namespace detail::inline STEER_ISA {

// The highest speed at which a body that goes where it faces can follow the wish.
template <Vector V>
Scalar<V> speed_for_turn(const Vehicle<V>& vehicle, const Steering<V>& wish, bool slows_to_turn) {
    using T = Scalar<V>;
    const T time = turning_time(vehicle, angle_between(vehicle.facing, wish.velocity));
    // The way that it may cover while it turns. Half of the way to a stop makes a spiral that ends there.
    T way = wish.stop ? magnitude(*wish.stop) / 2 : unlimited<T>;
    if (slows_to_turn) way = lesser(way, vehicle.radius / 2);
    const T speed = magnitude(wish.velocity);
    return speed * time > way ? way / time : speed;
}

// After a hit, a body that cannot sidestep skids until it rolls forward within its speeds again.
template <Vector V>
void skid_on(Vehicle<V>& vehicle, V forward, Scalar<V> min_speed, Scalar<V> dt) {
    const V slip = forward * clamped(detail::dot(vehicle.velocity, forward), min_speed, vehicle.max_speed) -
                   vehicle.velocity;
    vehicle.is_thrown = magnitude(slip) > max_acceleration(vehicle) * dt;
    vehicle.velocity += limited(slip, max_acceleration(vehicle) * dt);
    vehicle.position += vehicle.velocity * dt;
}

}  // namespace detail::inline STEER_ISA

/// In place of `advance`: turns toward the wish's velocity within the turn limits, and moves along the new
/// facing. `max_force` limits only the change of speed. By default the vehicle slows down to turn only where
/// it would otherwise circle the wish's stop.
template <AnyEntity E>
void advance_forward(E& entity, const Steering<VectorOf<E>>& wish, ScalarOf<E> dt,
                     const ForwardOptions<ScalarOf<E>>& options = {}) {
    using V = VectorOf<E>;
    auto&& vehicle = detail::edit<V>(entity);
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    if (!(dt > 0)) return;
    vehicle.has_main_engine = false;
    vehicle.min_speed = options.min_speed;
    const bool wants_to_move =
        wish.strength > 0 && wish.velocity != V(0) && !detail::is_on_stop(vehicle, wish);
    turn(vehicle,
         wants_to_move ? Steering<V>{.facing = wish.velocity, .facing_strength = wish.strength} : wish, dt);

    const V forward = unit(vehicle.facing, axis<V>(0));
    if (vehicle.is_thrown) return detail::skid_on(vehicle, forward, options.min_speed, dt);
    vehicle.velocity = forward * magnitude(vehicle.velocity);
    // The wish's speed and stop, laid along the facing.
    const auto wanted_speed = wants_to_move ? detail::speed_for_turn(vehicle, wish, options.slows_to_turn)
                                            : magnitude(wish.velocity);
    Steering<V> throttle{forward * wanted_speed};
    if (wish.stop) {
        const auto left = wants_to_move ? magnitude(*wish.stop) : detail::dot(*wish.stop, forward);
        throttle = detail::stop_after(vehicle, forward, left, wanted_speed);
    }
    throttle.strength = wish.strength;
    const auto speed = detail::dot(detail::accelerated(vehicle, force(vehicle, throttle, dt), dt), forward);
    vehicle.velocity =
        forward * detail::clamped(speed, options.min_speed, detail::speed_cap(vehicle, wish, dt));
    vehicle.position += vehicle.velocity * dt;
}

/// The radius of the tightest circle that the vehicle can go around at top speed.
template <AnyEntity E>
ScalarOf<E> turn_radius(const E& entity) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    return vehicle.max_turn_rate > 0 ? vehicle.max_speed / vehicle.max_turn_rate : unlimited<Scalar<V>>;
}

}  // namespace steer
