#pragma once

// How a member that drives keeps to its slot.

#include <steer/agent/steering.hpp>
#include <steer/groups/detail/crowd/rigs/rig_of.hpp>

namespace steer::detail::inline STEER_ISA {

// It cannot step into its slot. So it steers for a point well ahead of that, and draws level by its speed
// alone. If it is ahead, it waits. It has no wish for the last stretch, which the crowd plans to its goal.
template <Vector2 V>
Steering<V> drive_in_formation(const CrowdAgent<V>& member, const Vehicle<V>& anchor, V slot, V final_slot) {
    using T = Scalar<V>;
    const Rig<V> rig = rig_of(member);
    const V position = member.vehicle.position;
    const T lead = 2 * rig.bend_radius() + rig.length();
    const T way_left = magnitude(final_slot - position);
    if (way_left < lead + full_stop(rig) || !(rig.max_speed > 0)) return {};
    const V offset = slot - position;
    const T lag = detail::dot(offset, anchor.facing);
    const T speed = magnitude(anchor.velocity) + (lag > 0 ? magnitude(offset) : lag) / (start_time(rig) / 2);
    const V aim = offset + anchor.facing * (lead - lesser(lag, 0));
    return {.velocity = unit(aim) * clamped(speed, 0, rig.max_speed), .strength = 1};
}

}  // namespace steer::detail::inline STEER_ISA
