#pragma once

// What a rig does when waiting will not help. It looks for a way around one that is parked, and else has that
// one make way. Of those that wait for each other in a ring, each in turn looks for another way, or backs
// out.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <tuple>

#include <steer/groups/detail/crowd/rigs/claims.hpp>
#include <steer/groups/detail/crowd/rigs/occupants.hpp>

namespace steer::detail::inline STEER_ISA {

template <Vector2 V>
void make_way(Agents<V>& agents, std::size_t i, std::size_t other) {
    Drive<V>& drive = agents.drives[i];
    drive.stop(rig_of(agents.bodies[i]));
    drive.makes_way_for = agents.handles.handle_at(other);
    drive.plan.stage = PlanStage::wanted;
    if (!agents.paces.empty()) agents.paces[i].is_resting = false;
}

// Call it for a rig that waits for itself by way of others.
template <Vector2 V>
void break_ring(Agents<V>& agents, std::size_t i) {
    const auto next = [&](std::size_t member) {
        return *agents.handles.index_of(agents.drives[member].waits_for);
    };
    const auto rank = [&](std::size_t member) {
        const Drive<V>& drive = agents.drives[member];
        return std::tuple(!drive.waits_by_courtesy, drive.jams / 2 + (drive.makes_way_for ? 2 : 0),
                          agents.bodies[member].priority, drive.jams, member);
    };
    std::size_t behind = i;
    for (std::size_t member = next(i); member != i; member = next(behind = member)) {
        if (agents.drives[member].plan.stage != PlanStage::none || rank(member) < rank(i)) return;
    }
    Drive<V>& drive = agents.drives[i];
    drive.waited = 0;
    if (drive.waits_by_courtesy && drive.jams % 2 == 0) {
        ++drive.jams;
        std::replace(drive.yielding.yields_to.begin(), drive.yielding.yields_to.end(), drive.waits_for,
                     AgentHandle());
        agents.drives[next(i)].yielding.yields_to[0] = agents.handles.handle_at(i);
        return;
    }
    ++drive.jams % 2 == 1 && drive.plan.goal ? drive.replan() : make_way(agents, i, behind);
}

template <Vector2 V>
void pass_parked(Agents<V>& agents, const Mover<V>& mover, std::size_t other) {
    const auto patience = start_time(mover.rig);
    Drive<V>& drive = agents.drives[mover.index];
    if (!drive.plan.pushes || !would_make_way(agents, other, mover.index)) {
        if (drive.plan.age > patience / 8) drive.replan();
    } else if (drive.waited > 4 * patience && drive.plan.age > 4 * patience) {
        const V place = agents.bodies[other].vehicle.position;
        agents.paths[mover.index].shun(
            {place, place, 8 * drive.waited * mover.rig.max_speed, mover.rig.reach()});
        drive.replan();
    } else if (agents.drives[other].plan.age > patience / 2 || !agents.drives[other].plan.goal) {
        make_way(agents, other, mover.index);
    }
}

// Call it once a rig has moved.
template <Vector2 V>
void mind_holdup(Agents<V>& agents, const Mover<V>& mover) {
    const auto patience = start_time(mover.rig);
    const bool is_held = mover.hold.agent != mover.hold.nobody;
    Drive<V>& drive = agents.drives[mover.index];
    drive.waits_for = is_held ? agents.handles.handle_at(mover.hold.agent) : AgentHandle();
    drive.waits_by_courtesy = mover.hold.is_courtesy;
    drive.lets_pass = greater(drive.lets_pass - mover.dt, 0);
    drive.waited =
        drive.way.speed == 0 && !drive.way.is_empty() && drive.lets_pass == 0 ? drive.waited + mover.dt : 0;
    if (drive.way.speed > 0 && drive.plan.age > 2 * patience && !drive.makes_way_for) drive.jams = 0;
    if (!is_held || drive.follows_wish || drive.plan.stage != PlanStage::none ||
        !(drive.plan.goal || drive.makes_way_for))
        return;

    const std::size_t other = mover.hold.agent;
    const bool is_parked = drives(agents.bodies[other]) ? agents.drives[other].goes_nowhere()
                                                        : agents.orders[other].is_stationary;
    if (is_parked) return pass_parked(agents, mover, other);
    if (!has_rig(agents.bodies[other]) &&
        drive.waited > patience / 2 * static_cast<Scalar<V>>(1 + drive.jams % 4)) {
        drive.lets_pass = patience * (1 + static_cast<Scalar<V>>(drive.jams++ % 3));
        drive.waited = 0;
        if (std::exchange(drive.has_dodged, drive.waits_for) == drive.waits_for) drive.replan();
    }
    if (drive.waited > patience / 4 && waits_for(agents, mover.index, mover.index))
        return break_ring(agents, mover.index);
    if (lesser(drive.waited, drive.plan.age) > 4 * patience) drive.replan();
}

}  // namespace steer::detail::inline STEER_ISA
