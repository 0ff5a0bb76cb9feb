#pragma once

// Round agents that move only the way they face. One turns toward the velocity that the solver would give it,
// and takes the safe speed along its new facing that comes nearest to that. Braking in a straight line is
// among those moves, so the guarantee holds for it too.

#include <cmath>
#include <optional>
#include <span>

#include <steer/agent/turning.hpp>
#include <steer/groups/detail/crowd/solver/solver_agent.hpp>
#include <steer/groups/half_planes.hpp>

namespace steer::detail::inline STEER_ISA {

// By the agents' own indices. It is all empty if every agent sidesteps.
template <Vector V>
struct Turners {
    std::span<const CrowdAgent<V>> agents{};
    std::span<const Steering<V>> wishes{};
    std::span<V> facings{};  // the result
};

// The speed along a unit direction that is nearest to the wanted one, within the planes and a change of
// velocity.
template <Vector V>
std::optional<Scalar<V>> speed_along(V direction, Scalar<V> wanted, V velocity, Scalar<V> most_change,
                                     std::span<const HalfPlane<V>> planes) {
    const auto squared_spare = square(most_change) - square(aside_of(direction, velocity));
    if (squared_spare < 0) return std::nullopt;
    auto low = detail::dot(direction, velocity) - std::sqrt(squared_spare);
    auto high = detail::dot(direction, velocity) + std::sqrt(squared_spare);
    for (const auto [normal, limit] : planes) {
        const auto closing = detail::dot(direction, normal);
        if (closing > 0) high = lesser(high, greater(limit, 0) / closing);
        if (closing < 0) low = greater(low, greater(limit, 0) / closing);
    }
    return low <= high ? std::optional(clamped(wanted, low, high)) : std::nullopt;
}

// A facing only tends to its aim. So to walk along something that it touches, an agent must aim a little
// away.
template <Vector V>
V tilted_off(std::span<const HalfPlane<V>> planes, V aim) {
    const auto speed = magnitude(aim);
    V tilt(0);
    for (const auto [normal, limit] : planes)
        tilt -=
            normal * clamped(detail::dot(aim, normal) + speed / 16 - 2 * greater(limit, 0), 0, speed / 16);
    return aim + tilt;
}

// The limits leave a plane room to brake, but it needs room to turn. So this bends its aim away early, at no
// less than its least speed, and mostly to the side that it faces already. One that is blocked dares more.
template <Vector V>
V bent_clear(std::span<const HalfPlane<V>> limits, const SolverAgent<V>& self, const Vehicle<V>& plane, V aim,
             Scalar<V> dt) {
    using T = Scalar<V>;
    const T turn_angle = greater(T(1.5) - 3 * self.blockage, 0);  // radians
    const T to_stop = stopping_time(magnitude(self.velocity), self.acceleration, dt);
    const T share = to_stop / (to_stop + turn_angle * self.radian_time());
    const V facing = unit(plane.facing, axis<V>(0));
    aim = unit(aim, facing) * greater(magnitude(aim), plane.min_speed);
    for (int round = 0; round < 2; ++round) {
        for (const auto [normal, limit] : limits) {
            const T most = greater(limit, 0) * share;
            if (detail::dot(aim, normal) <= most) continue;
            const V across = lateral(aim, normal);
            const T needed = std::sqrt(greater(square(plane.min_speed) - square(most), 0));
            const V side = side_toward(aim + facing * (2 * plane.min_speed), normal);
            aim = normal * most + (magnitude(across) < needed ? side * needed : across);
        }
    }
    return aim;
}

// Nothing if the agent is too fast for its limits to count.
template <Vector V>
std::optional<V> braked_within(std::span<const HalfPlane<V>> planes, const SolverAgent<V>& self,
                               Scalar<V> most_change) {
    if (self.is_too_fast) return std::nullopt;
    const V braked = self.velocity - limited(self.velocity, most_change);
    return nearest_allowed<V>(braked, self.velocity, most_change, planes);
}

// It strays by no more than half its radius while it turns by the angle, and has done so halfway to its stop.
template <Vector V>
Scalar<V> speed_in_turn(const Vehicle<V>& vehicle, const SolverAgent<V>& self, V aim, Scalar<V> angle) {
    using T = Scalar<V>;
    const T time = turning_time(vehicle, angle);
    const T left = detail::dot(self.preferred, aim) > 0 ? self.distance_left : unlimited<T>;
    const T way = lesser(self.radius / 2 / lesser(angle, 1), left / 2 / lesser(4 * angle, 1));
    return time > 0 ? way / time : self.max_speed;
}

// `aim` is the velocity that the agent would like, and `safe` the one that it would get if it could sidestep.
template <Vector V>
STEER_RARE V keep_to_facing(const Turners<V>& turners, std::size_t index, const SolverAgent<V>& self, V aim,
                            V safe, std::span<const HalfPlane<V>> planes, Scalar<V> dt) {
    using T = Scalar<V>;
    const CrowdAgent<V>& agent = turners.agents[index];
    const Steering<V>& wish = turners.wishes[index];
    const V before = unit(agent.vehicle.facing, axis<V>(0));
    turners.facings[index] = before;
    const T speed = magnitude(self.velocity);
    const T most_change = self.acceleration * dt;
    // One that has been knocked sideways brakes until it has its footing again.
    if (std::abs(aside_of(before, self.velocity)) > most_change)
        return braked_within(planes, self, most_change).value_or(safe);
    if (self.is_plane) aim = bent_clear<V>(planes, self, agent.vehicle, aim, dt);
    aim = tilted_off<V>(planes, nearest_allowed<V>(aim, V(0), self.max_speed, planes).value_or(safe));
    const bool is_there = self.is_settled() && magnitude(self.yielding) < self.max_speed / 16 &&
                          magnitude(aim) < magnitude(self.preferred) + self.max_speed / 128;
    const bool travels = (!is_there || is_plane(agent.vehicle)) && magnitude(aim) > self.max_speed / 128;
    // One that may back up does so to yield, and not to get anywhere.
    const bool backs = agent.max_reverse_speed.value_or(0) > 0 && detail::dot(unit(aim), before) < T(-0.7) &&
                       detail::dot(self.preferred, aim) <= 0;

    Vehicle<V> turned = agent.vehicle;
    if (speed > most_change && !is_plane(agent.vehicle))
        turned.max_turn_rate = lesser(turned.max_turn_rate, self.acceleration * T(0.7) / speed);
    const V toward = backs ? -aim : aim;
    turn_toward(turned, travels ? toward : (wish.facing_strength > 0 ? wish.facing : V(0)),
                turned.response_time, dt);
    const V facing = unit(turned.facing, before);

    T wanted = lesser(lesser(greater(detail::dot(toward, facing), 0), magnitude(safe)),
                      speed_in_turn(agent.vehicle, self, aim, angle_between(facing, toward)));
    if (backs) wanted = -lesser(wanted, *agent.max_reverse_speed);
    if (is_plane(agent.vehicle)) wanted = greater(wanted, agent.vehicle.min_speed);
    if (!travels && std::abs(wanted) < self.max_speed * T(tuning::rest_speed)) wanted = 0;
    for (const V direction : {facing, before}) {
        turners.facings[index] = direction;
        // Wings turn a plane, and its force only changes its speed.
        const V carried = is_plane(agent.vehicle) ? direction * speed : self.velocity;
        if (const auto found = speed_along(direction, wanted, carried, most_change, planes))
            return direction * *found;
    }
    if (self.is_too_fast) return safe;

    // As a last resort it brakes, and harder than it can if that would touch in this step.
    T braked = detail::dot(before, self.velocity - limited(self.velocity, most_change));
    for (const auto [normal, limit] : planes) {
        const T closing = detail::dot(before, normal) * braked;
        const T most = greater(limit, 0) * stopping_time(speed, self.acceleration, dt) / dt + speed / 1024;
        if (closing > most) braked *= most / closing;
    }
    return before * braked;
}

// Turns a vehicle to the facing that a step has given it.
template <Vector V>
void set_facing(Vehicle<V>& vehicle, V before, V facing, Scalar<V> dt) {
    before = unit(before, axis<V>(0));
    vehicle.facing = facing;
    if constexpr (Vector2<V>) {
        const auto turn =
            facing == before ? 0 : arc_tangent(wedge(before, facing), detail::dot(before, facing));
        vehicle.up = perpendicular(facing);
        vehicle.turning = vehicle.up * (std::abs(turn) > 4 * epsilon<Scalar<V>> ? turn / dt : 0);
    } else {
        const auto angle = angle_between(before, facing);
        const V turn = angle > 4 * epsilon<Scalar<V>> ? side_toward(facing, before) * angle : V(0);
        const auto rotate = detail::rotation(before, turn);
        vehicle.up = side_toward(rotate(vehicle.up), facing);
        vehicle.turning = rotate(turn / dt);
    }
}

}  // namespace steer::detail::inline STEER_ISA
