#pragma once

// A rig does not plow into a pack of round agents who have gathered at its own goal. It parks at the edge.

#include <cstddef>

#include <steer/groups/detail/crowd/rigs/claims.hpp>
#include <steer/groups/detail/crowd/rigs/plans.hpp>
#include <steer/groups/detail/crowd/rigs/way_queue.hpp>

namespace steer::detail::inline STEER_ISA {

// Whether a round agent has a rig's goal, and has got as near to it as it can.
template <Vector2 V>
bool is_in_pack(const Agents<V>& agents, std::size_t other, std::size_t i) {
    const Settling<V>& settling = agents.memories[other].settling;
    return (agents.orders[other].outcome.has_arrived || settling.has_stopped_short ||
            settling.is_gathering()) &&
           shares_goal(agents, other, i);
}

// A few just step aside. So do all for one that must end on a facing.
template <Vector2 V>
void park_at_pack(Agents<V>& agents, const Snapshot<V>& snapshot, Mover<V>& mover) {
    using T = Scalar<V>;
    constexpr std::size_t least_pack = 4;
    Drive<V>& drive = agents.drives[mover.index];
    if (!drive.plan.goal || drive.plan.facing != V(0) || drive.plan.stage != PlanStage::none ||
        drive.way.is_empty() || drive.makes_way_for || drive.follows_wish || agents.target_of(mover.index))
        return;
    const Rig<V>& rig = mover.rig;
    std::size_t count = 0;
    Hold<T> first;
    for (const std::uint32_t at : mover.rounds) {
        const std::uint32_t other = snapshot.cells.order()[at];
        if (!is_in_pack(agents, other, mover.index) || !mover.heeds(agents.bodies[other])) continue;
        ++count;
        for (const Stretch<V>& piece : mover.pieces) {
            if (piece.from >= first.station) break;
            if (const auto touch = rig.first_touch(piece.start, piece.arc, outline_of(agents.bodies[other]),
                                                   rig.width() / 8, rig.width() / 8))
                first.include({piece.station_at(*touch), other});
        }
    }
    if (count < least_pack || !(first.station < drive.way.end() - rig.width() / 4)) return;
    drive.cut(rig, greater(first.station, drive.way.claim));
    drive.plan.is_crowded_out = true;
    drive.plan.occupant = agents.handles.handle_at(first.agent);
    show_way(drive.way, place_of(*mover.agent), agents.paths[mover.index].route);
    mover.list_pieces(mover.warning());
    mover.hold = {};
}

}  // namespace steer::detail::inline STEER_ISA
