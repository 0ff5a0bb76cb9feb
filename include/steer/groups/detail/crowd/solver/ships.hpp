#pragma once

// Agents with one main engine. Such a ship's way to a stop is to flip while it coasts, and then to brake in a
// straight line. It burns toward the solver's velocity only while that way stays within its room, so the
// guarantee holds for it too.

#include <array>
#include <span>

#include <steer/agent/thrust_motion.hpp>
#include <steer/groups/detail/crowd/solver/batch.hpp>
#include <steer/groups/detail/crowd/solver/turners.hpp>

namespace steer::detail::inline STEER_ISA {

// What to ask of the engine, for a ship that would like the velocity `aim`.
template <Vector V>
Steering<V> wish_for_engine(const Vehicle<V>& ship, const Steering<V>& wish, const SolverAgent<V>& self,
                            V aim, Scalar<V> dt) {
    constexpr auto slight = Scalar<V>(0.25);  // of a velocity
    Steering<V> burn{aim, 1, wish.facing, wish.facing_strength};
    // Unless it has to dodge, it lands on its stop by itself, and keeps to a place that moves.
    if (!self.stays && magnitude(aim - self.preferred) <= magnitude(self.preferred) * slight) {
        if (!has_stop(wish)) return {self.preferred, 1, wish.facing, wish.facing_strength};
        burn.velocity = limited(wish.velocity, self.max_speed);
        burn.stop = wish.stop;
        if (detail::dot(ship.velocity, unit(*wish.stop)) > speed_before_flip(ship, magnitude(*wish.stop), dt))
            return burn;
    }
    // A slight correction is not worth a long turn.
    const V change = aim - ship.velocity;
    const auto least = magnitude(ship.velocity) * slight * lesser(angle_between(ship.facing, change), 1);
    return magnitude(change) < least ? Steering<V>{ship.velocity, 1} : burn;
}

// The ship after a step. Each plane's limit is the room along its normal over `time`.
template <Vector V>
Vehicle<V> fire_engine(const Vehicle<V>& ship, const Steering<V>& burn, const SolverAgent<V>& self,
                       std::span<const HalfPlane<V>> planes, Scalar<V> time, Scalar<V> dt) {
    using T = Scalar<V>;
    const auto has_room = [&](const Vehicle<V>& next) {
        const T speed = magnitude(next.velocity);
        const T to_stop = stopping_time(speed, self.acceleration, dt) + braking_lag(next);
        return all_of(planes, [&](const HalfPlane<V>& plane) {
            const T closing = detail::dot(next.velocity, plane.normal);
            return (closing - speed / 4096) * to_stop <= greater(plane.limit, 0) * time;
        });
    };

    Vehicle<V> next = ship;
    advance_by_thrust(next, burn, dt);
    if (has_room(next)) return next;
    next.velocity = ship.velocity;
    if (has_room(next)) return next;

    next = ship;
    flip_and_brake(next, dt);
    // As a last resort it brakes harder than it can, if it would touch in this step.
    for (const auto [normal, limit] : planes) {
        const T closing = detail::dot(next.velocity, normal);
        const T most = greater(limit, 0) * time / dt + magnitude(next.velocity) / 1024;
        if (closing > most) next.velocity *= most / closing;
    }
    return next;
}

// The ship's velocity, with its facing in `turners`.
template <Vector V>
STEER_RARE V fly_ship(const Turners<V>& turners, std::size_t index, const SolverAgent<V>& self, V aim,
                      std::span<const HalfPlane<V>> planes, Scalar<V> time, Scalar<V> dt) {
    // It aims well within its room, since it takes long to correct anything.
    std::array<HalfPlane<V>, most_constraints> storage;
    const std::span cautious(storage.data(), planes.size());
    for (std::size_t i = 0; i < planes.size(); ++i)
        cautious[i] = {planes[i].normal, lesser(planes[i].limit, planes[i].limit * braking_share<Scalar<V>>)};
    aim = nearest_allowed<V>(aim, V(0), self.max_speed, cautious).value_or(V(0));
    const Vehicle<V>& ship = turners.agents[index].vehicle;
    const Vehicle<V> next = fire_engine(ship, wish_for_engine(ship, turners.wishes[index], self, aim, dt),
                                        self, planes, time, dt);
    turners.facings[index] = unit(next.facing, axis<V>(0));
    return next.velocity;
}

STEER_BEGIN_LANE_CODE

// Fills in what only ships and planes have.
template <Vector V, Lanes L>
void read_turn_lags(const Batch<V, L>& batch, SelfLanes<V, L>& self) {
    self.flip_time = batch.gather(&SolverAgent<V>::flip_time);
    const L radian_time = batch.gather(&SolverAgent<V>::radian_time);
    const L time = self.flip_time * tuning::ship_padding + radian_time * tuning::plane_padding;
    self.extra_padding =
        lesser(magnitude(self.velocity) * time, self.distance_left) * positive(1.0F - self.blockage * 2.0F);
}

STEER_END_LANE_CODE
}  // namespace steer::detail::inline STEER_ISA
