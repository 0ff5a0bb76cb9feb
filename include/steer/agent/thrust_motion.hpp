#pragma once

// Motion for a ship with one main engine: it coasts in any direction, but pushes only the way it faces. Its
// last burn before a stop is the zero-effort-miss guidance of landers, which cancels sideways drift early.

#include <cmath>

#include <steer/agent/detail/turn_lag.hpp>
#include <steer/agent/motion.hpp>

namespace steer {

/// What a ship's engine should do in this step.
template <Vector V>
struct Burn {
    V direction{0};       ///< The unit direction to turn toward, or zero if any will do.
    Scalar<V> force = 0;  ///< The force along the present facing, from 0 to `max_force`.
};

namespace detail::inline STEER_ISA {

// A burn that is within this many radians of its aim leaves no drift to speak of.
template <Real T>
inline constexpr T true_aim = T(0.004);

// A change of velocity, and the time to make it in. It is zero if the ship need not burn.
template <Vector V>
struct VelocityChange {
    V change;
    Scalar<V> time;
};

// Under this speed, a ship that means to rest counts as resting. No burn could be aimed well enough to end
// it.
template <Vector V>
Scalar<V> creeping_speed(const Vehicle<V>& ship, Scalar<V> dt) {
    return lesser(std::sqrt(max_acceleration(ship) * arrival_slack(ship, ship.position)), ship.radius / dt) /
           100;
}

// The highest speed from which the ship can still flip, and then brake within a distance.
template <Vector V>
Scalar<V> speed_before_flip(const Vehicle<V>& ship, Scalar<V> distance, Scalar<V> dt) {
    const auto flip_time = turning_time(ship, pi<Scalar<V>>) + 2 * dt;
    return 2 * distance / (flip_time + std::sqrt(square(flip_time) + 2 * distance / planned_braking(ship)));
}

// Brakes evenly, so as to end on the stop after a whole number of steps.
template <Vector V>
VelocityChange<V> landing(V velocity, V stop, Scalar<V> dt) {
    using T = Scalar<V>;
    constexpr T drift_gain = 4;  // above 3, the drift is gone before the speed is
    const T speed = detail::dot(velocity, unit(stop));
    const T steps = greater(std::floor(2 * magnitude(stop) / (speed * dt) + T(0.5)), 1);
    const T next_speed = 2 * magnitude(stop) / ((steps + 1) * dt);
    return {-unit(stop) * speed - lateral(velocity, unit(stop)) * lesser(drift_gain, steps + 1),
            dt / greater(1 - next_speed / speed, epsilon<T>)};
}

// The ship speeds up only while it could still flip and stop, and from then on it lands. It stays too fast to
// speed up again until it is at rest, so it never has to remember which of the two it was doing.
template <Vector V>
VelocityChange<V> change_for(const Vehicle<V>& ship, const Steering<V>& wish, Scalar<V> dt) {
    V wanted = limited(wish.velocity, ship.max_speed);
    if (is_on_stop(ship, wish)) {
        wanted = V(0);
    } else if (wish.stop) {
        const V toward = unit(*wish.stop);
        const auto safe_speed = speed_before_flip(ship, magnitude(*wish.stop), dt);
        constexpr auto widest_miss =
            Scalar<V>(0.1);  // radians; a wish that is farther off its stop is dodging
        const bool dodges = angle_between(wanted, toward) > widest_miss;
        if (detail::dot(ship.velocity, toward) > safe_speed && !dodges)
            return landing(ship.velocity, *wish.stop, dt);
        wanted -= toward * greater(detail::dot(wanted, toward) - safe_speed, 0);
    }
    // A turn for every last percent would keep the ship spinning.
    const auto tolerance = wanted == V(0) ? creeping_speed(ship, dt)
                                          : greater(magnitude(wanted) / 100, creeping_speed(ship, dt) / 8);
    const V change = wanted - ship.velocity;
    return {magnitude(change) > tolerance ? change : V(0), wish.stop ? dt : greater(ship.response_time, dt)};
}

// Turns a ship against its velocity, and burns only once that leaves no drift. It does not move the ship.
template <Vector V>
void flip_and_brake(Vehicle<V>& ship, Scalar<V> dt) {
    turn_toward(ship, -ship.velocity, 0, dt);
    if (angle_between(ship.facing, -ship.velocity) <= true_aim<Scalar<V>>)
        ship.velocity -= limited(ship.velocity, max_acceleration(ship) * dt);
}

}  // namespace detail::inline STEER_ISA

/// The burn with which a ship follows a wish. With a physics engine of your own, turn the ship and apply this
/// in place of calling `advance_by_thrust`.
template <AnyEntity E>
Burn<VectorOf<E>> plan_burn(const E& entity, const Steering<VectorOf<E>>& wish, ScalarOf<E> dt) {
    using V = VectorOf<E>;
    using T = Scalar<V>;
    const Vehicle<V>& ship = as_vehicle(entity);
    STEER_ASSERT(dt >= 0, "dt must not be negative");
    const T strength = detail::clamped(wish.strength, 0, 1);
    if (strength == 0 || !(dt > 0) || !(max_acceleration(ship) > 0)) return {};
    const auto [change, time] = detail::change_for(ship, wish, dt);
    const T angle = angle_between(ship.facing, change);
    // A burn that begins before the turn has ended leaves a drift, which only a long burn has time to mend.
    const T burn_time = detail::greater(magnitude(change) / max_acceleration(ship), time - dt);
    const bool is_long = 4 * detail::turning_time(ship, angle) < burn_time;
    // One that only brakes may have no room beside it to drift in.
    const bool halts = wish.stop == V(0);
    const T widest_angle = halts ? detail::true_aim<T> : (is_long ? T(0.5) : T(0.06));  // radians
    if (angle > widest_angle) return {unit(change), 0};
    const T force = detail::dot(change, unit(ship.facing)) / time * ship.mass;
    return {unit(change), detail::lesser(force, ship.max_force) * strength};
}

/// In place of `advance`, for a ship with one main engine. It turns within the turn limits to where it must
/// push, and flips in time to brake for the wish's stop. While it need not burn, it heeds the wish's facing.
template <AnyEntity E>
void advance_by_thrust(E& entity, const Steering<VectorOf<E>>& wish, ScalarOf<E> dt) {
    using V = VectorOf<E>;
    auto&& ship = detail::edit<V>(entity);
    const V direction = plan_burn(ship, wish, dt).direction;
    if (!(dt > 0)) return;
    ship.has_main_engine = true;
    ship.min_speed = 0;
    const bool may_face_wish = direction == V(0) && wish.facing_strength > 0;
    detail::turn_toward(ship, may_face_wish ? wish.facing : direction, 0, dt);
    const V force = unit(ship.facing) * plan_burn(ship, wish, dt).force;
    ship.velocity = limited(detail::accelerated(ship, force, dt), detail::speed_cap(ship, wish, dt));
    detail::end_throw<V>(ship);
    const bool means_to_rest = wish.strength > 0 && (wish.velocity == V(0) || detail::is_on_stop(ship, wish));
    if (means_to_rest && magnitude(ship.velocity) <= detail::creeping_speed(ship, dt)) ship.velocity = V(0);
    ship.position += ship.velocity * dt;
}

}  // namespace steer
