#pragma once

// Planning a jump and running up to it. The flight is left to the caller's physics, or to `jump_position`.

#include <cmath>
#include <optional>

#include <steer/agent/motion.hpp>
#include <steer/behaviors/arrive.hpp>

namespace steer {

template <Vector V>
struct Jump {
    V takeoff{0};
    V velocity{0};       // at launch
    Scalar<V> time = 0;  // in the air
    V gravity{0};
};

// The jump that leaves at `jump_speed` against gravity and comes down on the landing. That is the highest arc
// and the slowest run, so if it takes more than `max_speed` or falls short in height, there is none.
template <Vector V>
std::optional<Jump<V>> plan_jump(const Vehicle<V>& vehicle, Given<V> takeoff, Given<V> landing,
                                 Given<V> gravity, Scalar<V> jump_speed) {
    STEER_ASSERT(jump_speed >= 0, "jump_speed must not be negative");
    const V up = -unit(gravity);
    const auto pull = magnitude(gravity);
    const auto fall_squared = detail::square(jump_speed) - 2 * pull * detail::dot(landing - takeoff, up);
    if (!(pull > 0) || !(fall_squared >= 0)) return std::nullopt;
    const auto time = (jump_speed + std::sqrt(fall_squared)) / pull;
    const V across = lateral(landing - takeoff, up);
    if (!is_finite(time) || !(magnitude(across) <= vehicle.max_speed * time)) return std::nullopt;
    return Jump<V>{takeoff, (time > 0 ? across / time : V(0)) + up * jump_speed, time, gravity};
}

// Where the jumper is, that long after taking off.
template <Vector V>
V jump_position(const Jump<V>& jump, Scalar<V> time) {
    return jump.takeoff + (jump.velocity + jump.gravity * (time / 2)) * time;
}

namespace detail {

template <Vector V>
V run_velocity(const Jump<V>& jump) {
    const V run = lateral(jump.velocity, unit(jump.gravity));
    return magnitude(run) > 4 * resolution(jump.velocity) ? run : V(0);
}

// How far to the side of the takeoff point a run may pass.
template <Vector V>
Scalar<V> takeoff_slack(const Vehicle<V>& vehicle, const Jump<V>& jump, Scalar<V> dt) {
    return greater(vehicle.radius, vehicle.max_speed * dt) / 10 + 4 * resolution(jump.takeoff);
}

}  // namespace detail

// Reaches the takeoff point at the jump's velocity along the ground. If it is off the line or too close to
// get up to speed, it first goes to a mark from which it can.
template <Vector V>
Steering<V> run_up(const Vehicle<V>& vehicle, const Jump<V>& jump, Scalar<V> dt) {
    using T = Scalar<V>;
    const V run = detail::run_velocity(jump);
    const T acceleration = detail::planned_braking(vehicle);
    if (run == V(0) || !(acceleration > 0) || !(dt > 0)) return arrive(vehicle, jump.takeoff);
    const V forward = unit(run);
    // How far it moves while it changes from a velocity to the run's.
    const auto drift = [&](V velocity) {
        const V change = run - velocity;
        return (velocity + run) * (magnitude(change) / acceleration / 2) + change * (dt / 2);
    };

    const V spare = run * (2 * dt + vehicle.response_time) + forward * (4 * detail::resolution(jump.takeoff));
    const Steering<V> to_mark = arrive(vehicle, jump.takeoff - drift(V(0)) - spare);
    // A slow run would be a crawl from afar.
    if (detail::dot(to_mark.velocity, forward) > magnitude(run)) return to_mark;

    const V rest = jump.takeoff - vehicle.position - drift(vehicle.velocity);
    const T pace = detail::dot(vehicle.velocity, forward);
    // The slack grows with the pace, so that a run that has begun is not called off.
    const T slack = detail::takeoff_slack(vehicle, jump, dt) * (1 + detail::share(pace, magnitude(run))) / 2;
    if (pace < 0 || detail::dot(rest, forward) < 0 || magnitude(lateral(rest, forward)) > slack)
        return to_mark;
    return push(vehicle, limited((run - vehicle.velocity) * (vehicle.mass / dt), vehicle.max_force), dt);
}

// Whether this is the step on which to launch: the nearest to the takeoff point, at the run's velocity.
template <Vector V>
bool is_at_takeoff(const Vehicle<V>& vehicle, const Jump<V>& jump, Scalar<V> dt) {
    const V run = detail::run_velocity(jump);
    const V offset = jump.takeoff - vehicle.position;
    const auto step = magnitude(run) * dt;
    return detail::dot(offset, unit(run)) <= step / 2 &&
           magnitude(offset) <= step + detail::takeoff_slack(vehicle, jump, dt) &&
           magnitude(vehicle.velocity - run) <= vehicle.max_speed / 100;
}

}  // namespace steer
