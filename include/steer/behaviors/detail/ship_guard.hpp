#pragma once

// The last word of the behaviors that avoid things, for a ship with one main engine. Such a ship corrects a
// dodge too late to count on that. So it keeps its way to a stop clear, which begins with a flip.

#include <concepts>
#include <optional>

#include <steer/agent/detail/turn_lag.hpp>
#include <steer/geometry/cast.hpp>

namespace steer::detail::inline STEER_ISA {

// The space that a body would sweep until it had stopped from a velocity, with a margin beside it.
template <Vector V>
Sweep<V> way_to_stop(const Vehicle<V>& vehicle, V velocity, Scalar<V> margin) {
    const auto braking = planned_braking(vehicle);
    const auto time =
        turn_lag(vehicle) + vehicle.response_time + (braking > 0 ? magnitude(velocity) / (2 * braking) : 0);
    return {vehicle.position, vehicle.position + velocity * time, vehicle.radius + margin};
}

// It has no opinion while that way is clear, and would be after a moment's burn.
template <Vector V, std::invocable<const Sweep<V>&> Cast>
Steering<V> keep_way_clear(const Vehicle<V>& ship, Scalar<V> margin, const Cast& first_hit) {
    using T = Scalar<V>;
    const auto hit_after = [&](V change, T share_of_margin) {
        return first_hit(way_to_stop(ship, ship.velocity + change, margin * share_of_margin));
    };
    if (hit_after(V(0), T(0.5))) return halt<V>();
    const V facing = unit(ship.facing, axis<V>(0));
    const T gain = max_acceleration(ship) * greater(ship.response_time, flip_time(ship) / 32);
    const auto hit = hit_after(facing * gain, 1);
    if (!hit) return {};

    // It turns away, and burns gently meanwhile if it can. Turning alone would only hand it back to the wish
    // that turned it here, and it would never leave.
    const V side = side_toward(hit->normal, facing);
    const V nudge = (facing + side / T(20)) * (gain / 8);
    return hit_after(nudge, T(0.75)) ? Steering<V>{ship.velocity, 1, side, 1}
                                     : Steering<V>{ship.velocity + nudge, 1};
}

// Puts that before a dodge. It leaves later wishes of a blend a trace of a say, so a halt of theirs still
// counts.
template <Vector V, std::invocable<const Sweep<V>&> Cast>
Steering<V> guard_ship(const Vehicle<V>& ship, Steering<V> dodge, Scalar<V> margin, const Cast& first_hit) {
    if (!ship.has_main_engine || !is_finite(max_acceleration(ship))) return dodge;
    if (const Steering<V> guard = keep_way_clear(ship, margin, first_hit); guard.strength > 0) dodge = guard;
    if (!dodge.stop) dodge.strength = lesser(dodge.strength, Scalar<V>(0.999999));
    return dodge;
}

}  // namespace steer::detail::inline STEER_ISA
