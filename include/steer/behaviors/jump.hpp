#pragma once

// Planning a jump and running up to it. The flight is left to the caller's physics, or to `jump_position`.

#include <cmath>
#include <optional>

#include <steer/agent/motion.hpp>
#include <steer/behaviors/arrive.hpp>

namespace steer {

/// A ballistic arc, as `plan_jump` makes it.
template <Vector V>
struct Jump {
    V takeoff{0};        ///< Where the arc begins.
    V velocity{0};       ///< The velocity at launch.
    Scalar<V> time = 0;  ///< The time in the air.
    V gravity{0};        ///< The acceleration in the air, in distance per time squared.
};

/// The jump that leaves with `jump_speed` straight against gravity and comes down on the landing. That is the
/// highest arc and the slowest run; pass less for a flatter one. Empty if the landing is too high, or too far
/// for `max_speed`, or if gravity is zero. The arc is not checked for obstacles.
template <AnyEntity E>
std::optional<Jump<VectorOf<E>>> plan_jump(const E& entity, VectorOf<E> takeoff, VectorOf<E> landing,
                                           VectorOf<E> gravity, ScalarOf<E> jump_speed) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    STEER_ASSERT(jump_speed >= 0, "jump_speed must not be negative");
    const V up = -unit(gravity);
    const auto pull = magnitude(gravity);
    const auto landing_speed_squared =
        detail::square(jump_speed) - 2 * pull * detail::dot(landing - takeoff, up);
    if (!(pull > 0) || !(landing_speed_squared >= 0)) return std::nullopt;
    const auto time = (jump_speed + std::sqrt(landing_speed_squared)) / pull;
    const V across = lateral(landing - takeoff, up);
    if (!is_finite(time) || !(magnitude(across) <= vehicle.max_speed * time)) return std::nullopt;
    return Jump<V>{takeoff, (time > 0 ? across / time : V(0)) + up * jump_speed, time, gravity};
}

/// Where the jumper is at that time after the takeoff.
template <Vector V>
V jump_position(const Jump<V>& jump, Scalar<V> time) {
    return jump.takeoff + (jump.velocity + jump.gravity * (time / 2)) * time;
}

namespace detail::inline STEER_ISA {

// The launch velocity along the ground. It is zero for a jump that goes straight up within rounding error.
template <Vector V>
V run_velocity(const Jump<V>& jump) {
    const V run = lateral(jump.velocity, unit(jump.gravity));
    return magnitude(run) > 4 * resolution(jump.velocity) ? run : V(0);
}

// How far to the side of the takeoff point a run may pass: a tenth of a radius or of a step.
template <Vector V>
Scalar<V> takeoff_tolerance(const Vehicle<V>& vehicle, const Jump<V>& jump, Scalar<V> dt) {
    return greater(vehicle.radius, vehicle.max_speed * dt) / 10 + 4 * resolution(jump.takeoff);
}

}  // namespace detail::inline STEER_ISA

/// Reaches the takeoff point at the jump's velocity along the ground. If the vehicle is off the line or too
/// close to get up to speed, it first goes to a starting mark from which it can. Do not blend this wish.
template <AnyEntity E>
Steering<VectorOf<E>> run_up(const E& entity, const Jump<VectorOf<E>>& jump, ScalarOf<E> dt) {
    using V = VectorOf<E>;
    using T = Scalar<V>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const V run = detail::run_velocity(jump);
    const T acceleration = detail::planned_braking(vehicle);
    if (run == V(0) || !(acceleration > 0) || !(dt > 0)) return arrive(vehicle, jump.takeoff);
    const V forward = unit(run);
    // How far the vehicle moves while it changes from a velocity to the run's.
    const auto run_up_offset = [&](V velocity) {
        const V change = run - velocity;
        return (velocity + run) * (magnitude(change) / acceleration / 2) + change * (dt / 2);
    };

    // The mark lies a little farther back than needed, so that the run is steady before the takeoff.
    const V spare = run * (2 * dt + vehicle.response_time) + forward * (4 * detail::resolution(jump.takeoff));
    const Steering<V> to_mark = arrive(vehicle, jump.takeoff - run_up_offset(V(0)) - spare);
    // From afar, the way to the mark is faster than a slow run.
    if (detail::dot(to_mark.velocity, forward) > magnitude(run)) return to_mark;

    // What would be left of the way to the takeoff, if the vehicle changed to the run's velocity now.
    const V leftover = jump.takeoff - vehicle.position - run_up_offset(vehicle.velocity);
    const T forward_speed = detail::dot(vehicle.velocity, forward);
    // The tolerance grows with the speed, so that a run that has begun is not called off.
    const T tolerance =
        detail::takeoff_tolerance(vehicle, jump, dt) * (1 + detail::share(forward_speed, magnitude(run))) / 2;
    if (forward_speed < 0 || detail::dot(leftover, forward) < 0 ||
        magnitude(lateral(leftover, forward)) > tolerance)
        return to_mark;
    return push(vehicle, limited((run - vehicle.velocity) * (vehicle.mass / dt), vehicle.max_force), dt);
}

/// Whether to launch on this step: the vehicle is as near the takeoff point as it will get, and has the run's
/// velocity to within a hundredth of its top speed.
template <AnyEntity E>
bool is_at_takeoff(const E& entity, const Jump<VectorOf<E>>& jump, ScalarOf<E> dt) {
    using V = VectorOf<E>;
    const Vehicle<V>& vehicle = as_vehicle(entity);
    const V run = detail::run_velocity(jump);
    const V offset = jump.takeoff - vehicle.position;
    const auto step = magnitude(run) * dt;
    return detail::dot(offset, unit(run)) <= step / 2 &&
           magnitude(offset) <= step + detail::takeoff_tolerance(vehicle, jump, dt) &&
           magnitude(vehicle.velocity - run) <= vehicle.max_speed / 100;
}

}  // namespace steer
